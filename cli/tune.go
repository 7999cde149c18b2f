package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/cli/local"
	"github.com/gunheat/gunheat/cli/series"
	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/league"
)

type tuneCommand struct {
	Bot string `arg:"" help:"The bot to tune: a source file, folder, archive, jar or .wasm."`

	Param         []paramRange `required:"" sep:"none" placeholder:"NAME=LOW..HIGH" help:"A number that the bot reads with param(name, fallback), and where to look for its best value. Repeat it for more."`
	opponentFlags `embed:""`
	MaxBattles    *int   `placeholder:"N" help:"The battles to play in all (default 1000, or 10 for each opponent if that is more)."`
	Seed          *int64 `placeholder:"N" help:"Decides the search and every battle (default 1)."`
	seriesFlags   `embed:""`
	trustFlag     `embed:""`

	JSON bool `help:"Print the best values as JSON, with APS from 0 to 100."`
}

func (*tuneCommand) Help() string {
	return `It searches for the values that give the best APS, and then measures them on seeds that the search did ` +
		`not use. After Ctrl-C, the same command carries on where it stopped.

Examples:

  gunheat tune sniper.js --param power=0.1..3 --against sample/walls --max-battles 20`
}

// Validate catches wrong usage.
func (cmd *tuneCommand) Validate() error { return cmd.require() }

type paramRange league.Range

func (r *paramRange) UnmarshalText(text []byte) error {
	name, ends, _ := strings.Cut(string(text), "=")
	low, high, _ := strings.Cut(ends, "..")
	var lowErr, highErr error
	r.Name = strings.TrimSpace(name)
	r.Low, lowErr = strconv.ParseFloat(strings.TrimSpace(low), 64)
	r.High, highErr = strconv.ParseFloat(strings.TrimSpace(high), 64)
	if lowErr != nil || highErr != nil {
		return fmt.Errorf("expected a name and a range, such as power=0.1..3, not %q", text)
	}
	return nil
}

func (cmd *tuneCommand) ranges() ([]league.Range, error) {
	var ranges []league.Range
	var lows paramFlag
	for _, r := range cmd.Param {
		ranges = append(ranges, league.Range(r))
		lows.Param = append(lows.Param, paramValue{r.Name, r.Low})
	}
	if _, err := lows.params(); err != nil {
		return nil, err
	}
	for _, r := range ranges {
		if err := r.Validate(); err != nil {
			return nil, err
		}
	}
	return ranges, nil
}

// tuneRun is a search under way on this machine.
type tuneRun struct {
	lineup
	plan     league.TunePlan
	session  *series.Session
	progress *terminal.Progress
	watch    paramWatch
	// done counts the battles so far.
	done int
}

func (cmd *tuneCommand) Run(ctx context.Context, c console) error {
	r, recipeErr := cmd.duel(cmp.Or(cmd.Seed, new(usualSeed)))
	ranges, err := cmd.ranges()
	if err = errors.Join(recipeErr, err); err != nil {
		return err
	}
	session, closeSession, err := openSession(r, cmd.cores(), local.OwnBots{cmd.Bot}, cmd.Trust, c.err)
	if err != nil {
		return err
	}
	defer closeSession()
	bots, err := cmd.build(ctx, session, replayLogsFlag{}, c.err)
	if err != nil {
		return err
	}
	plan := league.TunePlan{Seed: r.Seed, Ranges: ranges, Opponents: len(bots.opponents), Rounds: r.Rounds}
	plan.MaxBattles = *cmp.Or(cmd.MaxBattles, new(league.TuneBudgetFor(plan.Opponents)))
	if err := plan.Validate(); err != nil {
		return err
	}

	// Each generation follows from all the battles before it, so any change makes another search.
	settings := fmt.Sprintf("%s %+v %d", busRelease, plan, seedFrom(bots.all()))
	name := journalName("tune", []string{cmd.Bot}, cmd.Against, cmd.Pool)
	if err := session.Resume(name, settings, bots.all(), c.err); err != nil {
		return err
	}
	defer session.Close()
	run := tuneRun{lineup: bots, plan: plan, session: session, progress: terminal.StartProgress(c.err)}
	report, err := run.tune(ctx)
	run.progress.Stop()
	if err != nil {
		return run.watch.explain(session, err)
	}
	session.Discard()
	return report.print(c.out, cmd.JSON)
}

func (run *tuneRun) tune(ctx context.Context) (tuneReport, error) {
	search := league.NewSearch(run.plan)
	run.watch = paramWatch{bot: run.own[0].Label, given: search.Best(), battles: len(search.Candidates())}
	for !search.Done() {
		if err := run.playGeneration(ctx, search); err != nil {
			return tuneReport{}, err
		}
	}
	best := search.Best()
	measured, err := run.measure(ctx, best)
	return run.report(best, measured), err
}

func (run *tuneRun) matchOf(bout league.Bout, params map[string]float64) series.Match {
	bot := run.own[0]
	bot.Params = params
	return series.Match{Seed: bout.Seed, Sides: league.Seated(bout, bot, run.opponents[bout.Opponent])}
}

func (run *tuneRun) playGeneration(ctx context.Context, search *league.Search) error {
	candidates := search.Candidates()
	matches := func(yield func(int, series.Match) bool) {
		for i, candidate := range candidates {
			if !yield(i, run.matchOf(candidate.Bout, candidate.Params)) {
				return
			}
		}
	}
	news := ", " + run.describe(search.Best())
	earlier := run.done
	shares := make([]float64, len(candidates))
	err := series.PlayDuels(ctx, run.session, matches, func(i int, duel league.Duel) error {
		shares[i] = duel.Share(candidates[i].Seat)
		run.count(news)
		return run.watch.add(earlier+i, duel[candidates[i].Seat])
	})
	search.Learn(candidates, shares)
	return err
}

func (run *tuneRun) measure(ctx context.Context, best map[string]float64) (*league.Gauntlet, error) {
	plan := run.plan.Measurement()
	matches := func(yield func(int, series.Match) bool) {
		for number := range plan.Total() {
			if !yield(number, run.matchOf(plan.Bout(number), best)) {
				return
			}
		}
	}
	measured := league.NewGauntlet(plan)
	err := series.PlayDuels(ctx, run.session, matches, func(number int, duel league.Duel) error {
		measured.Add(number, duel)
		run.count(", measuring the best")
		return nil
	})
	return measured, err
}

func (run *tuneRun) count(news string) {
	run.done++
	run.session.ShowProgress(run.progress, run.done, run.plan.Total(), news)
}

// describe gives as many of the values as fit on the line of progress.
func (run *tuneRun) describe(params map[string]float64) string {
	var values []string
	for _, r := range run.plan.Ranges {
		values = append(values, r.Name+"="+paramText(params[r.Name]))
	}
	return fmt.Sprintf("%.36s", strings.Join(values, " "))
}

func paramText(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
