//go:build !wasm

package gunheat

// Outside the sandbox the package still compiles, for editors and for tests of a bot's own logic.

func attach(*float64) {}

func exchange() { panic("a bot runs only inside gunheat: try gunheat fight . sample/walls") }
