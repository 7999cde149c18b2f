package battle_test

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
)

type footprint struct{ residentMiB, goroutines, files int }

func measure(t *testing.T) footprint {
	debug.FreeOSMemory()
	statm, err := os.ReadFile("/proc/self/statm")
	files, _ := os.ReadDir("/proc/self/fd")
	var size, resident int
	if _, scanErr := fmt.Sscan(string(statm), &size, &resident); err != nil || scanErr != nil {
		t.Fatal(err, scanErr)
	}
	return footprint{resident * os.Getpagesize() >> 20, runtime.NumGoroutine(), len(files)}
}

func TestTenThousandRoundsLeaveNothingBehind(t *testing.T) {
	// The first bot of each pair ends its round at once: with an error, or by losing its instance.
	pairs := [][][]byte{
		{build(t, script("Robot", "run() { throw 1; }")), sample(t, "duck")},
		{build(t, cBot("void run(void) { abort(); }")), sample(t, "spinner-c")},
	}
	r := settings(50, "a", "b")
	r.InactivityTicks, r.Starts = 0, []recipe.Start{{X: 100, Y: 100}}
	playRounds := func(rounds int) {
		for i := range rounds / r.Rounds {
			r.Seed++
			// The recorded one is abandoned, with its bots parked.
			for _, record := range []bool{false, true} {
				b, err := runner.Start(t.Context(), r, pairs[i%2], battle.Options{Record: record})
				if err != nil {
					t.Fatal(err)
				}
				for b.Step() && !record {
				}
				b.Close()
			}
		}
	}
	playRounds(1000)
	before := measure(t)
	playRounds(9000)
	after := measure(t)
	t.Logf("%+v, then %+v", before, after)
	if after.residentMiB > before.residentMiB+24 || after.goroutines > before.goroutines || after.files > before.files {
		t.Errorf("the process grew from %+v to %+v", before, after)
	}
}
