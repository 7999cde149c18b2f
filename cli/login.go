package cli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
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
	RenamedBots []store.Rename `json:"renamedBots,omitempty"`
}

// loginsAndOrigin takes the named server, or else the last login's, or else this machine's.
func loginsAndOrigin(named string) (*logins, string, error) {
	saved, err := readLogins()
	if err != nil {
		return nil, "", err
	}
	origin, err := serverOrigin(cmp.Or(named, saved.Current, "localhost:8080"))
	return saved, origin, err
}

func (l *loginCommand) Run(ctx context.Context, c console) error {
	saved, origin, err := loginsAndOrigin(l.Server)
	if err != nil {
		return err
	}
	// This call also checks that the address is a gunheat server's, before any password is typed.
	server := remote{origin, saved.Tokens[origin]}
	var me api.Me
	if err := server.call(ctx, http.MethodGet, "/me", nil, &me); refusal.Is(err, refusal.SignedOut, refusal.Forbidden) {
		server.token = ""
	} else if err != nil {
		return err
	}
	earlier := server
	var renamed []store.Rename
	if server.token, renamed, err = l.signIn(ctx, server, me.User, newPrompter(ctx, c.err)); err != nil {
		return err
	}
	if err := server.call(ctx, http.MethodGet, "/me", nil, &me); err != nil {
		return err
	}
	replaced := earlier.token != server.token
	abandoned := replaced && earlier.token != "" && !saved.Pasted[origin]
	if saved.Current, saved.Tokens[origin] = origin, server.token; replaced {
		saved.Pasted[origin] = l.Token
	}
	if err := saved.save(); err != nil {
		return fmt.Errorf("keep the token: %w", err)
	}
	if abandoned {
		if err := earlier.signOut(ctx); err != nil && !refusal.Is(err, refusal.SignedOut) {
			return fmt.Errorf("you are signed in, but the last login's token was not revoked: %w", err)
		}
	}
	if l.JSON {
		return printJSON(c.out, loginReport{origin, me.User, renamed})
	}
	_, err = fmt.Fprintf(c.out, "Signed in to %s as %s.\n", origin, printable(me.Name))
	return err
}

// signIn returns the token to keep. If a guest's bots have come along, it also returns those that got new names.
func (l *loginCommand) signIn(
	ctx context.Context, server remote, before api.User, ask prompter,
) (token string, renamed []store.Rename, err error) {
	var bring bool
	if before.Guest && !l.Register && !l.Guest {
		if bring, err = l.offerToBring(ctx, server, before.Name, ask); err != nil {
			return "", nil, err
		}
	}
	token, err = l.newToken(ctx, server, ask)
	if err != nil || !bring {
		return token, nil, err
	}
	renamed, err = server.bringAlong(ctx, token, ask.out)
	if err != nil && !l.Token {
		// The guest stays signed in, so nothing would keep the token that has just been made.
		err = errors.Join(err, remote{server.origin, token}.signOut(ctx))
	}
	return token, renamed, err
}

func (l *loginCommand) newToken(ctx context.Context, server remote, ask prompter) (string, error) {
	switch {
	case l.Guest && server.token != "":
		return server.token, nil
	case l.Guest:
		var session api.Session
		err := server.call(ctx, http.MethodPost, "/guests", nil, &session)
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
	err = session.call(ctx, http.MethodPost, "/me/tokens", api.TokenName{Name: "gunheat login"}, &token)
	return token.Token, cmp.Or(err, session.signOut(ctx))
}

func (l *loginCommand) startSession(ctx context.Context, server remote, ask prompter) (_ remote, err error) {
	if l.Name == "" {
		if l.Name, err = ask.line("Name"); err != nil {
			return server, err
		}
	}
	password, err := ask.secret("Password")
	if err != nil {
		return server, err
	}
	path := "/accounts"
	if !l.Register {
		path, server.token = "/sessions", ""
	} else if ask.terminal {
		if again, err := ask.secret("Password again"); err != nil || again != password {
			return server, cmp.Or(err, errors.New("the two passwords differ"))
		}
	}
	var session api.Session
	err = server.call(ctx, http.MethodPost, path, api.Credentials{Name: l.Name, Password: password}, &session)
	return remote{server.origin, session.Token}, err
}

func (r remote) signOut(ctx context.Context) error {
	return r.call(ctx, http.MethodDelete, "/sessions/current", nil, nil)
}

// prompter asks a person at a terminal, or reads a script's lines.
type prompter struct {
	ctx      context.Context
	in       *bufio.Reader
	out      io.Writer
	terminal bool
}

func newPrompter(ctx context.Context, out io.Writer) prompter {
	return prompter{ctx, bufio.NewReader(io.LimitReader(os.Stdin, 4<<10)), out, term.IsTerminal(int(os.Stdin.Fd()))}
}

func (p prompter) line(label string) (string, error) {
	return p.ask(label, func() (string, error) { return p.in.ReadString('\n') })
}

func (p prompter) secret(label string) (string, error) {
	if !p.terminal {
		return p.line(label)
	}
	terminal := int(os.Stdin.Fd())
	// Ctrl-C would otherwise leave the terminal without its echo.
	if state, err := term.GetState(terminal); err == nil {
		defer func() { _ = term.Restore(terminal, state) }()
	}
	defer fmt.Fprintln(p.out)
	return p.ask(label, func() (string, error) {
		text, err := term.ReadPassword(terminal)
		return string(text), err
	})
}

func (p prompter) ask(label string, read func() (string, error)) (string, error) {
	if p.terminal {
		fmt.Fprintf(p.out, "%s: ", label)
	}
	typed := make(chan string, 1)
	go func() {
		text, _ := read() // A last line needs no line end.
		typed <- strings.TrimRight(strings.TrimPrefix(text, "\uFEFF"), "\r\n")
	}()
	select {
	case text := <-typed:
		if text == "" {
			return "", fmt.Errorf("no %s was given", strings.ToLower(label))
		}
		return text, nil
	case <-p.ctx.Done():
		return "", interruption(p.ctx)
	}
}
