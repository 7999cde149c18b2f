package frame

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestAFaultsTextIsItsOwnersAlone(t *testing.T) {
	fault := Fault{Round: 1, Tick: 3, Kind: CrashFault, Message: "my secret plan failed", File: "plan.js", Line: 9}
	result := Result{Bots: []BotResult{{Faults: []Fault{fault}}, {Faults: []Fault{fault}}, {}}}
	want := []BotResult{
		{Faults: []Fault{fault}},
		{Faults: []Fault{{Round: 1, Tick: 3, Kind: CrashFault, Message: "the bot crashed"}}},
		{Faults: []Fault{}},
	}
	if diff := cmp.Diff(want, result.SeenBy(func(seat int) bool { return seat == 0 }).Bots); diff != "" {
		t.Error(diff)
	}
	if result.Bots[1].Faults[0] != fault {
		t.Error("the original lost its text")
	}
}
