package cli

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/refusal"
)

type logoutCommand struct {
	Server string `arg:"" optional:"" env:"GUNHEAT_URL" help:"The server's address, if not that of the last login."`
	Leave  bool   `help:"Sign a guest out without asking, and so give up all that they have."`
}

func (l *logoutCommand) Run(ctx context.Context, c console) error {
	saved, origin, err := loginsAndOrigin(l.Server)
	if err != nil {
		return err
	}
	token, found := saved.Tokens[origin]
	if !found {
		return fmt.Errorf("you are not signed in to %s", origin)
	}
	var note string
	if saved.Pasted[origin] {
		note = " The token that you gave still works elsewhere."
	} else if err := l.revoke(ctx, remote.Server{Origin: origin, Token: token}, newPrompter(ctx, c.err)); err != nil {
		return err
	}
	delete(saved.Tokens, origin)
	delete(saved.Pasted, origin)
	if err := saved.Save(); err != nil {
		return err
	}
	_, err = fmt.Fprintf(c.out, "Signed out of %s.%s\n", origin, note)
	return err
}

func (l *logoutCommand) revoke(ctx context.Context, server remote.Server, ask prompter) error {
	if !l.Leave {
		if err := askBeforeStranding(ctx, server, ask); err != nil {
			return err
		}
	}
	return server.SignOut(ctx)
}

// askBeforeStranding fails if the user is a guest who has something to lose, unless they agree to lose it.
func askBeforeStranding(ctx context.Context, server remote.Server, ask prompter) error {
	var me api.Me
	err := server.Call(ctx, http.MethodGet, "/me", nil, &me)
	if refusal.Is(err, refusal.SignedOut, refusal.Forbidden) {
		return nil
	}
	if err != nil || !me.Guest {
		return err
	}
	things, err := server.Belongings(ctx)
	if err != nil || things == "" {
		return err
	}
	const waysToKeep = "keep it all with gunheat login --register, or gunheat login --bring"
	situation := fmt.Sprintf("are the guest %s here, with %s", terminal.Printable(me.Name), things)
	if !ask.interactive {
		return fmt.Errorf("you %s: %s, or add --leave to give it up", situation, waysToKeep)
	}
	agreed, err := ask.yesOrNo("You " + situation + ". " + fateOfGuest + " Sign out for good?")
	if err == nil && !agreed {
		return errors.New("you are still signed in: " + waysToKeep)
	}
	return err
}
