// Gunheat is a programming game: write a tank's brain, and watch it fight under Robocode's rules.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/gunheat/gunheat/cli"
)

func main() {
	delayFirstCollection()
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

// delayFirstCollection lets the heap reach 32 MB before Go collects it, where it would begin at 4.
// A short command then never needs to. After one collection, the usual pace is back.
func delayFirstCollection() {
	usual := debug.SetGCPercent(800)
	garbage := new([64]byte)
	runtime.AddCleanup(garbage, func(percent int) { debug.SetGCPercent(percent) }, usual)
}
