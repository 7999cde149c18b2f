package live

import (
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	// snapshotInterval is the rate limit on one driver's snapshots.
	snapshotInterval = 250 * time.Millisecond
	// keptStates is how many ticks back a desync can be compared.
	keptStates = 256
	// maxDesyncs bounds what one driver can add to the log, and maxDifferences the answer to each.
	maxDesyncs     = 10
	maxDifferences = 50
)

// drivers is the members who drive: what they have sent, and what they have yet to be told.
type drivers struct {
	rules   *room.Rules
	referee *referee.Referee
	output  Output
	log     *slog.Logger

	byMember map[int]*driver
	// buffers has an entry for each seat, which is nil for a bot's.
	buffers []*inputBuffer
	// ticks are those played since the drivers were last told, which was at toldAt.
	ticks  [][]byte
	toldAt time.Time
	// states are the snapshots after the latest ticks, in a room that logs them.
	states [][]byte
}

// driver is a member with one or two seats.
type driver struct {
	seats []int
	// socket is the number of their newest socket, or 0 before any is heard from.
	socket        int
	wantsSnapshot bool
	// snapshotAt is zero until this socket has had a snapshot of this round.
	snapshotAt time.Time
	desyncs    int

	// In a radar-only room, a driver is told what their side sensed, in place of the ticks.
	senses room.Senses
	sensed []room.Sensed
}

func newDrivers(config Config) *drivers {
	all := &drivers{
		rules:    config.Rules,
		referee:  config.Battle.Referee(),
		output:   config.Output,
		log:      config.Log,
		byMember: map[int]*driver{},
		buffers:  make([]*inputBuffer, len(config.Rules.Drivers)),
	}
	for seat, member := range config.Rules.Drivers {
		if member == 0 {
			continue
		}
		d := all.byMember[member]
		if d == nil {
			d = &driver{senses: room.Senses{Seat: seat}}
			all.byMember[member] = d
		}
		d.seats = append(d.seats, seat)
		all.buffers[seat] = newInputBuffer(config.Pace)
	}
	return all
}

// startOver makes the driver's next message a snapshot.
func (d *driver) startOver() {
	d.wantsSnapshot = true
	d.snapshotAt = time.Time{}
}

// nextSeq is the tick about to be played.
func (all *drivers) nextSeq() int {
	return all.referee.World().TotalTicks
}

func (all *drivers) beginRound() {
	for _, d := range all.byMember {
		d.startOver()
	}
}

// allPresent reports whether every driver has been heard from.
func (all *drivers) allPresent() bool {
	for _, d := range all.byMember {
		if d.socket == 0 {
			return false
		}
	}
	return true
}

// awaited lists the buffers for which the next tick must wait. Only lockstep waits.
func (all *drivers) awaited() (buffers []*inputBuffer) {
	if !all.rules.Lockstep {
		return nil
	}
	for _, buffer := range all.buffers {
		if buffer != nil && buffer.holdsUp(all.nextSeq()) {
			buffers = append(buffers, buffer)
		}
	}
	return buffers
}

// hear takes a message from a driver, unless it comes from a socket that they have since replaced.
func (all *drivers) hear(steering room.Steering) {
	d := all.byMember[steering.Member]
	if d == nil || steering.Socket < d.socket {
		return
	}
	request := steering.Request
	newSocket := steering.Socket > d.socket
	away := request.Type == "away"
	if newSocket || away {
		for _, seat := range d.seats {
			all.buffers[seat].release(all.nextSeq(), away)
		}
	}
	if newSocket {
		d.socket = steering.Socket
		d.startOver()
	}
	switch request.Type {
	case "resync":
		d.wantsSnapshot = true
		if request.Snapshot != nil && d.desyncs < maxDesyncs {
			d.desyncs++
			all.logDesync(d, request.Snapshot)
		}
	case "inputs":
		if request.Battle == all.rules.Number && slices.Contains(d.seats, request.Seat) {
			all.buffers[request.Seat].offer(all.nextSeq(), request.Seq, request.Inputs)
		}
	}
}

// logDesync compares a driver's state with the server's, and tells both the log and the driver what differs.
func (all *drivers) logDesync(d *driver, snapshot []byte) {
	log := all.log.With("seat", d.seats[0])
	ours, theirs := all.bothStates(snapshot)
	if ours == nil {
		log.Warn("a driver reported a desync")
		return
	}
	seq := ours.World().TotalTicks - 1
	differences := referee.Diff(ours, theirs)
	// The copy is never nil, so that it is a list in JSON.
	fields := append([]string{}, differences[:min(len(differences), maxDifferences)]...)
	log.Warn("a driver reported a desync", "seq", seq, "differences", fields,
		"server", fmt.Sprint(ours.Fields()), "driver", fmt.Sprint(theirs.Fields()))
	all.output.Tell(d.socket, room.DifferenceMessage{Type: "difference", Seq: seq, Fields: fields})
}

// bothStates returns a driver's state, and the server's after the same tick. ours is nil if that is not kept.
func (all *drivers) bothStates(snapshot []byte) (ours, theirs *referee.Referee) {
	theirs, err := referee.Restore(snapshot)
	if err != nil {
		return nil, nil
	}
	age := all.nextSeq() - theirs.World().TotalTicks
	if age >= 0 && age < len(all.states) {
		ours, _ = referee.Restore(all.states[len(all.states)-1-age])
	}
	return ours, theirs
}

// noteTick queues the latest tick for the drivers who are listening.
func (all *drivers) noteTick(tick []byte, inputs []drive.Input) {
	if all.rules.Fog {
		for _, d := range all.byMember {
			d.senses.Note(all.referee.World())
			if d.socket != 0 {
				d.sensed = append(d.sensed, d.senses.Report(all.referee, inputs))
			}
		}
		return
	}
	if !all.anyPresent() {
		return
	}
	all.ticks = append(all.ticks, tick)
	if all.rules.LogStates {
		expired := max(0, len(all.states)+1-keptStates)
		all.states = append(all.states[expired:], all.referee.Snapshot())
	}
}

func (all *drivers) anyPresent() bool {
	for _, d := range all.byMember {
		if d.socket != 0 {
			return true
		}
	}
	return false
}

// sendSnapshots sends one to each driver who wants one, and is within the rate limit.
func (all *drivers) sendSnapshots(now time.Time, c *clock) {
	for _, d := range all.byMember {
		if d.socket == 0 || !d.wantsSnapshot || now.Sub(d.snapshotAt) < snapshotInterval {
			continue
		}
		state := all.referee
		var memory room.Memory
		if all.rules.Fog {
			memory = d.senses.Memory(state.World())
			state = state.SeenBy(d.seats[0])
		}
		d.wantsSnapshot = false
		d.snapshotAt = now
		all.output.Tell(d.socket, room.SnapshotMessage{
			Type:     "snapshot",
			Battle:   all.rules.Number,
			Seq:      all.nextSeq(),
			Snapshot: state.Snapshot(),
			Seats:    d.seats,
			Memory:   memory,
			Clock:    all.describeClock(c, d),
		})
	}
}

// tellTicks sends the clock, with the queued ticks. Those begin at first, and must have been committed.
func (all *drivers) tellTicks(first int, c *clock) {
	message := room.TicksMessage{Type: "ticks", Battle: all.rules.Number, Seq: first, Ticks: all.ticks}
	if all.rules.LogStates {
		message.States = all.states[len(all.states)-len(all.ticks):]
	}
	for _, d := range all.byMember {
		// Ticks mean nothing to a socket that has had no snapshot yet.
		if d.socket != 0 && !d.snapshotAt.IsZero() {
			message.Sensed = d.sensed
			message.Clock = all.describeClock(c, d)
			all.output.Tell(d.socket, message)
		}
		d.sensed = d.sensed[:0]
	}
	all.ticks = all.ticks[:0]
	all.toldAt = time.Now()
}

// describeClock returns the clock for one driver's next message, and starts measuring their lead anew.
func (all *drivers) describeClock(c *clock, d *driver) room.Clock {
	described := c.describe()
	described.Acked = all.buffers[d.seats[0]].acked
	for _, seat := range d.seats {
		buffer := all.buffers[seat]
		described.Acked = min(described.Acked, buffer.acked)
		if buffer.lead != nil && (described.Lead == nil || *buffer.lead < *described.Lead) {
			described.Lead = buffer.lead
		}
		buffer.lead = nil
	}
	for seat, buffer := range all.buffers {
		if buffer == nil {
			continue
		}
		filledIn := c.state == room.Playing && buffer.late
		awaited := c.state == room.Stalled && buffer.holdsUp(all.nextSeq())
		if buffer.away() {
			described.Away = append(described.Away, seat)
		} else if filledIn || awaited {
			described.Late = append(described.Late, seat)
		}
	}
	return described
}
