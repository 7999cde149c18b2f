package worker

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// batchHandicap is how long batch battles stand aside for live ones between two slices.
const batchHandicap = 200 * time.Millisecond

// slots shares out the right to compute, a slice at a time. The next slice goes to the party
// that has gone longest without one, so a new battle starts at once however long the others
// are, and a user gains nothing by starting many.
type slots struct {
	mu      sync.Mutex
	free    int
	waiting []*turn
	// served is when each party last got a slice, and arrived numbers the turns that have waited.
	served  map[party]time.Time
	arrived int
}

// party is one user's battles in one lane.
type party struct {
	owner string
	lane  job.Lane
}

// turn is one battle's place at the slots.
type turn struct {
	slots   *slots
	party   party
	order   int
	holding bool
	granted chan struct{}
}

func newSlots(count int) *slots { return &slots{free: count, served: map[party]time.Time{}} }

func (s *slots) newTurn(p party) *turn {
	return &turn{slots: s, party: p, granted: make(chan struct{}, 1)}
}

// acquire waits for a slot. A turn that has one gives it up first, to any that comes before it.
func (t *turn) acquire(ctx context.Context) error {
	s := t.slots
	s.mu.Lock()
	// A user's live battles advance together. Batch ones keep their order, and end one by one.
	if t.order == 0 || t.party.lane == job.Live {
		s.arrived++
		t.order = s.arrived
	}
	s.waiting = append(s.waiting, t)
	t.vacate()
	s.mu.Unlock()
	select {
	case <-t.granted:
		return nil
	case <-ctx.Done():
		t.release()
		return ctx.Err()
	}
}

// release gives up the turn's slot, or its wait for one.
func (t *turn) release() {
	s := t.slots
	s.mu.Lock()
	defer s.mu.Unlock()
	s.waiting = slices.DeleteFunc(s.waiting, func(other *turn) bool { return other == t })
	t.vacate()
}

// vacate frees the slot that the turn holds, and hands out all that are free. The caller has the lock.
func (t *turn) vacate() {
	s := t.slots
	if t.holding {
		t.holding = false
		s.free++
	}
	for s.free > 0 && len(s.waiting) > 0 {
		next := slices.MinFunc(s.waiting, func(a, b *turn) int {
			return cmp.Or(s.served[a.party].Compare(s.served[b.party]), cmp.Compare(a.order, b.order))
		})
		s.waiting = slices.DeleteFunc(s.waiting, func(other *turn) bool { return other == next })
		s.noteServed(next.party)
		s.free--
		next.holding = true
		next.granted <- struct{}{}
	}
}

func (s *slots) noteServed(p party) {
	now := time.Now()
	if _, known := s.served[p]; !known {
		maps.DeleteFunc(s.served, func(_ party, at time.Time) bool { return now.Sub(at) > time.Minute })
	}
	if p.lane == job.Batch {
		now = now.Add(batchHandicap)
	}
	s.served[p] = now
}
