package watch

import (
	"sync"
	"time"

	"github.com/gunheat/gunheat/gateway/socket"
)

// shardSize is how many spectators one goroutine writes to. That many take it a few milliseconds a chunk.
const shardSize = 512

// fanout serves those of a feed's spectators who are up to date, and get just the public frames. They
// have no goroutine of their own to wake, and so cost little but the write. A spectator who needs more, or
// whose socket is full, leaves the fanout and gets a goroutine back, so that nobody waits for them.
type fanout struct {
	// arrivals is read by each shard that is not full.
	arrivals chan *spectator

	mu      sync.Mutex
	members int
	shards  int
}

// joinFanout takes over a spectator who has been sent all of a snapshot. It fails if their socket ends first.
func (f *feed) joinFanout(s *spectator, sent *snapshot) bool {
	if f.fanout.add() {
		f.relay.sockets.Go(f.serveShard)
	}
	s.sent = sent
	select {
	case f.fanout.arrivals <- s:
		return true
	case <-s.socket.Context().Done():
		f.fanout.remove()
		return false
	}
}

// add counts one more member, and reports whether that needs a new shard.
func (o *fanout) add() (needsShard bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.members++
	needsShard = o.members > o.shards*shardSize
	if needsShard {
		o.shards++
	}
	return needsShard
}

func (o *fanout) remove() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.members--
}

// serveShard takes up to shardSize spectators, and sends them each new snapshot, until the feed stops.
func (f *feed) serveShard() {
	var shard []*spectator
	latest := f.snapshot.Load()
	for {
		arrivals := f.fanout.arrivals
		if len(shard) == shardSize {
			arrivals = nil
		}
		select {
		case s := <-arrivals:
			shard = append(shard, f.update([]*spectator{s}, f.snapshot.Load())...)
		case <-latest.replaced:
			latest = f.snapshot.Load()
			shard = f.update(shard, latest)
		case <-f.ctx.Done():
			f.update(shard, latest)
			return
		}
	}
}

// update brings spectators up to a snapshot, and returns those who stay. The others get a goroutine each.
func (f *feed) update(spectators []*spectator, latest *snapshot) []*spectator {
	staying := spectators[:0]
	now := time.Now()
	for _, s := range spectators {
		if f.ctx.Err() == nil && (s.sent == latest || s.keepUp(latest, now)) {
			s.sent = latest
			staying = append(staying, s)
			continue
		}
		f.fanout.remove()
		go s.resume()
	}
	clear(spectators[len(staying):])
	return staying
}

// keepUp sends what is new to a spectator in the fanout, without ever waiting. It reports false if the
// spectator needs anything that could take a wait, and so must leave the fanout.
func (s *spectator) keepUp(latest *snapshot, now time.Time) bool {
	if s.socket.Context().Err() != nil || latest.battle.Ended() || s.recheckIsDue(latest.battle, now) {
		return false
	}
	if s.descriptionIsDue(latest, now) {
		text, err := s.description(latest)
		if err != nil {
			return false
		}
		taken, sent := s.socket.Offer(socket.Prepare(text), now)
		if taken {
			s.told = latest.status()
		}
		if !sent {
			return false
		}
	}
	for s.next < latest.frames() {
		c := latest.chunkWith(s.next)
		wantsItWhole := c != nil && c.First == s.next && c.End() < s.to
		if !wantsItWhole {
			return false
		}
		taken, sent := s.socket.Offer(c.public(), now)
		if taken {
			s.next = c.End()
			s.sequence = c.Sequence
		}
		if !sent {
			return false
		}
	}
	return true
}
