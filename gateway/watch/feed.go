package watch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/internal/fair"
	"github.com/gunheat/gunheat/store"
)

const (
	// A feed keeps the latest few seconds of a battle, so that spectators who are nearly live cost no reads.
	recentChunks = 64
	recentBytes  = 1 << 20
	// quietTime is the silence after which a feed looks for what it may have missed.
	quietTime      = time.Second
	refreshTimeout = 5 * time.Second
)

// feed is this gateway's one subscription to a battle. It never waits for a spectator: it only
// replaces its snapshot, which its fanout and each other spectator read at their own speed.
type feed struct {
	relay    *Relay
	battleID string
	// spectators is guarded by the relay's lock.
	spectators int
	// start subscribes and takes the first snapshot. Only its first call does anything.
	start func() error
	ctx   context.Context
	stop  context.CancelFunc
	// announced is ready after a notice that the battle's state has changed.
	announced chan struct{}
	fanout    fanout

	// mu orders the writers of snapshot.
	mu       sync.Mutex
	snapshot atomic.Pointer[snapshot]
}

// snapshot is what is known of a battle at one moment. It does not change.
type snapshot struct {
	battle *store.Battle
	// place is its place in the queue.
	place   int
	catchUp catchUp
	// recent has no gaps, and ends with the newest chunk.
	recent []*chunk
	// replaced is closed when there is a newer snapshot.
	replaced chan struct{}
}

// catchUp says whether new frames wait for a worker that is playing the battle again, and how far that has come.
type catchUp struct {
	waiting bool
	percent int
}

// frames is how many have been published.
func (s *snapshot) frames() int {
	if len(s.recent) == 0 {
		return 0
	}
	return s.recent[len(s.recent)-1].End()
}

// chunkWith returns the recent chunk that has a frame, or nil.
func (s *snapshot) chunkWith(seq int) *chunk {
	for _, c := range slices.Backward(s.recent) {
		if c.First <= seq {
			if seq < c.End() {
				return c
			}
			break
		}
	}
	return nil
}

func (s *snapshot) status() status {
	return status{s.battle.State, s.battle.ReplayProblem, s.place, s.catchUp}
}

func newFeed(r *Relay, battleID, ownerID string) *feed {
	f := &feed{
		relay:     r,
		battleID:  battleID,
		announced: make(chan struct{}, 1),
		fanout:    fanout{arrivals: make(chan *spectator)},
	}
	// A feed serves all its spectators, so its queries are charged to the battle's owner.
	charged := fair.Charge(r.sockets.Context(), fair.Party{Address: "feeds", UserID: "feeds of " + ownerID})
	f.ctx, f.stop = context.WithCancel(charged)
	f.snapshot.Store(&snapshot{replaced: make(chan struct{})})
	f.start = sync.OnceValue(func() error {
		// Subscribing before the first look leaves no moment in which a change goes unseen.
		unsubscribe, err := r.bus.Follow(battleID, f.receive)
		if err != nil {
			return err
		}
		if err := f.refresh(); err != nil {
			unsubscribe()
			return err
		}
		r.sockets.Go(func() {
			defer unsubscribe()
			f.keepFresh()
		})
		return nil
	})
	return f
}

// change replaces the snapshot with an edited copy, and so wakes all who wait for it.
func (f *feed) change(edit func(*snapshot)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	old := f.snapshot.Load()
	next := *old
	next.replaced = make(chan struct{})
	edit(&next)
	f.snapshot.Store(&next)
	close(old.replaced)
}

// receive takes a chunk from the bus, or nil for a notice that the battle's state has changed.
func (f *feed) receive(stored *bus.Chunk) {
	if stored == nil {
		select {
		case f.announced <- struct{}{}:
		default:
		}
		return
	}
	f.change(func(s *snapshot) {
		if stored.End() <= s.frames() {
			return
		}
		s.catchUp = catchUp{}
		// After a gap, no older chunk is kept, and spectators read what was missed from the stream.
		noGap := stored.First <= s.frames()
		keep, bytes := 0, 0
		for noGap && keep < min(len(s.recent), recentChunks-1) && bytes < recentBytes {
			keep++
			bytes += s.recent[len(s.recent)-keep].Bytes()
		}
		s.recent = append(slices.Clip(s.recent[len(s.recent)-keep:]), newChunk(stored))
	})
}

// keepFresh refreshes after each notice, and whenever no frames have come for a while. It goes on after
// the battle has ended, since its link can still be replaced and its bots deleted.
func (f *feed) keepFresh() {
	ticker := time.NewTicker(quietTime)
	defer ticker.Stop()
	seen := 0
	for {
		select {
		case <-f.ctx.Done():
			return
		case <-f.announced:
		case <-ticker.C:
			frames := f.snapshot.Load().frames()
			if frames > seen {
				seen = frames
				continue
			}
		}
		if err := f.refresh(); err != nil {
			f.relay.gate.Log.Debug("could not refresh a watched battle", "battle", f.battleID, "error", err)
			// A new snapshot wakes the spectators, who then keep their sockets alive.
			f.change(func(*snapshot) {})
		}
	}
}

// refresh reads the battle's row and its newest chunk. It needs only NATS for the chunk, so that spectators
// get every frame while the database is away.
func (f *feed) refresh() error {
	err := f.readBattle()
	battle := f.snapshot.Load().battle
	if battle == nil || battle.Ended() || battle.Kind.Batch() {
		return err
	}
	if err == nil && battle.State == store.Queued {
		return nil
	}
	return errors.Join(err, f.readNewestChunk())
}

func (f *feed) readBattle() error {
	ctx, cancel := context.WithTimeout(f.ctx, refreshTimeout)
	defer cancel()
	battle, err := f.relay.gate.Store.Battle(ctx, f.battleID)
	if errors.Is(err, store.ErrNotFound) {
		// It was deleted with its owner. This one has no watch token, so its spectators fail their access check.
		f.change(func(s *snapshot) { s.battle = &store.Battle{State: store.Cancelled} })
		return nil
	}
	if err != nil {
		return err
	}
	place, err := f.relay.gate.Store.Place(ctx, battle)
	if err != nil {
		return err
	}
	f.change(func(s *snapshot) {
		s.battle = &battle
		s.place = place
		if battle.Ended() {
			s.catchUp = catchUp{}
		}
	})
	if battle.State != store.Running || battle.Kind.Batch() {
		return f.relay.gate.Dispatcher.WantReplay(ctx, battle)
	}
	return nil
}

func (f *feed) readNewestChunk() error {
	ctx, cancel := context.WithTimeout(f.ctx, refreshTimeout)
	defer cancel()
	known := f.snapshot.Load().frames()
	last, err := f.relay.bus.LastChunk(ctx, f.battleID)
	if last != nil {
		f.receive(last)
	}
	var found catchUp
	found.waiting, found.percent = f.relay.bus.CatchUp(ctx, f.battleID)
	if last != nil && last.End() < known {
		// NATS lost the frames, and they are being published again.
		found = catchUp{true, 100 * last.End() / known}
	}
	if found != f.snapshot.Load().catchUp {
		f.change(func(s *snapshot) { s.catchUp = found })
	}
	if errors.Is(err, bus.ErrUnavailable) {
		// Spectators may as well wait here as reconnect.
		return nil
	}
	return err
}
