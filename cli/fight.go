package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/terminal"
)

type fightCommand struct {
	Bots []string `arg:"" optional:"" name:"bot" help:"A source file, folder, zip, .wasm or sample/NAME."`

	Team      []string `sep:"none" placeholder:"BOT,BOT..." help:"Enter a team, leader first. Repeat it for more teams."`
	settings  `embed:""`
	trustFlag `embed:""`

	Replay         string `placeholder:"FILE" help:"Save the battle, in a file such as duel.gunheat."`
	replayLogsFlag `embed:""`
	Log            bool `help:"Show what the bots print, on standard error."`
	JSON           bool `help:"Print the result as JSON, unrounded."`
}

func (*fightCommand) Help() string {
	return `Seats follow the order of the command line, and the first bot or team is taken for yours. ` +
		`The same bots and seed always give the same battle.

Samples: ` + local.SampleNames() + `.

Examples:

  gunheat fight mybot.js sample/walls
  gunheat fight mybot.js sample/duck --rounds 1 --log
  gunheat fight sample/walls sample/spinner --seed 7 --replay duel.gunheat
  gunheat fight --team mybot.js,mybot.js --team sample/walls,sample/spinner`
}

// Validate catches wrong usage. Settings that are well formed but impossible are left to recipe.Validate.
func (f *fightCommand) Validate() error {
	for _, team := range f.Team {
		if strings.Contains(","+team+",", ",,") {
			return fmt.Errorf("--team takes bots with a comma between each two, not %q", team)
		}
	}
	if len(f.Bots)+len(f.Team) < 2 {
		return errors.New("a battle needs at least two bots or teams, as in: gunheat fight sample/walls sample/spinner")
	}
	return nil
}

func (f *fightCommand) Run(ctx context.Context, parsed *kong.Context, c console) error {
	arguments, seats := f.seating(parsed)
	r := f.recipeFor(seats)
	if err := r.Validate(); err != nil {
		return err
	}
	if f.Replay != "" {
		if err := checkReplayPath(f.Replay); err != nil {
			return err
		}
	}
	runner, err := local.NewRunner(c.err, ownSide(arguments, seats), f.Trust)
	if err != nil {
		return err
	}
	defer runner.Close()
	modules, err := runner.BuildBots(ctx, arguments, c.err)
	if err != nil {
		return err
	}
	r.Seats = local.WithJavaNames(r.Seats, modules)
	b, err := runner.Start(ctx, r, modules, battle.Options{Record: f.Log || f.Replay != ""})
	if err != nil {
		return err
	}
	defer b.Close()
	if err := f.play(ctx, b, r, c); err != nil {
		return fmt.Errorf(
			"the battle with seed %d stopped in round %d of %d: %w",
			r.Seed,
			max(b.Round(), 0)+1,
			r.Rounds,
			err,
		)
	}
	// The result is printed first, so that it is not lost if the replay cannot be saved.
	err = terminal.PrintResult(c.out, b.Result(), f.JSON)
	if f.Replay != "" {
		err = errors.Join(err, local.SaveReplay(f.Replay, b, f.keptLogs(runner.Own, arguments), c.err))
	}
	return err
}

// seating returns each seat with the argument that names its bot, in the order of the command line.
func (f *fightCommand) seating(parsed *kong.Context) (arguments []string, seats []recipe.Seat) {
	add := func(bots []string, team int) {
		for _, bot := range bots {
			arguments = append(arguments, bot)
			seats = append(seats, recipe.Seat{Name: local.BotName(bot), Team: team})
		}
	}
	teams := 0
	for _, step := range parsed.Path {
		if step.Positional != nil {
			add(f.Bots, 0)
		} else if step.Flag != nil && step.Flag.Name == "team" {
			teams++
			add(strings.Split(f.Team[teams-1], ","), teams)
		}
	}
	return arguments, seats
}

// ownSide returns the bot in the first seat, and its teammates.
func ownSide(arguments []string, seats []recipe.Seat) local.OwnBots {
	var own local.OwnBots
	for i, seat := range seats {
		if i == 0 || seat.Team != 0 && seat.Team == seats[0].Team {
			own = append(own, arguments[i])
		}
	}
	return own
}

func (f *fightCommand) play(ctx context.Context, b *battle.Battle, r recipe.Recipe, c console) error {
	bar := terminal.StartBar(c.err, !f.Log)
	defer bar.Stop()
	names := r.CallSigns()
	var latest frame.Frame
	for ctx.Err() == nil && b.Step() {
		bar.ShowRound(b.Round(), r.Rounds)
		if f.Log {
			b.Frame(&latest)
			terminal.PrintLogs(c.err, &latest, names)
		}
	}
	return errors.Join(b.Err(), terminal.Interruption(ctx))
}
