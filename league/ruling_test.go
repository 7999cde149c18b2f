package league

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
)

func TestHowABattleEndedDecidesWhatIsRecorded(t *testing.T) {
	for _, c := range []struct {
		name   string
		ending Ending
		want   Ruling
	}{
		{"a result counts, even if a bot crashed", Ending{Played: true}, Count},
		{"a result counts after failures", Ending{Played: true, EarlierFailures: 2}, Count},
		{"a result counts if its bot has gone since", Ending{Played: true, BotMissing: true}, Count},
		{"a cancelled battle is played again", Ending{Cancelled: true}, Repeat},
		{"cancelling is no failure", Ending{Cancelled: true, EarlierFailures: 2}, Repeat},
		{"a missing bot forfeits", Ending{BotMissing: true}, Forfeit},
		{"the server's first failure is tried again", Ending{}, Retry},
		{"so is its second", Ending{EarlierFailures: 1}, Retry},
		{"its third waits for a person", Ending{EarlierFailures: 2}, Hold},
	} {
		if got := Judge(c.ending); got != c.want {
			t.Errorf("%s: the ruling is %s, not %s", c.name, got, c.want)
		}
	}
}

func TestOnlyABotsOwnFaultsParkItsEntry(t *testing.T) {
	broken := Side{Broken: &frame.Fault{Kind: frame.CrashFault}}
	for _, c := range []struct {
		name   string
		before Form
		side   Side
		after  Form
		parked bool
	}{
		{"a sound battle clears everything", Form{Strikes: 2, Failures: 2}, Side{}, Form{}, false},
		{"a crash in every round is a strike", Form{Failures: 2}, broken, Form{Strikes: 1}, false},
		{"the third strike parks", Form{Strikes: 2}, broken, Form{Strikes: 3}, true},
	} {
		if got := c.before.AfterResult(c.side); got != c.after || got.Parked() != c.parked {
			t.Errorf("%s: the form is %+v", c.name, got)
		}
	}
}

func TestTheServersFailuresHoldOneEntryAndStrikeNone(t *testing.T) {
	twice := Form{Failures: 2}
	for _, c := range []struct {
		name    string
		entries []Unplayed
		want    []Form
	}{
		{
			"a first failure is only counted",
			[]Unplayed{{Form: Form{Strikes: 2}}, {}},
			[]Form{{Strikes: 2, Failures: 1}, {Failures: 1}},
		},
		{
			"the entry that is in all three failures is held",
			[]Unplayed{{}, {Form: twice, Battles: 90}},
			[]Form{{}, {Failures: 3}},
		},
		{
			"of several, the one with the fewest results is held",
			[]Unplayed{{Form: twice, Battles: 9}, {Form: twice}, {Form: twice, Battles: 4}},
			[]Form{{}, {Failures: 3}, {}},
		},
		{
			"running out of CPU time does not hold the heaviest entry's opponent",
			[]Unplayed{{Form: twice}, {Heaviest: true}},
			[]Form{twice, {Failures: 1}},
		},
	} {
		if got := FormsAfterFailure(c.entries); !slices.Equal(got, c.want) {
			t.Errorf("%s: the forms are %+v", c.name, got)
		}
	}
}
