package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/refusal"
)

type loginCommand struct {
	Server   string `arg:"" optional:"" env:"GUNHEAT_URL" help:"The server's address, if not that of the last login."`
	Name     string `help:"The account's name. It is asked for unless given."`
	Register bool   `xor:"way" help:"Make the account. A guest who is signed in here becomes it."`
	Guest    bool   `xor:"way" help:"Be a guest, unless someone is signed in here already."`
	Token    bool   `xor:"way" help:"Take an API token in place of a name and a password."`
	Bring    bool   `xor:"guest" help:"If a guest is signed in here, bring all that they have to the account."`
	Leave    bool   `xor:"guest" help:"If a guest is signed in here, give up all that they have."`
	JSON     bool   `help:"Print who is signed in as JSON."`
}

func (*loginCommand) Help() string {
	return `The password or token is asked for, or read from standard input. An API token is kept in your
configuration folder, or in GUNHEAT_CONFIG_DIR.

Examples:

  gunheat login https://arena.example.org --name ada
  gunheat login localhost:8080 --guest`
}

type loginReport struct {
	Server string `json:"server"`
	api.User
	RenamedBots []remote.Rename `json:"renamedBots,omitempty"`
}

// loginsAndOrigin takes the named server, or else the last login's, or else this machine's.
func loginsAndOrigin(named string) (*remote.Logins, string, error) {
	saved, err := remote.ReadLogins()
	if err != nil {
		return nil, "", err
	}
	origin, err := remote.ParseOrigin(cmp.Or(named, saved.Current, "localhost:8080"))
	return saved, origin, err
}

func (l *loginCommand) Run(ctx context.Context, c console) error {
	saved, origin, err := loginsAndOrigin(l.Server)
	if err != nil {
		return err
	}
	// This call also checks that the address is a gunheat server's, before any password is typed.
	server := remote.Server{Origin: origin, Token: saved.Tokens[origin]}
	var me api.Me
	if err := server.Call(ctx, http.MethodGet, "/me", nil, &me); refusal.Is(err, refusal.SignedOut, refusal.Forbidden) {
		server.Token = ""
	} else if err != nil {
		return err
	}
	earlier := server
	var renamed []remote.Rename
	server.Token, renamed, err = l.signIn(ctx, server, me.User, newPrompter(ctx, c.err))
	if err != nil {
		return err
	}
	if err := server.Call(ctx, http.MethodGet, "/me", nil, &me); err != nil {
		return err
	}
	replaced := earlier.Token != server.Token
	abandoned := replaced && earlier.Token != "" && !saved.Pasted[origin]
	saved.Current, saved.Tokens[origin] = origin, server.Token
	if replaced {
		saved.Pasted[origin] = l.Token
	}
	if err := saved.Save(); err != nil {
		return fmt.Errorf("keep the token: %w", err)
	}
	if abandoned {
		if err := earlier.SignOut(ctx); err != nil && !refusal.Is(err, refusal.SignedOut) {
			return fmt.Errorf("you are signed in, but the last login's token was not revoked: %w", err)
		}
	}
	if l.JSON {
		return terminal.PrintJSON(c.out, loginReport{origin, me.User, renamed})
	}
	_, err = fmt.Fprintf(c.out, "Signed in to %s as %s.\n", origin, terminal.Printable(me.Name))
	return err
}

// signIn returns the token to keep. If a guest's bots have come along, it also returns those that got new names.
func (l *loginCommand) signIn(
	ctx context.Context, server remote.Server, before api.User, ask prompter,
) (token string, renamed []remote.Rename, err error) {
	var bring bool
	if before.Guest && !l.Register && !l.Guest {
		bring, err = l.offerToBring(ctx, server, before.Name, ask)
		if err != nil {
			return "", nil, err
		}
	}
	token, err = l.newToken(ctx, server, ask)
	if err != nil || !bring {
		return token, nil, err
	}
	renamed, err = server.BringAlong(ctx, token, ask.out)
	if err != nil && !l.Token {
		// The guest stays signed in, so nothing would keep the token that has just been made.
		err = errors.Join(err, remote.Server{Origin: server.Origin, Token: token}.SignOut(ctx))
	}
	return token, renamed, err
}

func (l *loginCommand) newToken(ctx context.Context, server remote.Server, ask prompter) (string, error) {
	switch {
	case l.Guest && server.Token != "":
		return server.Token, nil
	case l.Guest:
		var session api.Session
		err := server.Call(ctx, http.MethodPost, "/guests", nil, &session)
		return session.Token, err
	case l.Token:
		return ask.secret("API token")
	}
	session, err := l.startSession(ctx, server, ask)
	if err != nil {
		return "", err
	}
	// Unlike a session, an API token does not expire, and its user can see and revoke it.
	var token api.NewToken
	err = session.Call(ctx, http.MethodPost, "/me/tokens", api.TokenName{Name: "gunheat login"}, &token)
	return token.Token, cmp.Or(err, session.SignOut(ctx))
}

func (l *loginCommand) startSession(
	ctx context.Context,
	server remote.Server,
	ask prompter,
) (_ remote.Server, err error) {
	if l.Name == "" {
		l.Name, err = ask.line("Name")
		if err != nil {
			return server, err
		}
	}
	password, err := ask.secret("Password")
	if err != nil {
		return server, err
	}
	path := "/accounts"
	if !l.Register {
		path, server.Token = "/sessions", ""
	} else if ask.interactive {
		if again, err := ask.secret("Password again"); err != nil || again != password {
			return server, cmp.Or(err, errors.New("the two passwords differ"))
		}
	}
	var session api.Session
	err = server.Call(ctx, http.MethodPost, path, api.Credentials{Name: l.Name, Password: password}, &session)
	return remote.Server{Origin: server.Origin, Token: session.Token}, err
}
