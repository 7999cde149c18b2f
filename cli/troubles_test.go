package cli

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

const (
	crashes = `this.ahead(1); throw new Error("tripped \x1b[2J");`
	dawdles = `for (;;) { for (let i = 0; i < 4000; i++); this.fire(3); }`
)

// comparedBots is what a script reads of a comparison's faults.
type comparedBots struct {
	Battles   int
	Old, New  league.Troubles
	Opponents []league.Troubles
}

func TestCompareReportsFaultsAndSkippedTicksEvenAfterCarryingOn(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "crash.js", botThat(crashes))
	writeFile(t, "slow.js", botThat(dawdles))
	// A journal outlives the test, so each run needs a seed of its own.
	seed := fmt.Sprint(" --seed=", recipe.RandomSeed())
	compare := func(flags string) outcome {
		const command = "compare sample/duck crash.js --against slow.js --rounds=1 --fuel-per-tick=100000 --replays= "
		return gunheat(t, strings.Fields(command+flags+seed)...)
	}

	first := decode[comparedBots](t, compare("--max-battles=4 --json"), exitDone)
	fault := first.New.FirstFault
	if first.New.Faults != 2 || fault == nil || fault.File != "crash.js" || fault.Line != 3 {
		t.Fatalf("NEW crashed in both its battles, and the report has %+v", first.New)
	}
	if first.Old != (league.Troubles{}) || first.Opponents[0].Faults != 0 || first.Opponents[0].SkippedTicks == 0 {
		t.Errorf("only the opponent skipped ticks, and the report has %+v", first)
	}

	// This one plays nothing, since all four battles are in the journal.
	again := compare("--max-battles=4 --json")
	mustSay(t, again.err, "Carrying on from 4 battles")
	if got := decode[comparedBots](t, again, exitDone); !reflect.DeepEqual(got, first) {
		t.Errorf("from the journal: %+v\nas played: %+v", got, first)
	}

	text := compare("--max-battles=8").out
	mustSay(t, text, "NEW had 4 faults. The first:\n    crash.js:3: ", "slow.js skipped ")
	if strings.Contains(text, "OLD had") || strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}

func TestATournamentReportsFaultsAndSkippedTicks(t *testing.T) {
	inNewFolder(t)
	writeFile(t, "class/crash.js", botThat(crashes))
	writeFile(t, "class/slow.js", botThat(dawdles))
	writeFile(t, "class/sound.js", botThat("for (;;) this.fire(3);"))
	args := strings.Fields("tournament class --rounds=1 --seed=1 --fuel-per-tick=100000")
	type standing struct {
		Name string
		league.Troubles
	}
	report := decode[struct{ Standings []standing }](t, gunheat(t, append(args, "--json")...), exitDone)
	of := map[string]league.Troubles{}
	for _, s := range report.Standings {
		of[s.Name] = s.Troubles
	}
	fault := of["crash"].FirstFault
	if of["crash"].Faults != 2 || fault == nil || fault.File != "crash.js" || fault.Line != 3 {
		t.Errorf("crash has %+v", of["crash"])
	}
	if of["slow"].SkippedTicks == 0 || of["sound"] != (league.Troubles{}) {
		t.Errorf("got %+v", of)
	}
	mustSay(t, gunheat(t, args...).out, "crash had 2 faults. The first:\n    crash.js:3: ", "slow skipped ")
}

func TestAnEntrantDoesNotForfeitForACompilerThatThisMachineLacks(t *testing.T) {
	inNewFolder(t)
	t.Setenv("GUNHEAT_CLANG", "none")
	writeClass(t, "class")
	writeFile(t, "class/compiled.c", "int x;")
	o := gunheat(t, "tournament", "class", "--rounds=1", "--trust")
	mustSay(t, o.err, "compiled.c", "C cannot be built here", "no match was played")
	if o.status != exitFailed || o.out != "" {
		t.Errorf("got %+v", o)
	}
}
