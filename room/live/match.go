package live

import (
	"context"
	"log/slog"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	// clockInterval is how often drivers are told the clock while no ticks are played.
	clockInterval = 300 * time.Millisecond
	// publishesPerSecond is how often spectators get frames. A gateway pays by the write, not by the frame.
	publishesPerSecond = 10
)

// Config is what a match works with.
type Config struct {
	Rules *room.Rules
	// Pace is in ticks a second.
	Pace int
	// Battle has played no tick yet, and has no bot in the drivers' seats.
	Battle    *battle.Battle
	Scheduler Scheduler
	Output    Output
	Log       *slog.Logger
}

// Match is a room's battle under way. Call CatchUp, and then Play.
type Match struct {
	rules     *room.Rules
	battle    *battle.Battle
	scheduler Scheduler
	output    Output

	clock      *clock
	drivers    *drivers
	inputs     *inputLog
	spectators *spectatorFrames

	// orders is a copy of those of the tick being played. Bots replace the battle's own during the tick.
	orders []engine.Orders
	// slow says that the latest ticks took more than half their time to compute.
	slow bool
}

// NewMatch returns a match that has played no tick.
func NewMatch(config Config) *Match {
	return &Match{
		rules:      config.Rules,
		battle:     config.Battle,
		scheduler:  config.Scheduler,
		output:     config.Output,
		clock:      newClock(time.Second/time.Duration(config.Pace), config.Rules.Countdown),
		drivers:    newDrivers(config),
		spectators: newSpectatorFrames(config.Output, config.Pace),
		orders:     make([]engine.Orders, len(config.Rules.Drivers)),
	}
}

// Replay returns a function to call before each tick of a room's finished battle, in order to play it
// again. It steers the drivers' tanks as the kept segments say. An error is worded for the room's members.
func Replay(rules *room.Rules, b *battle.Battle, kept []Segment) (beforeTick func(), err error) {
	inputs, err := newInputLog(len(rules.Drivers), kept, nil)
	if err != nil {
		return nil, err
	}
	return func() {
		if b.Ready() {
			inputs.recall(b.Referee().World().TotalTicks)
			steer(b, rules, inputs.held)
		}
	}, nil
}

// steer turns each driver's input into their tank's orders for the next tick.
func steer(b *battle.Battle, rules *room.Rules, inputs []drive.Input) {
	tanks := b.Referee().World().Tanks
	for seat, member := range rules.Drivers {
		if member != 0 {
			*b.Orders(seat) = inputs[seat].Orders(&tanks[seat])
		}
	}
}

// played counts the ticks so far, and so is the seq of the next.
func (m *Match) played() int {
	return m.battle.Referee().World().TotalTicks
}

// Play plays the rest of the battle in real time. It returns nil once the database has every input.
func (m *Match) Play(ctx context.Context, feed Feed) error {
	m.clock.start(time.Now(), feed.Paused)
	for m.battle.Ready() {
		// Readying a round runs bots, which may have taken a turn. The countdown needs none.
		m.scheduler.Release()
		if err := m.playRound(ctx, feed); err != nil {
			return err
		}
	}
	if err := m.battle.Err(); err != nil {
		return err
	}
	return m.inputs.keep(m.output, 0)
}

func (m *Match) playRound(ctx context.Context, feed Feed) error {
	m.clock.countDown(time.Now())
	m.drivers.beginRound()
	for !m.battle.Referee().RoundOver() {
		if err := m.awaitTick(ctx, feed); err != nil {
			return err
		}
		if err := m.playDueTicks(); err != nil {
			return err
		}
	}
	return m.output.EndRound()
}

// awaitTick listens to the drivers, and keeps them informed, until the next tick may be played.
func (m *Match) awaitTick(ctx context.Context, feed Feed) error {
	for {
		feed.takeWaiting(m.drivers.hear, m.clock)
		now := time.Now()
		stateBefore := m.clock.state
		wait := m.clock.advance(now, m.drivers.allPresent(), m.drivers.awaited())
		m.drivers.sendSnapshots(now, m.clock)
		if wait == 0 {
			return nil
		}
		if m.clock.state != stateBefore || now.Sub(m.drivers.toldAt) > clockInterval {
			m.drivers.tellTicks(m.played(), m.clock)
			// While play stands still, no more frames will come to fill the queue.
			if err := m.spectators.publish(); err != nil {
				return err
			}
		}
		if err := feed.await(ctx, wait, m.drivers.hear, m.clock); err != nil {
			return err
		}
		// Any time beyond the wait is the worker's own delay.
		m.clock.chargeWait(min(time.Since(now), wait))
	}
}

// playDueTicks plays the next tick, and any others that are overdue, and commits them together.
func (m *Match) playDueTicks() error {
	first := m.played()
	if err := m.computeDueTicks(); err != nil {
		return err
	}
	referee := m.battle.Referee()
	segments := m.inputs.toCommit(m.played(), referee.RoundOver())
	if err := m.output.Commit(m.played()-first, segments, m.battle.Checksum()); err != nil {
		return err
	}
	if err := m.inputs.keep(m.output, m.inputs.allowedBacklog()); err != nil {
		return err
	}
	m.drivers.tellTicks(first, m.clock)
	return m.spectators.publishIfDue(referee.RoundOver())
}

func (m *Match) computeDueTicks() error {
	// A room that keeps its pace easily needs no turn. One whose bots hardly do takes turns with other battles.
	if m.slow {
		if err := m.scheduler.Acquire(); err != nil {
			return err
		}
	}
	defer m.scheduler.Release()
	first := m.played()
	began := time.Now()
	_, err := m.scheduler.Compute(
		func() { m.beforeTick(m.takeInputs) },
		func() bool {
			m.clock.countTick()
			mayGoOn := m.afterTick()
			overdue := !m.clock.due.After(began)
			return mayGoOn && overdue && len(m.drivers.awaited()) == 0
		},
	)
	m.slow = time.Since(began) > time.Duration(m.played()-first)*m.clock.interval/2
	return err
}

// takeInputs moves each driver's input for a tick from their buffer to the log.
func (m *Match) takeInputs(seq int) {
	for seat, buffer := range m.drivers.buffers {
		if buffer != nil {
			m.inputs.write(drive.Change{Seq: seq, Seat: seat, Input: buffer.take(seq)})
		}
	}
}

// beforeTick has updateInputs bring the log up to the next tick, and steers the drivers' tanks by it.
func (m *Match) beforeTick(updateInputs func(seq int)) {
	if !m.battle.Ready() {
		return
	}
	referee := m.battle.Referee()
	if m.rules.Fog && referee.World().Tick == 0 {
		m.spectators.withhold(referee)
	}
	updateInputs(m.played())
	steer(m.battle, m.rules, m.inputs.held)
	for seat := range m.orders {
		m.orders[seat] = *m.battle.Orders(seat)
	}
}

// afterTick queues what drivers and spectators will get of the latest tick. It reports whether
// another tick may be played before that is sent.
func (m *Match) afterTick() bool {
	referee := m.battle.Referee()
	tick := drive.EncodeTick(referee, m.inputs.held, m.orders)
	m.drivers.noteTick(tick, m.inputs.held)
	m.spectators.noteTick(m.battle, tick)
	return !m.spectators.full && !referee.RoundOver()
}
