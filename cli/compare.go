package cli

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/league"
)

type compareCommand struct {
	Old string `arg:"" help:"The version to beat: a source file, folder, zip, jar, .wasm or sample/NAME."`
	New string `arg:"" help:"The version that may be better."`

	opponentFlags `embed:""`
	onServerFlags `embed:""`
	Seed          *int64 `placeholder:"N" help:"Decides every battle's seed (default: one made from the bots, which is printed)."`
	MaxBattles    *int   `placeholder:"N" help:"Stop undecided rather than play more than this (default 2000, or 32 for each opponent if that is more)."`
	seriesFlags   `embed:""`
	trustFlag     `embed:""`

	Replays        string `default:"worst-replays" placeholder:"DIR" help:"Where to save the battles in which NEW did worst (default worst-replays). An empty name saves none."`
	replayLogsFlag `embed:""`
	JSON           bool `help:"Print the verdict as JSON, with shares from 0 to 1."`
}

func (*compareCommand) Help() string {
	return `Both versions meet each opponent on the same seeds, from both starts, until the difference between their ` +
		`shares of the score is clear. After Ctrl-C, the same command carries on where it stopped.

Examples:

  gunheat compare sample/duck sample/tracker --against sample/walls
  gunheat compare sample/duck sample/walls --against sample/spinner --against sample/rammer --max-battles 16
  gunheat compare sample/duck sample/walls --pool class --max-battles 16`
}

// Validate catches wrong usage.
func (cmd *compareCommand) Validate() error { return cmd.requireOpponents(cmd.opponentFlags) }

// comparing is a comparison under way on this machine.
type comparing struct {
	*league.Comparison
	// lineup has OLD and then NEW as its own bots.
	lineup
	plan    league.Plan
	session *series.Session
}

func (cmd *compareCommand) Run(ctx context.Context, c console) error {
	r, err := cmd.duel(cmd.Seed)
	if err = errors.Join(err, checkFolder("--replays", cmd.Replays)); err != nil {
		return err
	}
	own := local.OwnBots{cmd.Old, cmd.New}
	session, closeSession, err := cmd.openSession(r, cmd.seriesFlags, own, cmd.Trust, c.err)
	if err != nil {
		return err
	}
	defer closeSession()
	bots, err := cmd.lineUp(ctx, session, own, cmd.opponentFlags, cmd.replayLogsFlag, c.err)
	if err != nil {
		return err
	}
	// A bot can read its own name, so both versions have the same one.
	bots.own[0].Name = bots.own[1].Name
	if cmd.Seed == nil {
		session.Recipe.Seed = seedFrom(bots.all())
	}
	plan := league.Plan{Seed: session.Recipe.Seed, Opponents: len(bots.opponents)}
	plan.MaxBattles = *cmp.Or(cmd.MaxBattles, new(league.BudgetFor(plan.Opponents)))
	if err := plan.Validate(); err != nil {
		return err
	}
	run := comparing{Comparison: league.Compare(plan), lineup: bots, plan: plan, session: session}

	// The limit on battles is not among the journal's settings, so a run with a larger one resumes a smaller one.
	name := journalName("compare", own, cmd.Against, cmd.Pool, cmd.Ladder)
	if err := session.Resume(name, busRelease, bots.all(), c.err); err != nil {
		return err
	}
	defer session.Close()
	if err := run.play(ctx, c.err); err != nil {
		return session.Unfinished(err)
	}
	// The verdict comes out even if the replays cannot be saved.
	worst, err := run.saveWorst(ctx, cmd.Replays)
	if err == nil && run.Report().Stop != league.Budget {
		session.Discard()
	}
	return errors.Join(cmd.report(run, worst).print(c.out, cmd.JSON), err)
}

// seedFrom makes a seed from every bot's name and module.
func seedFrom(bots []series.Contestant) int64 {
	sum := sha256.New()
	for _, bot := range bots {
		fmt.Fprintf(sum, "%q %x\n", bot.Name, bot.Hash)
	}
	return int64(binary.LittleEndian.Uint32(sum.Sum(nil)))
}

func (run comparing) matchOf(number int) series.Match {
	bout := run.plan.Bout(number)
	version := run.own[0]
	if bout.New {
		version = run.own[1]
	}
	return series.Match{Seed: bout.Seed, Sides: league.Seated(bout, version, run.opponents[bout.Opponent])}
}

func (run comparing) play(ctx context.Context, notes io.Writer) error {
	progress := terminal.StartProgress(notes)
	defer progress.Stop()
	matches := func(yield func(int, series.Match) bool) {
		for number := range run.plan.Battles() {
			if !yield(number, run.matchOf(number)) {
				return
			}
		}
	}
	return series.PlayDuels(ctx, run.session, matches, func(number int, duel league.Duel) error {
		run.Add(number, duel.Share(run.plan.Bout(number).Seat))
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
func (run comparing) saveWorst(ctx context.Context, folder string) ([]setback, error) {
	if folder != "" {
		matches := map[string]series.Match{}
		for i, pair := range run.Worst() {
			matches[worstReplayName(i, "old")] = run.matchOf(pair.OldBout)
			matches[worstReplayName(i, "new")] = run.matchOf(pair.NewBout)
		}
		var err error
		folder, err = run.session.SaveReplays(ctx, folder, matches)
		if err != nil {
			return []setback{}, fmt.Errorf("the worst replays were not saved: %w", err)
		}
	}
	worst := []setback{}
	for i, pair := range run.Worst() {
		bout := run.plan.Bout(pair.NewBout)
		s := setback{
			Opponent: run.opponents[bout.Opponent].Label, Seed: bout.Seed, Seat: bout.Seat,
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
