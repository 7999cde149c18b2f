package battle_test

import "testing"

// One operation is one tick.
func BenchmarkTick(b *testing.B) {
	for name, pair := range map[string]func() [][]byte{
		"samples-c":  func() [][]byte { return [][]byte{sample(b, "walls-c"), sample(b, "spinner-c")} },
		"samples-js": func() [][]byte { return [][]byte{sample(b, "walls"), sample(b, "spinner")} },
		"busy-js": func() [][]byte {
			return [][]byte{buildPath(b, "testdata/duels/marksman.js"), buildPath(b, "testdata/duels/circler.js")}
		},
	} {
		b.Run(name, func(b *testing.B) {
			modules := pair()
			battle := start(b, settings(10_000, "a", "b"), false, modules...)
			for b.Loop() {
				if !battle.Step() {
					battle = start(b, settings(10_000, "a", "b"), false, modules...)
				}
			}
		})
	}
}
