package league

import (
	"reflect"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
)

func TestTroublesAreTalliedBySide(t *testing.T) {
	crash := frame.Fault{Kind: frame.CrashFault, Message: "a.js:3: boom", File: "a.js", Line: 3}
	slip := frame.Fault{Kind: frame.HandlerFault, Message: "b.js:9: oops", File: "b.js", Line: 9}
	bots := []frame.BotResult{
		{SkippedTicks: 2},
		{Faults: []frame.Fault{crash, slip}, SkippedTicks: 5},
		{},
	}
	cases := map[string]struct {
		teams []frame.TeamResult
		want  []Troubles
	}{
		"each lone bot is a side": {
			want: []Troubles{{SkippedTicks: 2}, {Faults: 2, SkippedTicks: 5, FirstFault: &crash}, {}},
		},
		"a team answers for all its members": {
			teams: []frame.TeamResult{{Seats: []int{0, 1}}, {Seats: []int{2}}},
			want:  []Troubles{{Faults: 2, SkippedTicks: 7, FirstFault: &crash}, {}},
		},
	}
	for name, c := range cases {
		got := TroublesOf(frame.Result{Bots: bots, Teams: c.teams})
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: got %+v, want %+v", name, got, c.want)
		}
	}
}

func TestTroublesKeepTheFirstFaultForTheOwnerAlone(t *testing.T) {
	first := &frame.Fault{Message: "first"}
	var total Troubles
	total.Add(Troubles{SkippedTicks: 1})
	total.Add(Troubles{Faults: 2, FirstFault: first})
	total.Add(Troubles{Faults: 1, SkippedTicks: 3, FirstFault: &frame.Fault{Message: "later"}})
	if total != (Troubles{Faults: 3, SkippedTicks: 4, FirstFault: first}) {
		t.Errorf("the total is %+v", total)
	}
	if total.Public() != (Troubles{Faults: 3, SkippedTicks: 4}) {
		t.Errorf("others see %+v", total.Public())
	}
}
