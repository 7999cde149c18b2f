package dispatch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

const (
	// noCapacityDelay is how soon a battle that did not fit is offered again, perhaps to another worker.
	noCapacityDelay = 250 * time.Millisecond
	// If a paced battle has run for steadyRun, it is not what killed its earlier workers: a successor replays it
	// at full speed, and would have died at once too. So the count of deaths starts again.
	steadyRun = time.Minute
	// maxAttemptsToForgive limits that, because a battle may be so long that replaying it takes a minute.
	maxAttemptsToForgive = 20
)

var gone = job.Claim{Verdict: job.Gone}

// claim decides whether a worker may have a job that was delivered to it.
func (d *Dispatcher) claim(ctx context.Context, request job.ClaimRequest) (job.Claim, error) {
	if request.LeaseID == "" || request.Worker == "" {
		return job.Claim{}, errors.New("a claim needs a worker and a ticket")
	}
	last, err := d.store.Attempt(ctx, request.Job)
	if errors.Is(err, store.ErrNotFound) {
		return gone, nil
	}
	if err != nil {
		return job.Claim{}, err
	}
	granted, err := d.describe(ctx, last)
	if err != nil {
		return job.Claim{}, err
	}
	if last.Lease.LeaseID == request.LeaseID {
		// The worker missed our answer, and asks again.
		granted.Suspect = d.suspect(last.Deaths)
		return granted, nil
	}

	deaths, held, err := d.countDeaths(ctx, request.Worker, last, granted.Battle)
	switch {
	case err != nil || held:
		return job.Claim{Verdict: job.Later, Delay: d.config.Streams.AckWait / 2}, err
	case deaths >= d.config.MaxDeaths:
		return d.refuse(ctx, last, fmt.Sprintf("%d workers died while working on it, so it was given up", deaths))
	}
	if granted.Battle != nil {
		oversize, err := d.overSeatCap(ctx, granted)
		if err != nil {
			return job.Claim{}, err
		}
		problem := cmp.Or(oversize, d.cannotPlay(granted, request.Load))
		if problem != "" {
			return d.refuse(ctx, last, problem)
		}
	}
	fits, err := d.hasCapacity(ctx, request.Load, granted.Needs)
	if err != nil || !fits {
		return job.Claim{Verdict: job.Later, Delay: noCapacityDelay}, err
	}
	won, err := d.store.Claim(ctx, request.Lease, last.Lease.LeaseID, deaths)
	if err != nil || !won {
		return job.Claim{Verdict: job.Later, Delay: noCapacityDelay}, err
	}
	d.claimed(request.Lease, last)
	if deaths > last.Deaths {
		d.pardonIfAlive(last.Lease)
	}
	if granted.Battle != nil && granted.Battle.Room != nil {
		d.bus.Notify(RoomTopic(granted.Battle.Room.ID))
	}
	granted.Suspect = d.suspect(deaths)
	return granted, nil
}

// cannotPlay says why no worker will ever play a battle, or returns "".
func (d *Dispatcher) cannotPlay(claim job.Claim, load job.Load) string {
	if lacksModule(claim.Battle) {
		return "one of its bots has been deleted"
	}
	largest := job.LargestBattle(max(load.MemoryBudget, d.fleet.largestBudget()))
	if claim.Needs.Memory > largest && d.fleet.complete() {
		const format = "the battle may need %d MiB of memory, and one battle may have %d MiB, " +
			"which is three quarters of the largest worker's --memory: seat fewer bots"
		return fmt.Sprintf(format, claim.Needs.Memory>>20, largest>>20)
	}
	return ""
}

// overSeatCap says why a contest's battle is too large, or returns "". No request checks those of tournaments and
// comparisons, whose teams get their seats only as each battle is scheduled.
func (d *Dispatcher) overSeatCap(ctx context.Context, claim job.Claim) (string, error) {
	seats := len(claim.Battle.Recipe.Seats)
	if d.config.MaxSeats == 0 || seats <= d.config.MaxSeats {
		return "", nil
	}
	b, err := d.store.Battle(ctx, claim.Needs.ID)
	if err != nil || b.Kind != store.KindContest || b.State != store.Queued {
		return "", err
	}
	return fmt.Sprintf("this server allows at most %d tanks in a battle, not %d", d.config.MaxSeats, seats), nil
}

func lacksModule(battle *job.Battle) bool {
	for seat, hash := range battle.Modules {
		if hash == "" && !battle.Recipe.Seats[seat].Driver {
			return true
		}
	}
	return false
}

// suspect reports whether one more death would fail a job. The worker then runs the job in a process of its own.
func (d *Dispatcher) suspect(deaths int) bool { return deaths > 0 && deaths == d.config.MaxDeaths-1 }

// countDeaths returns how many workers have died with a job, after asking whether its last worker is alive. held
// means that this worker still has the job. A second delivery does not prove a death, because NATS also redelivers
// jobs after it has been down or has lost its data.
func (d *Dispatcher) countDeaths(
	ctx context.Context,
	claimant string,
	last store.Attempt,
	battle *job.Battle,
) (deaths int, held bool, err error) {
	if last.Lease.LeaseID == "" {
		return last.Deaths, false, nil
	}
	alive, held, err := d.bus.Holds(ctx, last.Lease)
	if err != nil || alive {
		return last.Deaths, held, err
	}
	if claimant == last.Lease.Worker {
		// It is alive, since it is asking. It was only slow to answer.
		return last.Deaths, true, nil
	}
	ranSteadily := battle != nil && battle.Pace > 0 && last.Age > steadyRun
	if ranSteadily && last.Number < maxAttemptsToForgive {
		return 1, false, nil
	}
	return last.Deaths + 1, false, nil
}

// hasCapacity reports whether a worker should take a job now.
func (d *Dispatcher) hasCapacity(ctx context.Context, load job.Load, needs job.Running) (bool, error) {
	_, fits := load.Admit(needs)
	if !fits || needs.Lane != job.Live || needs.Resumed || d.config.MaxRunning == 0 {
		return fits, nil
	}
	playing, err := d.store.Playing(ctx, store.UserQueue{Lane: job.Live, OwnerID: needs.Owner}, needs.ID)
	return playing < d.config.MaxRunning, err
}

// refuse fails a job that no worker should have.
func (d *Dispatcher) refuse(ctx context.Context, last store.Attempt, reason string) (job.Claim, error) {
	ended, err := d.finish(ctx, job.FinishRequest{Lease: last.Lease, Outcome: job.Outcome{Failure: reason}})
	if err != nil || !ended {
		return job.Claim{Verdict: job.Later, Delay: noCapacityDelay}, err
	}
	return gone, nil
}

// claimed does what follows a claim: it stops the previous worker, wakes the spectators, and offers the owner's
// next job. The last happens in the background, so that the worker does not wait for it.
func (d *Dispatcher) claimed(lease job.Lease, last store.Attempt) {
	if last.Lease.LeaseID != "" {
		d.log.Warn("moved to another worker", lease.Attr(),
			"owner", last.OwnerID, "from", last.Lease.Worker, "to", lease.Worker)
		d.metrics.failovers.Inc()
		d.bus.Drop(last.Lease)
	}
	if !lease.Lane.Builds() {
		d.bus.Announce(lease.ID)
	}
	d.background.Go(func() {
		d.followUp(func(ctx context.Context) error {
			return d.offer(ctx, store.UserQueue{Lane: lease.Lane, OwnerID: last.OwnerID})
		})
	})
}

// describe gathers what a worker needs for a job.
func (d *Dispatcher) describe(ctx context.Context, attempt store.Attempt) (job.Claim, error) {
	j := attempt.Lease.Job
	claim := job.Claim{Verdict: job.Granted}
	// The server's own users have no address, and each counts as one.
	claim.Needs = job.Running{Job: j, Owner: attempt.OwnerID, Network: cmp.Or(attempt.Network, attempt.OwnerID)}
	if j.Lane.Builds() {
		v, err := d.store.Version(ctx, j.ID)
		claim.Build = &job.Build{FileName: v.FileName, Source: v.SourceHash}
		claim.Needs.Memory = j.Lane.BuildMemory()
		return claim, err
	}
	b, err := d.store.BattleToPlay(ctx, j.ID)
	claim.Battle = &job.Battle{Recipe: b.Recipe, Record: j.Lane == job.Live || b.Record, Room: b.Room}
	for _, seat := range b.Seats {
		claim.Battle.Modules = append(claim.Battle.Modules, seat.ModuleHash)
		claim.Needs.Memory += seat.Memory
	}
	claim.Needs.Resumed = b.State == store.Running
	claim.Battle.LiftBudget = b.State == store.Done && !b.MetLimits()
	// A battle that is played again shows nothing until its hash has been checked.
	if j.Lane == job.Live && b.State != store.Done {
		claim.Battle.Frames = true
		claim.Battle.Pace = b.Pace
		if !b.StartedAt.IsZero() {
			claim.Battle.Elapsed = d.store.Now().Sub(b.StartedAt)
		}
	}
	return claim, err
}

func (d *Dispatcher) check(ctx context.Context, lease job.Lease) (bool, error) {
	last, err := d.store.Attempt(ctx, lease.Job)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return last.Lease.LeaseID == lease.LeaseID, err
}

func (d *Dispatcher) release(ctx context.Context, request job.ReleaseRequest) (bool, error) {
	released, err := d.store.Release(ctx, request)
	if released {
		// If NATS has lost its data, the worker has no delivery that it could hand back. So publish the job again.
		d.followUp(func(ctx context.Context) error { return d.bus.Offer(ctx, request.Job) })
	}
	return released, err
}

func (d *Dispatcher) answerWorkers() error {
	return errors.Join(
		bus.Hello.Answer(d.desk, func(context.Context, struct{}) (struct{}, error) { return struct{}{}, nil }),
		bus.Claim.Answer(d.desk, d.claim),
		bus.Check.Answer(d.desk, d.check),
		bus.Release.Answer(d.desk, d.release),
		bus.Paused.Answer(d.desk, d.paused),
		bus.Finish.Answer(d.desk, d.finish),
		bus.Get.Answer(
			d.desk,
			func(ctx context.Context, p job.Piece) (job.Piece, error) { return d.store.Piece(ctx, p.Hash, p.Index) },
		),
		bus.Put.Answer(
			d.desk,
			func(ctx context.Context, p job.Piece) (struct{}, error) { return struct{}{}, d.store.PutPiece(ctx, p) },
		),
	)
}
