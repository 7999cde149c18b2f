package league

import (
	"fmt"

	"github.com/gunheat/gunheat/battle/frame"
)

// maxStrikes is how many battles in a row a bot may spoil before its entry is parked.
const maxStrikes = 3

// Form is what a ladder remembers of an entry's latest battles.
type Form struct {
	// Strikes counts the battles in a row in which its bot broke down in every round.
	Strikes int
	// Failures counts its battles in a row that the server could not play.
	Failures int
}

// Parked reports whether the entry leaves the table, through its bot's own fault.
func (f Form) Parked() bool { return f.Strikes >= maxStrikes }

// Held reports whether the entry waits for a person. It keeps its place and its record meanwhile.
func (f Form) Held() bool { return f.Failures >= MaxFailures }

// AfterResult returns the form after a battle that was played.
func (f Form) AfterResult(side Side) Form {
	if side.Broken == nil {
		return Form{}
	}
	return Form{Strikes: f.Strikes + 1}
}

// WhyParked returns the reason that is shown for a parked entry. It leaves out the fault's text, which is private
// to the bot's owner.
func WhyParked(broken frame.Fault) string {
	fault := "crashed"
	if broken.Kind == frame.FuelFault {
		fault = "ran out of fuel"
	}
	return fmt.Sprintf("it %s in every round of %d battles in a row", fault, maxStrikes)
}

// WhyHeld words the reason that an entry or a comparison waits for a person.
func WhyHeld(failure string) string {
	return fmt.Sprintf("the server failed %d times in a row to play a battle: %s", MaxFailures, failure)
}

// Unplayed is an entry in a battle that the server could not play.
type Unplayed struct {
	Form
	// Battles counts the entry's results so far.
	Battles int64
	// Heaviest is set on the entry that computed most, if the battle ran out of CPU time.
	Heaviest bool
}

// FormsAfterFailure returns the entries' forms after a battle that the server could not play.
// Nobody gets a strike. At most one entry is held, so that the others can go on without it.
func FormsAfterFailure(entries []Unplayed) []Form {
	heaviestKnown := false
	for _, entry := range entries {
		heaviestKnown = heaviestKnown || entry.Heaviest
	}
	forms := make([]Form, len(entries))
	held := -1
	for i, entry := range entries {
		forms[i] = entry.Form
		if heaviestKnown && !entry.Heaviest {
			continue
		}
		forms[i].Failures++
		if Judge(Ending{EarlierFailures: entry.Failures}) != Hold {
			continue
		}
		// The server has shown that it can play an entry that has many results.
		if held < 0 || entry.Battles < entries[held].Battles {
			held = i
		}
	}
	for i := range forms {
		if held >= 0 && i != held {
			forms[i].Failures = 0
		}
	}
	return forms
}
