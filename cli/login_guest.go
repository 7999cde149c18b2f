package cli

import (
	"context"
	"fmt"

	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/terminal"
)

const fateOfGuest = "Nobody can be that guest again, and it is all deleted when the guest expires."

// offerToBring finds out whether a guest who signs in to an account takes their things along.
func (l *loginCommand) offerToBring(ctx context.Context, guest remote.Server, name string, ask prompter) (bool, error) {
	if l.Bring {
		return true, nil
	}
	things, err := guest.Belongings(ctx)
	if err != nil || things == "" {
		return false, err
	}
	situation := fmt.Sprintf("are the guest %s here, with %s", terminal.Printable(name), things)
	if !l.Leave && !ask.interactive {
		return false, fmt.Errorf("you %s: add --bring to take it all along, or --leave to give it up", situation)
	}
	if !l.Leave {
		bring, err := ask.yesOrNo("You " + situation + ". Bring it all along?")
		if bring || err != nil {
			return bring, err
		}
	}
	fmt.Fprintf(ask.out, "Signing in leaves %s with %s. %s\n", things, terminal.Printable(name), fateOfGuest)
	return false, nil
}
