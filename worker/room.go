package worker

import (
	"time"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room/drive"
)

// queuedWords holds the largest burst that gateways let through from a few drivers. Words that
// find no room are lost, as any may be.
const queuedWords = 2048

// roomMatch is a battle in which people drive. Each tick is played, then committed with its
// inputs, and only then told to the drivers and shown to the spectators.
type roomMatch struct {
	*match
	rules *job.Room
	pace  int
	// wheels has nil for a bot's seat.
	wheels  []*wheel
	script  *script
	commits *bus.DriversLog
	// orders are those of the tick being played. Bots replace the battle's own during it.
	orders []engine.Orders

	clock   roomClock
	crew    crew
	gallery gallery
}

func (m *match) playRoom(order *job.Battle) error {
	r := &roomMatch{match: m, rules: order.Room, pace: order.Pace, orders: make([]engine.Orders, len(order.Modules))}
	m.beforeTick = r.steer
	if order.Frames {
		return r.host()
	}
	var err error
	if r.script, _, err = m.recallScript(len(r.orders), nil); err != nil {
		return err
	}
	return m.playSilently(-1)
}

// steer gives the drivers' tanks their orders for the next tick.
func (r *roomMatch) steer() {
	if !r.battle.Ready() {
		return
	}
	referee := r.battle.Referee()
	if r.commits != nil && r.rules.Fog && referee.World().Tick == 0 {
		r.gallery.veil(referee)
	}
	r.script.follow(r.played)
	for seat, member := range r.rules.Drivers {
		if member != 0 {
			if r.wheels != nil {
				r.script.write(drive.Change{Seq: r.played, Seat: seat, Input: r.wheels[seat].take(r.played)})
			}
			*r.battle.Orders(seat) = r.script.held[seat].Orders(&referee.World().Tanks[seat])
		}
		r.orders[seat] = *r.battle.Orders(seat)
	}
}

func (r *roomMatch) host() error {
	r.crew = newCrew(r.rules)
	if err := r.resume(); err != nil {
		return err
	}
	r.wheels = make([]*wheel, len(r.orders))
	for seat, member := range r.rules.Drivers {
		if member != 0 {
			r.wheels[seat] = newWheel(r.pace)
		}
	}
	stop, err := r.listen()
	if err != nil {
		return err
	}
	defer stop()
	for r.battle.Ready() {
		if err := r.playRound(); err != nil {
			return err
		}
	}
	if err := r.battle.Err(); err != nil {
		return err
	}
	return r.keepScript(r.script, 0)
}

// resume plays the ticks that earlier attempts committed, and shows those that they did not.
func (r *roomMatch) resume() (err error) {
	defer r.turn.release()
	if r.gallery.publisher, err = r.Bus.Publisher(r.ctx, r.lease); err != nil {
		return err
	}
	if r.commits, err = r.Bus.DriversLog(r.ctx, r.lease); err != nil {
		return err
	}
	var stored int
	if r.script, stored, err = r.recallScript(len(r.orders), r.commits.Inherited); err != nil {
		return err
	}
	if r.commits.Next() == 0 && stored+r.gallery.publisher.Next() > 0 {
		return r.lostLog()
	}
	for r.played < r.commits.Next() && !r.over && err == nil {
		if err = r.turn.acquire(r.ctx); err == nil {
			err = r.compute(slice, func() bool { return r.noteTick() && r.played < r.commits.Next() })
		}
		if err == nil && (r.over || r.played == r.commits.Next()) {
			err = r.checkSuccession(r.commits.Publisher)
		}
		if err == nil {
			err = r.show(false)
		}
	}
	return err
}

// noteTick gathers what drivers and spectators will get of the latest tick, and reports whether
// another may be played before they do.
func (r *roomMatch) noteTick() (more bool) {
	referee := r.battle.Referee()
	tick := drive.EncodeTick(referee, r.script.held, r.orders)
	r.crew.note(referee, tick, r.script.held)
	return r.gallery.note(r.battle, tick) && !referee.RoundOver()
}

func (r *roomMatch) playRound() error {
	r.beginRound()
	for !r.battle.Referee().RoundOver() {
		if err := r.awaitTick(); err != nil {
			return err
		}
		if err := r.playDue(); err != nil {
			return err
		}
	}
	return r.postLetters()
}

// playDue plays the next tick, and any others that are overdue, and commits them together.
func (r *roomMatch) playDue() error {
	// A room whose bots can hardly keep the pace takes turns with other battles.
	if r.clock.strained {
		if err := r.turn.acquire(r.ctx); err != nil {
			return err
		}
	}
	first, began := r.played, time.Now()
	err := r.compute(slice, func() bool {
		r.clock.due = r.clock.due.Add(r.interval())
		return r.noteTick() && !r.clock.due.After(began) && len(r.holdingUp()) == 0
	})
	r.turn.release()
	r.clock.strained = time.Since(began) > time.Duration(r.played-first)*r.interval()/2
	if err == nil {
		referee := r.battle.Referee()
		err = r.commits.Commit(r.ctx, r.played-first, r.script.toCommit(r.played, referee.RoundOver()), referee.Hash())
	}
	if err != nil {
		return err
	}
	most := maxUnkept
	if r.script.unkept[0].Number == 0 {
		// Once anybody has seen a tick, the battle must not start over.
		most = 0
	}
	if err := r.keepScript(r.script, most); err != nil {
		return err
	}
	r.tellTicks(first)
	return r.show(false)
}
