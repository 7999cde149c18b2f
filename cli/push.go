package cli

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/remote"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/names"
	"github.com/gunheat/gunheat/internal/source"
)

type pushCommand struct {
	Bot      string      `arg:"" help:"A source file, folder, zip, jar, .wasm or sample/NAME."`
	Name     string      `help:"The bot's name on the server, if not the file's."`
	Practice bool        `xor:"fighting" help:"Build it, but leave the version that fights as it is."`
	Ladder   []string    `xor:"fighting" sep:"none" placeholder:"NAME" help:"Then enter it on this ladder, such as duel. Repeat it for more."`
	Against  []string    `sep:"none" placeholder:"OWNER/NAME" help:"Then start a battle against this bot of the server's. Repeat it for a melee."`
	Rounds   *int        `placeholder:"N" help:"That battle's rounds (3)."`
	Seed     *int64      `placeholder:"N" help:"That battle's seed (random)."`
	Pace     *int        `placeholder:"N" help:"That battle's ticks a second, or 0 for as fast as possible (30)."`
	JSON     bool        `help:"Print the bot, and any battle, as JSON."`
	Remote   remoteFlags `embed:""`
}

func (*pushCommand) Help() string {
	return `The server builds the bot. If that fails, the exit status is 1, ` +
		`and the last good version goes on fighting.
A version that builds takes over on ladders and in tournaments, unless you give --practice.

Examples:

  gunheat push mybot.js
  gunheat push mybot.js --ladder duel
  gunheat push mybot.js --practice --against sample/walls`
}

type pushReport struct {
	api.Bot
	Ladders []string        `json:"ladders,omitempty"`
	Battle  *api.BattleLink `json:"battle,omitempty"`
}

func (p *pushCommand) Run(ctx context.Context, c console) error {
	server, err := remote.Open(p.Remote.Server, "")
	if err != nil {
		return err
	}
	if err := server.RequireLogin(); err != nil {
		return err
	}
	name, err := names.Clean(cmp.Or(p.Name, local.BotName(p.Bot)))
	if err != nil {
		return fmt.Errorf("%w; choose another with --name", err)
	}
	bot := local.Bot{Argument: p.Bot}
	bot.Upload, err = openToSend(p.Bot)
	if err != nil {
		return err
	}
	// A mistyped ladder should not cost a new version.
	for _, ladder := range p.Ladder {
		if _, err := server.Ladder(ctx, ladder, ""); err != nil {
			return err
		}
	}
	var report pushReport
	report.Bot, err = server.Upload(ctx, name, bot.Upload, p.Practice)
	if err != nil {
		return err
	}
	ready := report.Version.State == remote.Ready
	if !p.JSON {
		bot.Diagnostics = report.Version.Diagnostics
		bot.PrintDiagnostics(c.err)
		if ready {
			fmt.Fprintln(c.out, describePushed(report.Bot))
		}
	}
	err = terminal.ErrReported
	if ready {
		err = p.sendToFight(ctx, server, &report)
	}
	if p.JSON {
		return cmp.Or(err, terminal.PrintJSON(c.out, report))
	}
	for _, ladder := range report.Ladders {
		fmt.Fprintf(c.out, "It is on the ladder at %s/ladders/%s.\n", server.Origin, url.PathEscape(ladder))
	}
	if report.Battle != nil {
		fmt.Fprintf(c.out, "Watch it at %s, or with gunheat watch.\n", terminal.Printable(report.Battle.WatchURL))
	}
	return err
}

// openToSend leaves out what an archive holds beside its bot. A folder is packed without that already.
func openToSend(argument string) (source.Upload, error) {
	upload, err := local.OpenBot(argument)
	path, robot := local.SplitArgument(argument)
	if local.LacksChoice(upload) {
		return upload, fmt.Errorf(
			"%s has no robot called %s, so nothing was sent; gunheat check lists its robots",
			path,
			robot,
		)
	}
	// Of a larger archive, only the start has been read, and the server says that it is too large.
	if err != nil || source.ArchiveEnding(path) == "" || len(upload.Content) > source.MaxUploadBytes {
		return upload, err
	}
	return source.Trim(upload)
}

// sendToFight enters the ladders and starts the battle, and notes each in the report.
func (p *pushCommand) sendToFight(ctx context.Context, server remote.Server, report *pushReport) error {
	for _, ladder := range p.Ladder {
		if err := server.EnterLadder(ctx, ladder, report.Name); err != nil {
			return err
		}
		report.Ladders = append(report.Ladders, ladder)
	}
	if len(p.Against) == 0 {
		return nil
	}
	return server.Call(ctx, http.MethodPost, "/battles", p.battle(report.Bot), &report.Battle)
}

// describePushed says what became of an upload that built.
func describePushed(bot api.Bot) string {
	id, number := terminal.Printable(bot.ID), bot.Version.Number
	switch {
	case bot.Active == nil:
		return fmt.Sprintf("%s is ready for practice (version %d). No version fights yet.", id, number)
	case bot.Active.Number != number:
		return fmt.Sprintf("%s is ready for practice (version %d). Version %d fights.", id, number, bot.Active.Number)
	}
	return fmt.Sprintf("%s is ready to fight (version %d).", id, number)
}

func (p *pushCommand) battle(bot api.Bot) any {
	botID := bot.ID
	if p.Practice {
		botID = fmt.Sprint(bot.ID, "@", bot.Version.Number)
	}
	return struct {
		Bots   []string `json:"bots"`
		Rounds *int     `json:"rounds,omitempty"`
		Seed   *int64   `json:"seed,omitempty"`
		Pace   *int     `json:"pace,omitempty"`
	}{append([]string{botID}, p.Against...), p.Rounds, p.Seed, p.Pace}
}
