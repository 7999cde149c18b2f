package remote

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/cli/terminal"
)

// Rename is a guest's bot that got a new name on joining an account.
type Rename struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// SignOut revokes the token.
func (s Server) SignOut(ctx context.Context) error {
	return s.Call(ctx, http.MethodDelete, "/sessions/current", nil, nil)
}

// Belongings says in words what the signed-in user has. It is empty if they have nothing.
func (s Server) Belongings(ctx context.Context) (string, error) {
	var has struct{ Bots, Battles, LadderEntries, Comparisons, Tournaments, Lessons, Rooms, Messages int }
	if err := s.Call(ctx, http.MethodGet, "/me/belongings", nil, &has); err != nil {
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

// BringAlong gives all that the signed-in guest has to the account whose token is given.
func (s Server) BringAlong(ctx context.Context, accountToken string, out io.Writer) ([]Rename, error) {
	var merged struct{ RenamedBots []Rename }
	if err := s.Call(ctx, http.MethodPost, "/me/merge", api.MergeTarget{Token: accountToken}, &merged); err != nil {
		return nil, fmt.Errorf("bring the guest's things along: %w", err)
	}
	fmt.Fprintln(out, "Everything has come along.")
	for _, bot := range merged.RenamedBots {
		fmt.Fprintf(out, "The account has a bot %s already, so the guest's is now %s.\n",
			terminal.Printable(bot.From), terminal.Printable(bot.To))
	}
	return merged.RenamedBots, nil
}
