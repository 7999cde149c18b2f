package battle_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle"
)

// One operation is one tick.
func BenchmarkTick(b *testing.B) {
	run := func(name string, build func(b *testing.B) [][]byte) {
		b.Run(name, func(b *testing.B) {
			modules := build(b)
			r := settings(10_000, []string{"a", "b", "c", "d", "e", "f", "g", "h", "i", "j"}[:len(modules)]...)
			battle := start(b, r, false, modules...)
			for b.Loop() {
				if !battle.Step() {
					b.Fatal("the battle is over: ask for fewer ticks")
				}
			}
			b.ReportMetric(float64(battle.FuelSpent())/float64(b.N), "fuel/op")
		})
	}
	for language, suffix := range map[string]string{"c": "-c", "js": "", "py": "-py"} {
		run("samples-"+language, func(b *testing.B) [][]byte {
			return [][]byte{sample(b, "walls"+suffix), sample(b, "spinner"+suffix)}
		})
		run("busy-"+language, func(b *testing.B) [][]byte {
			return [][]byte{
				buildPath(b, "testdata/duels/marksman."+language),
				buildPath(b, "testdata/duels/circler."+language),
			}
		})
	}
	run("melee-c", func(b *testing.B) [][]byte {
		return slices.Repeat([][]byte{sample(b, "walls-c"), sample(b, "spinner-c")}, 5)
	})
}

// One operation is the loading of two bots, and their first tick.
func BenchmarkStart(b *testing.B) {
	for _, name := range []string{"walls-c", "walls", "walls-py"} {
		b.Run(name, func(b *testing.B) {
			module := sample(b, name)
			for b.Loop() {
				battle, err := runner.Start(
					b.Context(),
					settings(1, "a", "b"),
					[][]byte{module, module},
					battle.Options{},
				)
				if err != nil {
					b.Fatal(err)
				}
				battle.Step()
				battle.Close()
			}
		})
	}
}
