package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/sandbox/module"
)

// ticksBetweenLooks is how far an unrecorded battle plays before it is asked whether it has met its limits.
const ticksBetweenLooks = 100

// toTheEnd stands for a number of ticks, and means all that a battle has.
const toTheEnd = -1

// errTooLong stops a paced battle that has played for its whole life.
var errTooLong = errors.New("the battle has lasted too long")

// errNeedsReplay stops a battle that is not being recorded, and turns out to need a replay.
var errNeedsReplay = errors.New("the battle has met its limits")

// match is a battle that this worker is playing. It has only what playing needs of the attempt and the worker.
type match struct {
	bus   *bus.Conn
	lease job.Lease
	log   *slog.Logger

	battle *battle.Battle
	// played counts ticks, and so is the seq of the next frame.
	played int
	over   bool
	// beforeTick gives the battle its live inputs.
	beforeTick func()
	messages   ownerMessages
	// frame is reused for each one that is published.
	frame frame.Frame

	// stored is the state after the last chunk that NATS is known to have.
	stored  checkpoint
	catchUp catchUp
	// These are the attempt's.
	publishing, playingOn *atomic.Bool
	lost                  *lostFrames

	// payer has the battle's turn at the slots, and its CPU time.
	*payer
	// maxTicks is how many ticks a paced battle plays in its whole life. It holds whichever workers have played them.
	maxTicks int
	// workerTicks counts the ticks of all the worker's battles.
	workerTicks *atomic.Int64
}

// play plays a battle. Recording slows one down, and most can be played again for their replay instead.
// One in which a bot ran short of fuel or memory might not go the same way, so it starts over with a recorder.
func (a *attempt) play(order *job.Battle) (*job.Played, error) {
	ctx, cancel := context.WithTimeout(a.ctx, a.worker.BattleLife)
	defer cancel()
	played, err := a.playOnce(ctx, order)
	for a.mayStartOver(err) {
		played, err = a.playOnce(ctx, order)
	}
	if errors.Is(err, errNeedsReplay) {
		recorded := *order
		recorded.Record = true
		played, err = a.playOnce(ctx, &recorded)
	}
	if errors.Is(err, errTooLong) || err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		const format = "the battle reached this server's limit of %v from its start to its end: " +
			"ask for fewer rounds or a faster pace"
		return nil, failure(fmt.Sprintf(format, a.worker.BattleLife))
	}
	return played, err
}

func (a *attempt) playOnce(ctx context.Context, order *job.Battle) (*job.Played, error) {
	m := a.newMatch(ctx, order)
	if order.Frames && a.entry.Resumed {
		if err := m.showCatchUp(); err != nil {
			return nil, err
		}
		defer m.catchUp.hide()
	}
	modules, err := a.worker.getModules(ctx, order.Modules)
	if err != nil {
		return nil, err
	}
	for seat := range modules {
		modules[seat] = module.Member(modules[seat], order.Recipe.Seats[seat].Member)
	}
	defer m.turn.release()
	if a.lease.Lane == job.Batch {
		if err := m.turn.acquire(ctx); err != nil {
			return nil, err
		}
	}
	options := battle.Options{
		Record:       order.Record,
		LiftBudget:   order.LiftBudget,
		ProfiledSeat: order.Recipe.ProfiledSeat,
	}
	m.begin()
	m.battle, err = a.worker.Runner.Start(costs.With(ctx, m.payer), order.Recipe, modules, options)
	if err == nil {
		defer m.battle.Close()
	}
	if stopped := m.end(); stopped != nil {
		return nil, m.explain(stopped)
	}
	if err != nil {
		return nil, errors.Join(failure("the battle could not start: "+err.Error()), err)
	}
	if err := m.playToEnd(order); err != nil {
		return nil, m.explain(err)
	}
	if err := m.postToOwners(); err != nil {
		return nil, err
	}
	played := &job.Played{Result: m.battle.Result(), MetLimits: m.battle.MetLimits()}
	if order.Record {
		played.Replay, played.Private, err = m.putReplay(order.Recipe.ProfiledSeat)
		if err != nil {
			return nil, err
		}
	}
	return played, nil
}

// explain puts the end of a battle's CPU time into words for its owner, and leaves any other error as it is.
func (m *match) explain(err error) error {
	if !errors.Is(err, errOutOfCPU) {
		return err
	}
	const format = "the battle reached this server's limit of %v of CPU time %s"
	if m.battle == nil {
		return failure(fmt.Sprintf(format, m.cpuLimit, "while its bots were loading"))
	}
	when := fmt.Sprintf("in round %d: ask for fewer rounds or less fuel", max(m.battle.Round()+1, 1))
	return overrun{m.battle.Hungriest(), failure(fmt.Sprintf(format, m.cpuLimit, when))}
}

func (a *attempt) newMatch(ctx context.Context, order *job.Battle) *match {
	m := &match{
		bus:         a.worker.Bus,
		lease:       a.lease,
		log:         a.log,
		messages:    newOwnerMessages(len(order.Modules)),
		payer:       a.newPayer(ctx, a.worker.BattleCPU),
		maxTicks:    int(a.worker.BattleLife.Seconds() * float64(order.Pace)),
		workerTicks: &a.worker.ticks,
		publishing:  &a.publishing,
		playingOn:   &a.playingOn,
		lost:        a.lost,
	}
	m.catchUp.hide = func() {}
	m.beforeTick = m.giveInputs
	return m
}

func (m *match) playToEnd(order *job.Battle) error {
	defer m.turn.release()
	switch {
	case order.Room != nil && order.Frames:
		return m.playRoom(order)
	case order.Room != nil:
		return m.replayRoom(order)
	case order.Frames:
		return m.broadcast(order)
	}
	return m.playUnwatched(order)
}

// playUnwatched plays a batch battle, or a finished one again with the inputs that it had.
func (m *match) playUnwatched(order *job.Battle) error {
	if order.Record {
		if err := m.recallInputs(); err != nil {
			return err
		}
		return m.playSilently(toTheEnd)
	}
	for !m.over {
		if err := m.playSilently(m.played + ticksBetweenLooks); err != nil {
			return err
		}
		if m.battle.MetLimits() {
			return errNeedsReplay
		}
	}
	return nil
}

// playSilently plays without publishing, until the battle has played some number of ticks in all.
func (m *match) playSilently(ticks int) error {
	for !m.over && m.played != ticks {
		if err := m.turn.acquire(m.ctx); err != nil {
			return err
		}
		if err := m.compute(timeSlice, func() bool { return m.played != ticks }); err != nil {
			return err
		}
	}
	return nil
}

// compute plays ticks for about as long as it is allowed. It calls more after each, and stops early if
// that returns false. Other jobs may have turns in the meantime.
func (m *match) compute(allowed time.Duration, more func() bool) error {
	m.begin()
	until := m.began.Add(allowed)
	playedBefore := m.played
	for {
		m.beforeTick()
		m.over = !m.battle.Step()
		if m.over {
			break
		}
		m.played++
		if !more() || time.Until(until) < 0 || m.Yield() != nil {
			break
		}
	}
	m.workerTicks.Add(int64(m.played - playedBefore))
	m.catchUp.played.Store(int64(m.played))
	stopped := m.end()
	switch {
	case m.over:
		return cmp.Or(m.battle.Err(), m.ctx.Err())
	case m.maxTicks > 0 && m.played > m.maxTicks:
		return errTooLong
	}
	return stopped
}

// putReplay stores the recording. One that is too large to store is left out, and the result stands.
func (m *match) putReplay(profiledSeat *int) (replayHash, privateHash string, err error) {
	public, private := m.battle.Replay()
	if profiledSeat != nil {
		private, err = replay.AddProfile(private, *profiledSeat, m.battle.Profile(*profiledSeat))
		if err != nil {
			return "", "", err
		}
	}
	if max(len(public), len(private)) > job.MaxBlobBytes {
		return "", "", nil
	}
	replayHash, err = putBlob(m.ctx, m.bus, public)
	if err == nil && len(private) > 0 {
		privateHash, err = putBlob(m.ctx, m.bus, private)
	}
	return replayHash, privateHash, err
}
