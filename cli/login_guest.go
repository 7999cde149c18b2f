package cli

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
)

const fateOfGuest = "Nobody can be that guest again, and it is all deleted when the guest expires."

// belongings says in words what the signed-in user has. It is empty if they have nothing.
func (r remote) belongings(ctx context.Context) (string, error) {
	var has store.Belongings
	if err := r.call(ctx, http.MethodGet, "/me/belongings", nil, &has); err != nil {
		return "", err
	}
	var parts []string
	for _, kind := range []struct {
		count     int
		one, many string
	}{
		{has.Bots, "bot", "bots"},
		{has.Battles, "battle", "battles"},
		{has.LadderEntries, "ladder entry", "ladder entries"},
		{has.Comparisons, "comparison", "comparisons"},
		{has.Tournaments, "tournament", "tournaments"},
		{has.Lessons, "passed lesson", "passed lessons"},
		{has.Rooms, "room", "rooms"},
		{has.Messages, "message", "messages"},
	} {
		if kind.count == 1 {
			parts = append(parts, "1 "+kind.one)
		} else if kind.count > 1 {
			parts = append(parts, fmt.Sprint(kind.count, " ", kind.many))
		}
	}
	return strings.Join(parts, ", "), nil
}

// offerToBring finds out whether a guest who signs in to an account takes their things along.
func (l *loginCommand) offerToBring(ctx context.Context, guest remote, name string, ask prompter) (bool, error) {
	if l.Bring {
		return true, nil
	}
	things, err := guest.belongings(ctx)
	if err != nil || things == "" {
		return false, err
	}
	situation := fmt.Sprintf("are the guest %s here, with %s", printable(name), things)
	if !l.Leave && !ask.terminal {
		return false, fmt.Errorf("you %s: add --bring to take it all along, or --leave to give it up", situation)
	}
	if !l.Leave {
		bring, err := ask.yesOrNo("You " + situation + ". Bring it all along?")
		if bring || err != nil {
			return bring, err
		}
	}
	fmt.Fprintf(ask.out, "Signing in leaves %s with %s. %s\n", things, printable(name), fateOfGuest)
	return false, nil
}

// bringAlong gives all that the signed-in guest has to the account whose token is given.
func (r remote) bringAlong(ctx context.Context, accountToken string, out io.Writer) ([]store.Rename, error) {
	var merged api.Merged
	if err := r.call(ctx, http.MethodPost, "/me/merge", api.MergeTarget{Token: accountToken}, &merged); err != nil {
		return nil, fmt.Errorf("bring the guest's things along: %w", err)
	}
	fmt.Fprintln(out, "Everything has come along.")
	for _, bot := range merged.RenamedBots {
		fmt.Fprintf(out, "The account has a bot %s already, so the guest's is now %s.\n",
			printable(bot.From), printable(bot.To))
	}
	return merged.RenamedBots, nil
}

// yesOrNo asks until it gets an answer. There is no default, since either may be the one to regret.
func (p prompter) yesOrNo(question string) (bool, error) {
	fmt.Fprintln(p.out, question)
	for {
		answer, err := p.line("Answer (yes or no)")
		if err != nil {
			return false, err
		}
		switch strings.ToLower(strings.TrimSpace(answer)) {
		case "y", "yes":
			return true, nil
		case "n", "no":
			return false, nil
		}
	}
}
