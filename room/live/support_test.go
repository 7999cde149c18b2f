package live_test

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/room/live"
)

// The tests' room has two drivers. Each member's first socket has the member's number.
const (
	ada, adasSeat = 1, 0
	bob, bobsSeat = 2, 1

	pace     = 20
	interval = time.Second / pace
)

// host stands in for the worker. It plays a real battle, and remembers all that the match sends out.
type host struct {
	t        *testing.T
	rules    *room.Rules
	battle   *battle.Battle
	steering chan room.Steering
	pauses   chan bool
	stop     context.CancelFunc
	ended    chan error

	mu      sync.Mutex
	history live.History
	// commitErr fails each commit, and keepGate holds up each Keep until it is closed.
	commitErr error
	keepGate  chan struct{}
	told      map[int][]message
	queued    []int
	// published is the seq of each frame that spectators got.
	published []int
}

// message is any that a driver is told.
type message struct {
	Type   string
	Seq    int
	Ticks  [][]byte
	Sensed []room.Sensed
	Clock  room.Clock
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newBattle has two rounds. Tanks that do nothing run out of energy in a minute or so.
func newBattle(t *testing.T) *battle.Battle {
	r := recipe.Default()
	r.Rounds = 2
	r.Seats = []recipe.Seat{{Name: "ada", Driver: true}, {Name: "bob", Driver: true}}
	// They face the same way, so neither radar sees the other.
	r.Starts = []recipe.Start{{X: 100, Y: 100}, {X: 700, Y: 100}}
	b, err := new(battle.Runner).Start(t.Context(), r, make([][]byte, 2), battle.Options{})
	must(t, err)
	t.Cleanup(b.Close)
	return b
}

func newHost(t *testing.T, rules room.Rules, history live.History) *host {
	rules.Number = 1
	rules.Drivers = []int{ada, bob}
	return &host{
		t:        t,
		rules:    &rules,
		battle:   newBattle(t),
		steering: make(chan room.Steering, 100),
		pauses:   make(chan bool, 1),
		ended:    make(chan error, 1),
		history:  history,
		told:     map[int][]message{},
	}
}

// play runs the match in the background, as a worker would.
func (h *host) play() *host {
	config := live.Config{
		Rules: h.rules, Pace: pace, Battle: h.battle, Scheduler: h, Output: h, Log: slog.New(slog.DiscardHandler),
	}
	match := live.NewMatch(config)
	history := h.history
	ctx, stop := context.WithCancel(h.t.Context())
	h.stop = stop
	go func() {
		// The first look at a predecessor's history finds half of it.
		early := history
		early.Published /= 2
		err := match.Follow(early)
		if err == nil {
			err = match.CatchUp(history)
		}
		if err == nil {
			err = match.Play(ctx, live.Feed{Steering: h.steering, Pauses: h.pauses})
		}
		h.ended <- err
	}()
	synctest.Wait()
	return h
}

// begin returns a new battle to which both drivers have just connected.
func begin(t *testing.T, rules room.Rules) *host {
	return newHost(t, rules, live.History{}).play().connect()
}

func (h *host) connect() *host {
	h.send(ada, room.Request{})
	h.send(bob, room.Request{})
	return h
}

// kill ends the match as a dying worker would, and returns what a successor finds.
func (h *host) kill() live.History {
	h.stop()
	if err := <-h.ended; !errors.Is(err, context.Canceled) {
		h.t.Fatalf("the match ended with %v", err)
	}
	synctest.Wait()
	return h.stored()
}

func (h *host) stored() live.History {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.history
}

func (h *host) send(member int, request room.Request) {
	h.sendOn(member, member, request)
}

func (h *host) sendOn(socket, member int, request room.Request) {
	h.steering <- room.Steering{Member: member, Socket: socket, Request: request}
	synctest.Wait()
}

// holding is a request that holds some keys for some ticks from seq on.
func holding(seat int, keys drive.Keys, seq, ticks int) room.Request {
	inputs := slices.Repeat([]drive.Input{{Keys: keys}}, ticks)
	return room.Request{Type: "inputs", Battle: 1, Seat: seat, Seq: seq, Inputs: inputs}
}

func (h *host) setPaused(paused bool) {
	h.pauses <- paused
	synctest.Wait()
}

// pass moves synctest's clock on, and lets the match do all that falls due.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (h *host) expectTicks(want int, when string) {
	h.t.Helper()
	if got := h.stored().Ticks; got != want {
		h.t.Fatalf("%s, %d ticks are committed, want %d", when, got, want)
	}
}

func (h *host) messages(socket int) []message {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.told[socket])
}

// clock is the latest that a socket was told.
func (h *host) clock(socket int) room.Clock {
	messages := h.messages(socket)
	return messages[len(messages)-1].Clock
}

// adasKeys lists what counted for Ada on each tick, as Bob was told it.
func (h *host) adasKeys() (keys []drive.Keys) {
	for _, m := range h.messages(bob) {
		for _, encoded := range m.Ticks {
			tick, err := drive.DecodeTick(encoded)
			must(h.t, err)
			keys = append(keys, tick.Inputs[adasSeat].Keys)
		}
	}
	return keys
}

// expectFrames checks that spectators got just the frames from first up to end, in order.
func (h *host) expectFrames(first, end int) {
	h.t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	var want []int
	for seq := first; seq < end; seq++ {
		want = append(want, seq)
	}
	if !slices.Equal(h.published, want) {
		h.t.Fatalf("spectators got the frames %v, want those from %d up to %d", h.published, first, end)
	}
}

func (h *host) Acquire() error  { return nil }
func (h *host) Release()        {}
func (h *host) EndRound() error { return nil }

func (h *host) Compute(before func(), more func() bool) (over bool, err error) {
	for {
		before()
		if !h.battle.Step() {
			return true, h.battle.Err()
		}
		if !more() {
			return false, nil
		}
	}
}

func (h *host) Commit(ticks int, segments []live.Segment, checksum uint64) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.commitErr != nil {
		return h.commitErr
	}
	h.history.Ticks += ticks
	h.history.Checksum = checksum
	h.history.LastCommit = slices.Clone(segments)
	return nil
}

func (h *host) Keep(segments []live.Segment) error {
	if h.keepGate != nil {
		<-h.keepGate
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, segment := range segments {
		// As in the database, keeping a segment again changes nothing.
		if segment.Number == len(h.history.Kept) {
			h.history.Kept = append(h.history.Kept, segment)
		}
	}
	return nil
}

func (h *host) Tell(socket int, sent any) {
	var m message
	text, err := json.Marshal(sent)
	if err := errors.Join(err, json.Unmarshal(text, &m)); err != nil {
		h.t.Error(err)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if end := m.Seq + len(m.Ticks) + len(m.Sensed); end > h.history.Ticks {
		h.t.Errorf("a driver was told %d ticks, and only %d are committed", end, h.history.Ticks)
	}
	h.told[socket] = append(h.told[socket], m)
}

func (h *host) AddFrame(f *frame.Frame) (full bool) {
	const framesPerChunk = 100
	h.queued = append(h.queued, f.Seq)
	return len(h.queued) == framesPerChunk
}

func (h *host) Publish() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.published = append(h.published, h.queued...)
	h.history.Published += len(h.queued)
	h.queued = nil
	if h.history.Published > h.history.Ticks {
		h.t.Errorf("spectators got %d frames, and only %d are committed", h.history.Published, h.history.Ticks)
	}
	return nil
}
