package worker

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/live"
)

const (
	// queuedSteering holds the largest burst that gateways let through from a few drivers.
	// Messages that do not fit are dropped, as any may be.
	queuedSteering = 2048
	// pausePollTime bounds the wait for a pause when the notice of it is lost.
	pausePollTime = 2 * time.Second
)

const errInputsLost = failure("the message bus lost its data, and with it the drivers' latest inputs")

// roomHost connects a live.Match to this worker's slots and to the bus. It is the match's
// live.Scheduler and its live.Output.
type roomHost struct {
	match   *match
	commits *bus.DriversLog
	frames  *bus.Publisher
	encoder frameEncoder
}

// playRoom plays a battle in which people drive, from wherever earlier attempts left it.
func (m *match) playRoom(order *job.Battle) error {
	host := &roomHost{match: m}
	config := live.Config{
		Rules:     order.Room,
		Pace:      order.Pace,
		Battle:    m.battle,
		Scheduler: host,
		Output:    host,
		Log:       m.log,
	}
	game := live.NewMatch(config)
	if err := m.relievePredecessor(func() error { return host.playStored(game.Follow) }); err != nil {
		return err
	}
	if err := host.playStored(game.CatchUp); err != nil {
		return err
	}
	feed, stop, err := m.listenToRoom(order.Room.ID)
	if err != nil {
		return err
	}
	defer stop()
	m.beginPublishing()
	return game.Play(m.ctx, feed)
}

// replayRoom plays a room's finished battle again, with the inputs that it had.
func (m *match) replayRoom(order *job.Battle) error {
	stored, err := m.storedInputs(0)
	if err != nil {
		return err
	}
	m.beforeTick, err = live.Replay(order.Room, m.battle, segmentsOf(stored))
	if err != nil {
		return failure(err.Error())
	}
	return m.playSilently(toTheEnd)
}

// playStored gives play what other attempts have stored so far.
func (h *roomHost) playStored(play func(live.History) error) error {
	history, err := h.open()
	if err != nil {
		return err
	}
	h.match.catchUp.target.Store(int64(history.Ticks))
	err = play(history)
	switch {
	case errors.Is(err, live.ErrDiverged):
		return h.match.diverged(history.Ticks)
	case errors.Is(err, live.ErrInputs):
		return failure(err.Error())
	}
	return err
}

// open prepares to publish and to commit, and reads what earlier attempts stored.
func (h *roomHost) open() (history live.History, err error) {
	m := h.match
	h.frames, err = m.bus.Publisher(m.ctx, m.lease)
	if err != nil {
		return history, err
	}
	h.commits, err = m.bus.DriversLog(m.ctx, m.lease)
	if err != nil {
		return history, err
	}
	stored, err := m.storedInputs(0)
	if err != nil {
		return history, err
	}
	hasBegun := len(stored) > 0 || h.frames.Next() > 0
	if hasBegun && h.commits.Next() == 0 {
		return history, h.explainMissingCommits()
	}
	return live.History{
		Kept:       segmentsOf(stored),
		Ticks:      h.commits.Next(),
		LastCommit: segmentsOf(h.commits.Inherited),
		Checksum:   h.commits.InheritedChecksum,
		Published:  h.frames.Next(),
	}, nil
}

// explainMissingCommits is for a battle that has begun, but had no commits a moment ago.
// Either a rival worker has only just begun it, or NATS has lost them.
func (h *roomHost) explainMissingCommits() error {
	commits, err := h.match.bus.DriversLog(h.match.ctx, h.match.lease)
	switch {
	case err != nil:
		return err
	case commits.Next() > 0:
		return bus.ErrFenced
	}
	return errInputsLost
}

func (h *roomHost) Acquire() error {
	return h.match.turn.acquire(h.match.ctx)
}

func (h *roomHost) Release() {
	h.match.turn.release()
}

func (h *roomHost) Compute(before func(), more func() bool) (over bool, err error) {
	h.match.beforeTick = before
	err = h.match.compute(timeSlice, more)
	return h.match.over, err
}

func (h *roomHost) Commit(ticks int, segments []live.Segment, checksum uint64) error {
	return h.commits.Commit(h.match.ctx, ticks, inputsOf(segments), checksum)
}

func (h *roomHost) Keep(segments []live.Segment) error {
	for inputs := range slices.Chunk(inputsOf(segments), job.InputsPerCall) {
		if err := h.match.keepInputs(inputs); err != nil {
			return err
		}
	}
	return nil
}

func (h *roomHost) Tell(socket int, message any) {
	h.match.bus.TellDriver(h.match.lease.ID, socket, message)
}

func (h *roomHost) AddFrame(f *frame.Frame) (full bool) {
	h.encoder.add(f)
	return h.encoder.full()
}

func (h *roomHost) Publish() error {
	if h.encoder.err != nil || len(h.encoder.frames) == 0 {
		return h.encoder.err
	}
	defer h.encoder.reset()
	return h.frames.Publish(h.match.ctx, bus.Chunk{Frames: h.encoder.frames})
}

func (h *roomHost) EndRound() error {
	return h.match.postToOwners()
}

// inputsOf returns segments in the form in which the bus and the database hold every battle's inputs.
func inputsOf(segments []live.Segment) []job.Input {
	inputs := make([]job.Input, len(segments))
	for i, s := range segments {
		inputs[i] = job.Input{Seat: job.DriversSeat, Number: s.Number, Frame: s.First, SendID: strconv.Itoa(s.Number)}
		inputs[i].Content = s.Changes
	}
	return inputs
}

func segmentsOf(inputs []job.Input) []live.Segment {
	segments := make([]live.Segment, len(inputs))
	for i, input := range inputs {
		segments[i] = live.Segment{Number: input.Number, First: input.Frame, Changes: input.Content}
	}
	return segments
}

// listenToRoom passes on what the drivers send, and follows the host's pauses, until stop is called.
func (m *match) listenToRoom(roomID string) (feed live.Feed, stop func(), err error) {
	fromDrivers := make(chan room.Steering, queuedSteering)
	lobbyChanged := make(chan room.Steering, 1)
	heard := make(chan struct{}, 1)
	unsubscribe, err := m.bus.Steered(m.lease.ID, func(steering room.Steering) {
		select {
		case heard <- struct{}{}:
		default:
		}
		queue := fromDrivers
		if steering.Member == 0 {
			queue = lobbyChanged
		}
		select {
		case queue <- steering:
		default:
		}
	})
	if err != nil {
		return feed, nil, err
	}
	paused, err := bus.Paused.Ask(m.ctx, m.bus, roomID)
	if err != nil {
		unsubscribe()
		return feed, nil, err
	}
	answers := make(chan bool)
	pauses := make(chan bool, 1)
	ctx, cancel := context.WithCancel(m.ctx)
	go followPauses(ctx, m.bus, roomID, lobbyChanged, answers)
	go live.HoldThroughOutages(ctx, heard, paused, answers, pauses)
	stop = func() {
		cancel()
		unsubscribe()
	}
	return live.Feed{Steering: fromDrivers, Paused: paused, Pauses: pauses}, stop, nil
}

// followPauses asks a gateway whether the room is paused, whenever its lobby changes and at intervals.
func followPauses(
	ctx context.Context,
	conn *bus.Conn,
	roomID string,
	lobbyChanged <-chan room.Steering,
	pauses chan<- bool,
) {
	for ctx.Err() == nil {
		select {
		case <-lobbyChanged:
		case <-time.After(pausePollTime):
		case <-ctx.Done():
			return
		}
		paused, err := bus.Paused.Ask(ctx, conn, roomID)
		if err != nil {
			continue
		}
		select {
		case pauses <- paused:
		case <-ctx.Done():
		}
	}
}
