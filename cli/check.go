package cli

import (
	"context"
	"fmt"

	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/source"
)

type checkCommand struct {
	Bot  string `arg:"" help:"A source file, folder, zip, jar, .wasm or sample/NAME."`
	JSON bool   `help:"Print the outcome and the diagnostics as JSON."`
}

func (*checkCommand) Help() string {
	return `The bot is built and loaded just as a server would do it. The exit status is 1 if it could not fight.

Examples:

  gunheat check mybot.js
  gunheat check mybot.js --json`
}

type checkReport struct {
	OK          bool                `json:"ok"`
	Language    source.Language     `json:"language"`
	Diagnostics []source.Diagnostic `json:"diagnostics"`
}

func (k *checkCommand) Run(ctx context.Context, c console) error {
	runner, err := local.NewRunner(c.err, local.OwnBots{k.Bot}, false)
	if err != nil {
		return err
	}
	defer runner.Close()
	bot, err := runner.BuildBot(ctx, k.Bot)
	if err != nil {
		return err
	}
	ok := bot.Module != nil
	if k.JSON {
		err = terminal.PrintJSON(c.out, checkReport{ok, bot.Language, bot.Diagnostics})
	} else {
		bot.PrintDiagnostics(c.err)
		if ok {
			_, err = fmt.Fprintf(c.out, "%s is ready to fight (%s).\n", terminal.Printable(k.Bot), bot.Language.Title())
		}
	}
	if err == nil && !ok {
		return terminal.ErrReported
	}
	return err
}
