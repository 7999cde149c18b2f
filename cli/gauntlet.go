package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/league"
)

type gauntletCommand struct {
	Bot string `arg:"" help:"The bot to measure: a source file, folder, archive, jar, .wasm or sample/NAME."`

	opponentFlags `embed:""`
	onServerFlags `embed:""`
	Battles       int    `default:"10" placeholder:"N" help:"The battles against each opponent (default 10)."`
	Seed          *int64 `placeholder:"N" help:"Decides every battle's seed (default 1)."`
	seriesFlags   `embed:""`
	paramFlag     `embed:""`
	trustFlag     `embed:""`

	Replays        string `default:"worst-replays" placeholder:"DIR" help:"Where to save the worst losses (default worst-replays). An empty name saves none."`
	replayLogsFlag `embed:""`
	JSON           bool `help:"Print the figures as JSON, with APS from 0 to 100."`
}

func (*gauntletCommand) Help() string {
	return `APS is the bot's mean percentage of the score, with each opponent weighing the same. ` +
		`After Ctrl-C, the same command carries on where it stopped.

Examples:

  gunheat gauntlet sample/tracker --against sample/walls --against sample/spinner
  gunheat gauntlet sample/tracker --pool class --battles 4`
}

// Validate catches wrong usage.
func (cmd *gauntletCommand) Validate() error {
	if len(cmd.Param) > 0 && cmd.onServer() {
		return errors.New("--param is for battles on this machine: on a server, a bot has its fallbacks")
	}
	return cmd.requireOpponents(cmd.opponentFlags)
}

// gauntletRun is a gauntlet under way on this machine.
type gauntletRun struct {
	*league.Gauntlet
	lineup
	plan    league.GauntletPlan
	session *series.Session
	watch   *paramWatch
}

func (cmd *gauntletCommand) Run(ctx context.Context, c console) error {
	r, err := cmd.duel(cmp.Or(cmd.Seed, new(usualSeed)))
	params, paramsErr := cmd.params()
	err = errors.Join(err, paramsErr, league.CheckPairingBattles(cmd.Battles), checkFolder("--replays", cmd.Replays))
	if err != nil {
		return err
	}
	own := local.OwnBots{cmd.Bot}
	session, closeSession, err := cmd.openSession(r, cmd.seriesFlags, own, cmd.Trust, c.err)
	if err != nil {
		return err
	}
	defer closeSession()
	bots, err := cmd.lineUp(ctx, session, own, cmd.opponentFlags, cmd.replayLogsFlag, c.err)
	if err != nil {
		return err
	}
	plan := league.GauntletPlan{Seed: r.Seed, Opponents: len(bots.opponents), Battles: cmd.Battles, Rounds: r.Rounds}
	if err := plan.Validate(); err != nil {
		return err
	}
	run := gauntletRun{Gauntlet: league.NewGauntlet(plan), lineup: bots, plan: plan, session: session}
	run.own[0].Params = params
	run.watch = &paramWatch{bot: run.own[0].Label, given: params, battles: plan.Total()}

	name := journalName("gauntlet", own, cmd.Against, cmd.Pool, cmd.Ladder)
	if err := session.Resume(name, fmt.Sprint(busRelease, params), bots.all(), c.err); err != nil {
		return err
	}
	defer session.Close()
	if err := run.play(ctx, c.err); err != nil {
		return run.watch.explain(session, err)
	}
	// The figures come out even if the replays cannot be saved.
	losses, err := run.saveWorst(ctx, cmd.Replays)
	if err == nil {
		session.Discard()
	}
	return errors.Join(run.report(losses).print(c.out, cmd.JSON), err)
}

func (run gauntletRun) matchOf(number int) series.Match {
	bout := run.plan.Bout(number)
	return series.Match{Seed: bout.Seed, Sides: league.Seated(bout, run.own[0], run.opponents[bout.Opponent])}
}

func (run gauntletRun) matches(yield func(int, series.Match) bool) {
	for number := range run.plan.Total() {
		if !yield(number, run.matchOf(number)) {
			return
		}
	}
}

func (run gauntletRun) play(ctx context.Context, notes io.Writer) error {
	progress := terminal.StartProgress(notes)
	defer progress.Stop()
	done := 0
	return series.PlayDuels(ctx, run.session, run.matches, func(number int, duel league.Duel) error {
		run.Add(number, duel)
		done++
		run.session.ShowProgress(progress, done, run.plan.Total(), ", APS "+apsPoints(run.Performance().APS))
		return run.watch.add(number, duel[run.plan.Bout(number).Seat])
	})
}

// saveWorst describes the worst losses, and saves their replays if it is given a folder.
func (run gauntletRun) saveWorst(ctx context.Context, folder string) ([]gauntletLoss, error) {
	losses := []gauntletLoss{}
	matches := map[string]series.Match{}
	for i, loss := range run.WorstLosses() {
		bout := run.plan.Bout(loss.Number)
		opponent := run.opponents[bout.Opponent].Label
		aps := 100 * loss.Share
		losses = append(losses, gauntletLoss{Opponent: opponent, Seed: bout.Seed, Seat: bout.Seat, APS: aps})
		matches[lossReplayName(i)] = run.matchOf(loss.Number)
	}
	if folder == "" || len(losses) == 0 {
		return losses, nil
	}
	folder, err := run.session.SaveReplays(ctx, folder, matches)
	if err != nil {
		return losses, fmt.Errorf("the worst replays were not saved: %w", err)
	}
	for i := range losses {
		losses[i].Replay = filepath.Join(folder, lossReplayName(i))
	}
	return losses, nil
}

func lossReplayName(index int) string { return fmt.Sprint("loss-", index+1, replay.Extension) }
