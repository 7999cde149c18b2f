package worker

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus"
)

// closeBehind is the CPU time within which a successor must reach its predecessor before it relieves it.
// Spectators wait about that long.
const closeBehind = 50 * time.Millisecond

const errDiverged = failure("the worker that took the battle over plays it differently from the one that began it")

// checkpoint is the state that a battle had after some ticks. Its checksum is 0 if that is not known.
type checkpoint struct {
	ticks    int
	checksum uint64
}

// catchUp is how far a match has come in playing what earlier workers stored. Gateways read it at any time.
type catchUp struct {
	played, target atomic.Int64
	// hide stops showing it to them.
	hide func()
}

func (c *catchUp) percent() int {
	return int(min(100*c.played.Load()/max(c.target.Load(), 1), 100))
}

// showCatchUp lets spectators know why no frames come, until the match is publishing or hide is called.
func (m *match) showCatchUp() error {
	hide, err := m.bus.ShowCatchUp(m.lease.ID, m.catchUp.percent)
	if err == nil {
		m.catchUp.hide = sync.OnceFunc(hide)
	}
	return err
}

// relievePredecessor calls follow, which plays up to the last stored frame, until the match is close behind
// a stopping worker that may still be adding more. It returns once that worker has stored its last.
func (m *match) relievePredecessor(follow func() error) error {
	if !m.entry.Resumed {
		return nil
	}
	for behind := true; behind; {
		before := m.cpu
		err := follow()
		m.turn.release()
		if err != nil {
			return err
		}
		behind = m.cpu-before > closeBehind
	}
	_, err := bus.Relieve.Ask(m.ctx, m.bus, m.lease.ID)
	return err
}

// beginPublishing is called once the match has reached the stored state, and has checked that.
func (m *match) beginPublishing() {
	m.catchUp.hide()
	m.publishing.Store(true)
	if m.entry.Resumed {
		m.log.Info("caught up", "ticks", m.played, "cpu", m.cpu.Round(time.Millisecond))
	}
}

// checkpoint covers the battle, and the owners' messages that its bots have been given.
func (m *match) checkpoint() checkpoint {
	return checkpoint{m.played, m.battle.Checksum() ^ m.messages.digest}
}

// verify fails a battle that is not now in the state which an earlier play of it had.
func (m *match) verify(earlier checkpoint) error {
	if earlier.checksum != 0 && earlier != m.checkpoint() {
		return m.diverged(earlier.ticks)
	}
	return nil
}

// diverged fails a battle whose stored ticks this worker has played in another way than their checksum says.
// Workers of one release should never differ, so this guards against a change that kept its version number.
func (m *match) diverged(storedTicks int) error {
	m.log.Error("the stored ticks are not the ones that this worker plays", "ticks", storedTicks)
	return errDiverged
}

// lostFrames is the error of a match whose frames have gone from NATS. It tells the next match what
// they were, which the clock could only estimate.
type lostFrames struct {
	// seen is the most frames that spectators can have had.
	seen int
	// stored is the state after the last chunk that was known to be stored.
	stored checkpoint
}

func (*lostFrames) Error() string { return "the battle's frames have gone from NATS" }

// Unwrap has a worker that cannot start the battle over hand it back.
func (*lostFrames) Unwrap() error { return bus.ErrFenced }

// mayStartOver reports whether a match ended only because NATS lost its frames, and notes what they were.
func (a *attempt) mayStartOver(err error) bool {
	lost, ok := errors.AsType[*lostFrames](err)
	if !ok {
		return false
	}
	// Frames also go when their battle has ended.
	mine, err := bus.Check.Ask(a.ctx, a.worker.Bus, a.lease)
	if err != nil || !mine {
		return false
	}
	a.log.Warn("starting over, since NATS has lost the frames", "frames", lost.seen)
	a.publishing.Store(false)
	// If they are lost twice, the first loss may still be the greater.
	if a.lost == nil || lost.seen > a.lost.seen {
		a.lost = lost
	}
	return true
}
