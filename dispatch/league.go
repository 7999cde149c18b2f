package dispatch

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

const (
	// leagueInterval is how soon a gateway notices a new version, or work that another gateway has left.
	leagueInterval = 2 * time.Second
	// houseInterval is how soon a gateway notices a change to the house bots that another gateway has left.
	houseInterval = time.Minute
	// leagueRest lets a burst of results be counted in one step.
	leagueRest = 25 * time.Millisecond
)

// Ladders are a Dispatcher's settings for them. The zero value turns them off.
type Ladders struct {
	// Season is league.Season for this release.
	Season int64
	// Margin is how closely, in points, an entry's APS must be known before it is settled.
	Margin float64
}

// Ladders returns the settings, and whether this gateway runs the ladders.
func (d *Dispatcher) Ladders() (settings Ladders, on bool) {
	return d.config.Ladders, d.config.Ladders.Season != 0
}

func (d *Dispatcher) startLeagues() {
	d.every(leagueInterval, "update the ladders' entries", d.SyncLadders)
	d.every(leagueInterval, "update the house bots' entries", func(ctx context.Context) error {
		err := d.SyncHouse(ctx)
		if err == nil {
			select {
			case <-d.houseBuilt:
			case <-time.After(houseInterval):
			case <-ctx.Done():
			}
		}
		return err
	})
	d.every(leagueInterval, "remind entrants who have no bot", d.store.RemindEntrants)
	d.every(leagueInterval, "try the tournaments' bots", d.tryEnteredVersions)
	d.every(leagueRest, "advance the ladders, comparisons and tournaments", func(ctx context.Context) error {
		select {
		case <-d.leaguesDue:
			return d.advanceLeagues(ctx)
		case <-ctx.Done():
			return nil
		}
	})
}

func (d *Dispatcher) tryEnteredVersions(ctx context.Context) error {
	added, err := d.store.TryEnteredVersions(ctx)
	if err != nil || !added {
		return err
	}
	return d.unblock(ctx)
}

// WakeLeagues asks for the ladders, comparisons and tournaments to be advanced soon. Without it, a change waits
// for up to leagueInterval.
func (d *Dispatcher) WakeLeagues() { wake(d.leaguesDue) }

// wake makes a channel with room for one value ready, unless it already is.
func wake(due chan struct{}) {
	select {
	case due <- struct{}{}:
	default:
	}
}

// SyncLadders brings the ladders' entries up to date with their entrants and those bots' versions.
func (d *Dispatcher) SyncLadders(ctx context.Context) error {
	defer d.WakeLeagues()
	settings, on := d.Ladders()
	if on {
		return d.store.SyncLadders(ctx, settings.Season)
	}
	return nil
}

// SyncHouse is SyncLadders for the house bots. Call it after a change to one of them, or to a ladder.
func (d *Dispatcher) SyncHouse(ctx context.Context) error {
	defer d.WakeLeagues()
	settings, on := d.Ladders()
	if on {
		return d.store.SyncHouse(ctx, settings.Season)
	}
	return nil
}

// advanceLeagues takes a step in each ladder, comparison and tournament. It keeps only a few battles of each under
// way, because which ones come next depends on the results.
func (d *Dispatcher) advanceLeagues(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	slots := 0
	for _, worker := range d.Workers() {
		slots += worker.Slots
	}
	comparisonWindow := 2*slots + 4
	tournamentWindow := 8*slots + 48
	ladderAllowance := (slots + 1) / 2
	return errors.Join(
		d.advanceEach(ctx, d.store.RunningComparisons, d.store.AdvanceComparison, comparisonWindow),
		d.advanceEach(ctx, d.store.TournamentsUnderWay, d.store.AdvanceTournament, tournamentWindow),
		d.planLadders(ctx, ladderAllowance),
	)
}

func (d *Dispatcher) advanceEach(
	ctx context.Context,
	list func(context.Context) ([]string, error),
	advance func(context.Context, string, int) (store.Advance, error),
	window int,
) error {
	ids, failures := list(ctx)
	for _, id := range ids {
		step, err := advance(ctx, id, window)
		if err == nil {
			err = d.followAdvance(ctx, step)
		}
		// One that has just ended or gone is no failure, and one that fails must not hold up the rest.
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", id, err))
		}
	}
	return failures
}

// StopComparison cancels a running comparison and its unfinished battles. It keeps what it has found.
func (d *Dispatcher) StopComparison(ctx context.Context, c store.Comparison) error {
	step, err := d.store.StopComparison(ctx, c)
	if err != nil {
		return err
	}
	return d.followAdvance(ctx, step)
}

// followAdvance does what a step of a comparison or a tournament has left to do.
func (d *Dispatcher) followAdvance(ctx context.Context, step store.Advance) error {
	for _, id := range step.Surplus {
		err := d.Cancel(ctx, store.Battle{ID: id, OwnerID: step.OwnerID})
		if err != nil && !errors.Is(err, ErrEnded) {
			return err
		}
	}
	if step.Added {
		return d.unblock(ctx)
	}
	return nil
}

func (d *Dispatcher) planLadders(ctx context.Context, battles int) error {
	settings, on := d.Ladders()
	if !on || battles == 0 || d.Capacity().NearlyFull() {
		return nil
	}
	if !d.bus.Connected() {
		return bus.ErrUnavailable
	}
	plan := store.LadderPlan{Season: settings.Season, Margin: settings.Margin, Battles: battles}
	added, err := d.store.PlanLadders(ctx, plan)
	if err != nil || !added {
		return err
	}
	return errors.Join(
		d.offer(ctx, store.UserQueue{Lane: job.Batch, OwnerID: store.HouseUser}),
		d.offer(ctx, store.UserQueue{Lane: job.Batch, OwnerID: store.SampleUser}),
	)
}
