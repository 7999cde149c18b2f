package gateway

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store"
)

const (
	// A feed keeps the latest few seconds of a battle, so that spectators who are nearly live cost no reads.
	recentChunks = 64
	recentBytes  = 1 << 20
	// quietTime is the silence after which a feed looks for what it may have missed.
	quietTime = time.Second
)

// feed is this gateway's one subscription to a battle. It never waits for a spectator: it only
// replaces its scene, which its crowd and each other spectator read at their own speed.
type feed struct {
	relay    *relay
	battleID string
	// spectators is guarded by the relay's lock.
	spectators int
	start      func() error
	ctx        context.Context
	stop       context.CancelFunc
	announced  chan struct{}
	crowd      crowd

	// mu orders the writers of scene.
	mu    sync.Mutex
	scene atomic.Pointer[scene]
}

// scene is what is known of a battle at one moment. It does not change.
type scene struct {
	battle *store.Battle
	place  int
	// recent has no gaps, and ends with the newest chunk.
	recent []*chunk
	// over is closed when there is a newer scene.
	over chan struct{}
}

// frames is how many have been published.
func (s *scene) frames() int {
	if len(s.recent) == 0 {
		return 0
	}
	return s.recent[len(s.recent)-1].End()
}

func (s *scene) chunkWith(seq int) *chunk {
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

func (s *scene) standing() standing { return standing{s.battle.State, s.battle.ReplayProblem, s.place} }

func newFeed(r *relay, battleID string) *feed {
	f := &feed{relay: r, battleID: battleID, announced: make(chan struct{}, 1), crowd: crowd{arrivals: make(chan *spectator)}}
	f.ctx, f.stop = context.WithCancel(r.ctx)
	f.scene.Store(&scene{over: make(chan struct{})})
	f.start = sync.OnceValue(func() error {
		// Subscribing before the first look leaves no moment in which a change goes unseen.
		unsubscribe, err := r.Bus.Follow(battleID, f.receive)
		if err != nil {
			return err
		}
		if err := f.refresh(); err != nil {
			unsubscribe()
			return err
		}
		r.running.Go(func() {
			defer unsubscribe()
			f.keepFresh()
		})
		return nil
	})
	return f
}

func (f *feed) change(edit func(*scene)) {
	f.mu.Lock()
	defer f.mu.Unlock()
	old := f.scene.Load()
	next := *old
	next.over = make(chan struct{})
	edit(&next)
	f.scene.Store(&next)
	close(old.over)
}

func (f *feed) receive(stored *bus.Chunk) {
	if stored == nil {
		select {
		case f.announced <- struct{}{}:
		default:
		}
		return
	}
	f.change(func(s *scene) {
		if stored.End() <= s.frames() {
			return
		}
		keep, bytes := 0, 0
		// After a gap, spectators read what was missed from the stream.
		for stored.First <= s.frames() && keep < min(len(s.recent), recentChunks-1) && bytes < recentBytes {
			keep++
			bytes += s.recent[len(s.recent)-keep].Bytes()
		}
		s.recent = append(slices.Clip(s.recent[len(s.recent)-keep:]), newChunk(stored))
	})
}

// keepFresh goes on after the battle has ended, since its link can still be replaced and its bots deleted.
func (f *feed) keepFresh() {
	ticker := time.NewTicker(quietTime)
	defer ticker.Stop()
	for seen := 0; ; {
		select {
		case <-f.ctx.Done():
			return
		case <-f.announced:
		case <-ticker.C:
			if frames := f.scene.Load().frames(); frames > seen {
				seen = frames
				continue
			}
		}
		if err := f.refresh(); err != nil {
			f.relay.Log.Debug("could not refresh a watched battle", "battle", f.battleID, "error", err)
			// Spectators who wake tell their clients that the socket is still alive.
			f.change(func(*scene) {})
		}
	}
}

// refresh reads the battle's row and its newest chunk.
func (f *feed) refresh() error {
	ctx, cancel := context.WithTimeout(f.ctx, 5*time.Second)
	defer cancel()
	battle, err := f.relay.Store.Battle(ctx, f.battleID)
	if errors.Is(err, store.ErrNotFound) {
		// It went with its owner. Its spectators find that their link leads nowhere.
		f.change(func(s *scene) { s.battle = &store.Battle{State: store.Cancelled} })
		return nil
	}
	if err != nil {
		return err
	}
	place, err := f.relay.Store.Place(ctx, battle)
	if err != nil {
		return err
	}
	f.change(func(s *scene) { s.battle, s.place = &battle, place })
	if battle.State != store.Running || battle.Batch {
		return f.relay.Dispatcher.WantReplay(ctx, battle)
	}
	last, err := f.relay.Bus.LastChunk(ctx, f.battleID)
	if last != nil {
		f.receive(last)
	}
	if errors.Is(err, bus.ErrUnavailable) {
		// Spectators may as well wait here as reconnect.
		return nil
	}
	return err
}
