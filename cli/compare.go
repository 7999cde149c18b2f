package cli

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/league"
)

type compareCommand struct {
	Old string `arg:"" help:"The version to beat: a source file, folder, zip, .wasm or sample/NAME."`
	New string `arg:"" help:"The version that may be better."`

	Against     []string `required:"" sep:"none" placeholder:"BOT" help:"An opponent for both. Repeat it for more."`
	Seed        *int64   `placeholder:"N" help:"Decides every battle's seed (default: one made from the bots, which is printed)."`
	MaxBattles  int      `default:"2000" placeholder:"N" help:"Stop undecided rather than play more than this (default 2000)."`
	seriesFlags `embed:""`
	trustFlag   `embed:""`

	Replays        string `default:"worst-replays" placeholder:"DIR" help:"Where to save the battles in which NEW did worst (default worst-replays). An empty name saves none."`
	replayLogsFlag `embed:""`
	JSON           bool `help:"Print the verdict as JSON, with shares from 0 to 1."`
}

func (*compareCommand) Help() string {
	return `Both versions meet each opponent on the same seeds, from both starts, until the difference between their ` +
		`shares of the score is clear. After Ctrl-C, the same command carries on where it stopped.

Examples:

  gunheat compare sample/duck sample/tracker --against sample/walls
  gunheat compare sample/duck sample/walls --against sample/spinner --against sample/rammer --max-battles 16`
}

// comparing is a comparison under way on this machine.
type comparing struct {
	*league.Comparison
	plan     league.Plan
	recipe   recipe.Recipe
	old, new series.Fighter
	against  []series.Fighter
	// troubled holds, by number, the battles in which a bot faulted or skipped a tick.
	troubled map[int]series.PlayedBout
}

func (cmd *compareCommand) Run(ctx context.Context, c console) error {
	plan := league.Plan{Opponents: len(cmd.Against), MaxBattles: cmd.MaxBattles}
	r, err := cmd.duel(cmd.Seed)
	if err = errors.Join(err, plan.Validate(), checkFolder("--replays", cmd.Replays)); err != nil {
		return err
	}
	runner, err := local.NewRunner(c.err, local.OwnBots{cmd.Old, cmd.New}, cmd.Trust)
	if err != nil {
		return err
	}
	defer runner.Close()
	arguments := append([]string{cmd.Old, cmd.New}, cmd.Against...)
	modules, err := runner.BuildBots(ctx, arguments, c.err)
	if err != nil {
		return err
	}
	// A bot can read its own name, so both versions have the same one.
	name := local.SeatName(local.BotName(cmd.New), modules[1])
	keptLogs := cmd.keptLogs(runner.Own, arguments)
	run := comparing{
		old:      series.Fighter{Name: name, Module: modules[0], KeepLog: keptLogs[0]},
		new:      series.Fighter{Name: name, Module: modules[1], KeepLog: keptLogs[1]},
		troubled: map[int]series.PlayedBout{},
	}
	for i, argument := range cmd.Against {
		run.against = append(run.against, series.Fighter{
			Name:    local.SeatName(local.BotName(argument), modules[2+i]),
			Module:  modules[2+i],
			KeepLog: keptLogs[2+i],
		})
	}
	bots := run.fingerprint()
	if cmd.Seed == nil {
		r.Seed = int64(binary.LittleEndian.Uint32(bots))
	}
	plan.Seed = r.Seed
	run.Comparison = league.Compare(plan)
	run.plan = plan
	run.recipe = r

	journal, err := series.OpenJournal(busRelease, bots, r, run.record)
	if err != nil {
		return err
	}
	defer journal.Close()
	if err := run.play(ctx, runner, cmd.cores(), journal, c); err != nil {
		return fmt.Errorf(
			"%w after %s; the same command carries on from there",
			err,
			terminal.Counted(run.Added(), "battle"),
		)
	}
	// The verdict comes out even if the replays cannot be saved.
	worst, err := run.saveWorst(ctx, runner, cmd.cores(), cmd.Replays)
	if err == nil && run.Report().Stop != league.Budget {
		journal.Discard()
	}
	return errors.Join(cmd.report(run, worst).print(c.out, cmd.JSON), err)
}

// fingerprint is a hash of every bot's name and module.
func (run comparing) fingerprint() []byte {
	sum := sha256.New()
	for _, f := range append([]series.Fighter{run.old, run.new}, run.against...) {
		fmt.Fprintf(sum, "%q %x\n", f.Name, sha256.Sum256(f.Module))
	}
	return sum.Sum(nil)
}

func (run comparing) fixtureOf(number int) series.Fixture {
	bout, version := run.plan.Bout(number), run.old
	if bout.New {
		version = run.new
	}
	return series.NewFixture(run.recipe, bout.Seed, league.Seated(bout, version, run.against[bout.Opponent])...)
}

func (run comparing) play(
	ctx context.Context,
	runner *local.Runner,
	cores int,
	journal *series.Journal,
	c console,
) error {
	if run.Added() > 0 {
		fmt.Fprintf(c.err, "Carrying on from %s played earlier.\n", terminal.Counted(run.Added(), "battle"))
	}
	progress := terminal.StartProgress(c.err)
	defer progress.Stop()
	missing := func(yield func(int, series.Fixture) bool) {
		for number := 0; number < run.plan.Battles() && !run.Done(); number++ {
			if !run.Has(number) && !yield(number, run.fixtureOf(number)) {
				return
			}
		}
	}
	return series.Play(ctx, runner, cores, missing, func(number int, result frame.Result) error {
		played := summariseBout(run.plan, number, result)
		if err := journal.Add(played); err != nil {
			return err
		}
		run.record(played)
		if run.Done() {
			return series.ErrEnough
		}
		progress.Show(
			"%d of at most %d battles: %s",
			run.Added(),
			run.plan.Battles(),
			describeEstimate(run.Report().Estimate),
		)
		return nil
	})
}

// saveWorst describes the worst pairs, and saves their replays if it is given a folder.
func (run comparing) saveWorst(ctx context.Context, runner *local.Runner, cores int, folder string) ([]setback, error) {
	if folder != "" {
		var err error
		folder, err = run.recordWorst(ctx, runner, cores, folder)
		if err != nil {
			return []setback{}, fmt.Errorf("the worst replays were not saved: %w", err)
		}
	}
	worst := []setback{}
	for i, pair := range run.Worst() {
		bout := run.plan.Bout(pair.NewBout)
		s := setback{
			Opponent: run.against[bout.Opponent].Name, Seed: bout.Seed, Seat: bout.Seat,
			Old: pair.Old, New: pair.New,
		}
		if folder != "" {
			s.OldReplay = filepath.Join(folder, worstReplayName(i, "old"))
			s.NewReplay = filepath.Join(folder, worstReplayName(i, "new"))
		}
		worst = append(worst, s)
	}
	return worst, nil
}

// recordWorst plays the worst pairs again, this time recording them. It returns the folder that they went to.
func (run comparing) recordWorst(ctx context.Context, runner *local.Runner, cores int, folder string) (string, error) {
	batch, err := local.NewReplayBatch(folder)
	if err != nil {
		return "", err
	}
	fixtures := map[int]series.Fixture{}
	for i, pair := range run.Worst() {
		for version, number := range map[string]int{"old": pair.OldBout, "new": pair.NewBout} {
			f := run.fixtureOf(number)
			f.Replay = batch.Path(worstReplayName(i, version))
			fixtures[number] = f
		}
	}
	playErr := series.Play(ctx, runner, cores, maps.All(fixtures), func(int, frame.Result) error { return nil })
	folder, err = batch.Publish()
	return folder, errors.Join(playErr, err)
}

func worstReplayName(index int, version string) string {
	return fmt.Sprint(index+1, "-", version, replay.Extension)
}

// checkFolder finds out before the battles that a flag names a file where a folder is wanted.
func checkFolder(flag, path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return fmt.Errorf("%s takes a folder, and %s is a file", flag, terminal.Printable(path))
	}
	return nil
}
