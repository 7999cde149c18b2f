package worker

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bus/job"
)

// slice is how long a battle computes before it lets others have its slot.
const slice = 10 * time.Millisecond

// ticksBetweenLooks is how far an unrecorded battle plays before it is asked whether it has met its limits.
const ticksBetweenLooks = 100

// errNeedsReplay stops a battle that is not being recorded, and turns out to need a replay.
var errNeedsReplay = errors.New("the battle has met its limits")

// match is a battle under way.
type match struct {
	*attempt
	battle *battle.Battle
	turn   *turn
	// played counts ticks, and so is the seq of the next frame.
	played int
	over   bool
	cpu    time.Duration
	talk   talk
	// beforeTick gives the battle its live inputs.
	beforeTick func()
}

// play plays a battle. Recording slows one down, and few need it. So a battle that meets its limits
// starts over, with a recorder.
func (a *attempt) play(order *job.Battle) (*job.Played, error) {
	played, err := a.playOnce(order)
	if !errors.Is(err, errNeedsReplay) {
		return played, err
	}
	recorded := *order
	recorded.Record = true
	return a.playOnce(&recorded)
}

func (a *attempt) playOnce(order *job.Battle) (*job.Played, error) {
	modules, err := a.getModules(a.ctx, order.Modules)
	if err != nil {
		return nil, err
	}
	m := &match{attempt: a, talk: newTalk(len(modules)), turn: a.slots.newTurn(party{order.Owner, a.lease.Lane})}
	m.beforeTick = m.giveInputs
	defer m.turn.release()
	if a.lease.Lane == job.Batch {
		if err := m.turn.acquire(a.ctx); err != nil {
			return nil, err
		}
	}
	options := battle.Options{Record: order.Record, LiftBudget: order.LiftBudget}
	if m.battle, err = a.Arena.Start(a.ctx, order.Recipe, modules, options); err != nil {
		return nil, failure("the battle could not start: " + err.Error())
	}
	defer m.battle.Close()
	switch {
	case order.Room != nil:
		err = m.playRoom(order)
	case order.Frames:
		err = m.broadcast(order)
	default:
		err = m.playUnwatched(order)
	}
	m.turn.release()
	if err == nil {
		err = m.postLetters()
	}
	if err != nil {
		return nil, err
	}
	played := &job.Played{Result: m.battle.Result(), MetLimits: m.battle.MetLimits()}
	if order.Record {
		if played.Replay, played.Private, err = m.putReplay(); err != nil {
			return nil, err
		}
	}
	return played, nil
}

// playUnwatched plays a batch battle, or a finished one again with the inputs that it had.
func (m *match) playUnwatched(order *job.Battle) error {
	if order.Record {
		if err := m.recallInputs(); err != nil {
			return err
		}
		return m.playSilently(-1)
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

// playSilently plays until a number of ticks have been played, or with -1 to the end.
func (m *match) playSilently(ticks int) error {
	for !m.over && m.played != ticks {
		if err := m.turn.acquire(m.ctx); err != nil {
			return err
		}
		if err := m.compute(slice, func() bool { return m.played != ticks }); err != nil {
			return err
		}
	}
	return nil
}

// compute plays ticks for at most about a while, for as long as the function called after each
// wants more. It is also the watchdog: it fails a battle that has used up its CPU time.
func (m *match) compute(while time.Duration, more func() bool) error {
	began, cpuBefore, playedBefore := time.Now(), processCPU(), m.played
	for {
		m.beforeTick()
		if m.over = !m.battle.Step(); m.over {
			break
		}
		if m.played++; !more() || time.Since(began) > while {
			break
		}
	}
	m.ticks.Add(int64(m.played - playedBefore))
	// The clock alone would blame a battle for a machine that slept; the process's time alone,
	// for its neighbours.
	if m.cpu += min(time.Since(began), processCPU()-cpuBefore); m.cpu > m.BattleCPU && !m.over {
		return overrun{m.battle.Hungriest(), failure(fmt.Sprintf("the battle reached this server's limit of %v of CPU time in round %d: ask for fewer rounds or less fuel",
			m.BattleCPU, m.battle.Round()+1))}
	}
	return cmp.Or(m.battle.Err(), m.ctx.Err())
}

// putReplay stores the recording. One that is too large to store is left out, and the result stands.
func (m *match) putReplay() (replayHash, privateHash string, err error) {
	replay, private := m.battle.Replay()
	if max(len(replay), len(private)) > job.MaxBlobBytes {
		return "", "", nil
	}
	if replayHash, err = m.putBlob(m.ctx, replay); err == nil && len(private) > 0 {
		privateHash, err = m.putBlob(m.ctx, private)
	}
	return replayHash, privateHash, err
}
