package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/gunheat/gunheat/cli/terminal"
)

// prompter asks a person at a terminal, or reads a script's lines.
type prompter struct {
	ctx         context.Context
	in          *bufio.Reader
	out         io.Writer
	interactive bool
}

func newPrompter(ctx context.Context, out io.Writer) prompter {
	return prompter{ctx, bufio.NewReader(io.LimitReader(os.Stdin, 4<<10)), out, term.IsTerminal(int(os.Stdin.Fd()))}
}

func (p prompter) line(label string) (string, error) {
	return p.ask(label, func() (string, error) { return p.in.ReadString('\n') })
}

func (p prompter) secret(label string) (string, error) {
	if !p.interactive {
		return p.line(label)
	}
	stdin := int(os.Stdin.Fd())
	// Ctrl-C would otherwise leave the terminal without its echo.
	if state, err := term.GetState(stdin); err == nil {
		defer func() { _ = term.Restore(stdin, state) }()
	}
	defer fmt.Fprintln(p.out)
	return p.ask(label, func() (string, error) {
		text, err := term.ReadPassword(stdin)
		return string(text), err
	})
}

func (p prompter) ask(label string, read func() (string, error)) (string, error) {
	if p.interactive {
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
		return "", terminal.Interruption(p.ctx)
	}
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
