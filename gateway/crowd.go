package gateway

import (
	"sync"
	"time"
)

// rowSize is how many spectators one goroutine writes to. They take it a few milliseconds a chunk.
const rowSize = 512

// crowd is a feed's spectators who are live and get just the public frames. They have no
// goroutine to wake, and cost little but the write. One who needs more, or whose socket is
// full, gets a goroutine back, so that nobody waits for them.
type crowd struct {
	arrivals chan *spectator

	mu           sync.Mutex
	seated, rows int
}

// seat takes over a spectator who has had all of a scene, unless their socket ends first.
func (f *feed) seat(s *spectator, had *scene) bool {
	c := &f.crowd
	c.mu.Lock()
	if c.seated++; c.seated > c.rows*rowSize {
		c.rows++
		f.relay.running.Go(f.serveRow)
	}
	c.mu.Unlock()
	s.had = had
	select {
	case c.arrivals <- s:
		return true
	case <-s.socket.ctx.Done():
		c.vacate()
		return false
	}
}

func (c *crowd) vacate() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.seated--
}

func (f *feed) serveRow() {
	var row []*spectator
	// serve returns those who stay.
	serve := func(spectators []*spectator, now *scene) []*spectator {
		stay, clock := spectators[:0], time.Now()
		for _, s := range spectators {
			if f.ctx.Err() == nil && (s.had == now || s.keepUp(now, clock)) {
				s.had, stay = now, append(stay, s)
				continue
			}
			f.crowd.vacate()
			go s.resume()
		}
		clear(spectators[len(stay):])
		return stay
	}
	for now := f.scene.Load(); ; {
		arrivals := f.crowd.arrivals
		if len(row) == rowSize {
			arrivals = nil
		}
		select {
		case s := <-arrivals:
			row = append(row, serve([]*spectator{s}, f.scene.Load())...)
		case <-now.over:
			now = f.scene.Load()
			row = serve(row, now)
		case <-f.ctx.Done():
			serve(row, now)
			return
		}
	}
}

// keepUp is advance for one of the crowd. It never waits, and reports whether it has left nothing to do.
func (s *spectator) keepUp(now *scene, clock time.Time) bool {
	if s.socket.ctx.Err() != nil || now.battle.Ended() || s.accessIsDue(now.battle, clock) {
		return false
	}
	if s.descriptionIsDue(now, clock) {
		text, err := s.description(now)
		if err != nil {
			return false
		}
		taken, sent := s.socket.offer(framed(text), clock)
		if taken {
			s.told = now.standing()
		}
		if !sent {
			return false
		}
	}
	for s.next < now.frames() {
		c := now.chunkWith(s.next)
		if c == nil || c.First != s.next || c.End() >= s.to {
			return false
		}
		taken, sent := s.socket.offer(c.public().framed, clock)
		if taken {
			s.next, s.sequence = c.End(), c.Sequence
		}
		if !sent {
			return false
		}
	}
	return true
}
