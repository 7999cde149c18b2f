package worker

import (
	"fmt"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	snapshotInterval = 250 * time.Millisecond
	keptStates       = 256
	// maxDesyncs bounds what one driver can add to the log, and maxDifferences the answer.
	maxDesyncs     = 10
	maxDifferences = 50
)

// crew is the members who drive, and what they have yet to be told.
type crew struct {
	rules   *job.Room
	drivers map[int]*driver
	ticks   [][]byte
	// states are the latest snapshots, in a room that logs them. The last is after the latest tick.
	states [][]byte
}

// driver is a member, with one or two seats.
type driver struct {
	seats []int
	// socket is their newest, or 0 before any is heard from.
	socket        int
	wantsSnapshot bool
	snapshotAt    time.Time
	desyncs       int

	senses room.Senses
	sensed []room.Sensed
}

func newCrew(rules *job.Room) crew {
	c := crew{rules: rules, drivers: map[int]*driver{}}
	for seat, member := range rules.Drivers {
		if member != 0 && c.drivers[member] == nil {
			c.drivers[member] = &driver{senses: room.Senses{Seat: seat}}
		}
		if member != 0 {
			c.drivers[member].seats = append(c.drivers[member].seats, seat)
		}
	}
	return c
}

func (c *crew) complete() bool {
	for _, d := range c.drivers {
		if d.socket == 0 {
			return false
		}
	}
	return true
}

// note keeps the latest tick for those who are listening.
func (c *crew) note(r *referee.Referee, tick []byte, inputs []drive.Input) {
	heard := false
	for _, d := range c.drivers {
		if heard = heard || d.socket != 0; !c.rules.Fog {
			continue
		}
		if d.senses.Note(r.World()); d.socket != 0 {
			d.sensed = append(d.sensed, d.senses.Report(r, inputs))
		}
	}
	if heard && !c.rules.Fog {
		c.ticks = append(c.ticks, tick)
		if c.rules.LogStates {
			c.states = append(c.states[max(0, len(c.states)+1-keptStates):], r.Snapshot())
		}
	}
}

// hear takes a driver's word, if it comes from their newest socket.
func (r *roomMatch) hear(word job.Steering) {
	d, request := r.crew.drivers[word.Member], word.Request
	if d == nil || word.Socket < d.socket {
		return
	}
	if renewed := word.Socket > d.socket; renewed || request.Type == "away" {
		for _, seat := range d.seats {
			r.wheels[seat].release(r.played, request.Type == "away")
		}
		if renewed {
			d.socket, d.wantsSnapshot, d.snapshotAt = word.Socket, true, time.Time{}
		}
	}
	switch {
	case request.Type == "resync":
		if d.wantsSnapshot = true; request.Snapshot != nil && d.desyncs < maxDesyncs {
			d.desyncs++
			r.logDesync(d, request.Snapshot)
		}
	case request.Type == "inputs" && request.Battle == r.rules.Number && slices.Contains(d.seats, request.Seat):
		r.wheels[request.Seat].offer(r.played, request.Seq, request.Inputs)
	}
}

func (r *roomMatch) logDesync(d *driver, snapshot []byte) {
	log := r.log.With("seat", d.seats[0])
	ours, theirs := r.crew.bothStates(snapshot, r.played)
	if ours == nil {
		log.Warn("a driver reported a desync")
		return
	}
	seq, fields := ours.World().TotalTicks-1, referee.Diff(ours, theirs)
	fields = append([]string{}, fields[:min(len(fields), maxDifferences)]...)
	log.Warn("a driver reported a desync", "seq", seq, "differences", fields, "server", fmt.Sprint(ours.Fields()), "driver", fmt.Sprint(theirs.Fields()))
	r.Bus.TellDriver(r.lease.ID, d.socket, room.DifferenceMessage{Type: "difference", Seq: seq, Fields: fields})
}

// bothStates returns a driver's state with the server's after the same tick, if that is kept.
func (c *crew) bothStates(snapshot []byte, played int) (ours, theirs *referee.Referee) {
	theirs, err := referee.Restore(snapshot)
	if err != nil {
		return nil, nil
	}
	if age := played - theirs.World().TotalTicks; age >= 0 && age < len(c.states) {
		ours, _ = referee.Restore(c.states[len(c.states)-1-age])
	}
	return ours, theirs
}

func (r *roomMatch) sendSnapshots(now time.Time) {
	for _, d := range r.crew.drivers {
		if d.socket == 0 || !d.wantsSnapshot || now.Sub(d.snapshotAt) < snapshotInterval {
			continue
		}
		state := r.battle.Referee()
		if r.rules.Fog {
			state = state.SeenBy(d.seats[0])
		}
		d.wantsSnapshot, d.snapshotAt = false, now
		r.Bus.TellDriver(r.lease.ID, d.socket, room.SnapshotMessage{
			Type: "snapshot", Battle: r.rules.Number, Seq: r.played, Snapshot: state.Snapshot(), Seats: d.seats, Clock: r.clockFor(d),
		})
	}
}

// tellTicks sends the clock, and the ticks from a seq that have just been committed.
func (r *roomMatch) tellTicks(first int) {
	c := &r.crew
	message := room.TicksMessage{Type: "ticks", Battle: r.rules.Number, Seq: first, Ticks: c.ticks}
	if r.rules.LogStates {
		message.States = c.states[len(c.states)-len(c.ticks):]
	}
	for _, d := range c.drivers {
		// A socket's first message is its snapshot.
		if d.socket != 0 && !d.snapshotAt.IsZero() {
			message.Sensed, message.Clock = d.sensed, r.clockFor(d)
			r.Bus.TellDriver(r.lease.ID, d.socket, message)
		}
		d.sensed = d.sensed[:0]
	}
	c.ticks, r.clock.told = c.ticks[:0], time.Now()
}

func (r *roomMatch) clockFor(d *driver) room.Clock {
	clock := room.Clock{State: r.clock.state, Acked: r.wheels[d.seats[0]].acked}
	for _, seat := range d.seats {
		w := r.wheels[seat]
		if w.lead != nil && (clock.Lead == nil || *w.lead < *clock.Lead) {
			clock.Lead = w.lead
		}
		clock.Acked, w.lead = min(clock.Acked, w.acked), nil
	}
	for seat, w := range r.wheels {
		switch {
		case w == nil:
		case w.away():
			clock.Away = append(clock.Away, seat)
		case w.late && clock.State == room.Playing:
			clock.Late = append(clock.Late, seat)
		}
	}
	switch clock.State {
	case room.Counting:
		clock.Wait = int(max(0, time.Until(r.clock.due).Milliseconds()))
	case room.Stalled:
		clock.Late = r.holdingUp()
	}
	return clock
}
