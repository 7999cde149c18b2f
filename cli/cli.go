// Package cli is the gunheat command: flags, wiring, and what a terminal shows.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/cli/terminal"
)

// Exit statuses, which scripts rely on.
const (
	exitDone   = 0
	exitFailed = 1
	exitUsage  = 2
)

// globalFlags may go with any command.
type globalFlags struct {
	Version kong.VersionFlag `short:"V" help:"Show which release this is."`
}

// console is where a command writes. With --json, out gets one document and nothing else.
type console struct {
	out, err io.Writer
}

// Main runs one command and returns its exit status.
func Main(args []string, stdout, stderr io.Writer) int {
	if len(args) == 0 {
		args = []string{"--help"}
	}
	helped := false
	options := append(commandsFor(args[0]),
		kong.Name("gunheat"),
		kong.Description("Write a tank's brain, and watch it fight under classic Robocode's rules."),
		kong.Vars{"version": versionLine()},
		kong.Vars(recipe.Default().HelpValues()),
		kong.Writers(stdout, stderr),
		kong.Exit(func(int) { helped = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	)
	parser := kong.Must(&globalFlags{}, options...)
	if len(args) > 1 && args[0] == completeVerb {
		complete(stdout, parser.Model.Node, strings.TrimPrefix(args[1], ":"), args[2:])
		return exitDone
	}
	parsed, err := parser.Parse(args)
	if helped {
		return exitDone
	}
	if err != nil {
		fmt.Fprintf(stderr, "gunheat: %v\nRun %s --help for usage.\n", err, misused(err))
		return exitUsage
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C should end a slow shutdown at once.
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))
	err = parsed.Run(console{stdout, stderr})
	if err == nil {
		return exitDone
	}
	if !errors.Is(err, terminal.ErrReported) {
		fmt.Fprintf(stderr, "gunheat: %v\n", err)
	}
	return exitFailed
}

// misused names the command whose help explains an error in the arguments.
func misused(err error) string {
	failure, ok := errors.AsType[*kong.ParseError](err)
	if ok && failure.Context != nil && failure.Context.Selected() != nil {
		return "gunheat " + failure.Context.Selected().Name
	}
	return "gunheat"
}
