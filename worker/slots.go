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

const (
	// batchHandicap is how long batch battles stand aside for live ones between two slices.
	batchHandicap = 200 * time.Millisecond
	// After overdueTime, a job that has not yielded loses its slot, and goes on without one. It is compiling a
	// module, or waiting for a child process, and others should not wait for that.
	overdueTime = 3 * timeSlice
)

// slots shares out the right to compute, a slice at a time. The next slice goes to the address that has gone longest
// without one, and there to the user who has. So a new battle starts at once however long the others are, and nobody
// gains by starting many, or by becoming many guests.
type slots struct {
	count int

	mu      sync.Mutex
	free    int
	waiting []*turn
	// served is when each party and each address last got a slice, and arrived numbers the turns that have waited.
	served  map[party]time.Time
	arrived int
	// computing counts each party's turns that have a slot or are overdue. No party has more than there are slots.
	computing map[party]int
}

// party is one user's jobs in one lane.
type party struct {
	network, owner string
	lane           job.Lane
}

// address stands for all the parties in a lane that share the party's network.
func (p party) address() party { return party{network: p.network, lane: p.lane} }

// turn is one job's place at the slots.
type turn struct {
	slots *slots
	party party
	order int
	// computing is set from the grant of a slot until the turn gives it up, and holding until it loses it.
	computing, holding bool
	grantedAt          time.Time
	overdue            *time.Timer
	granted            chan struct{}
}

func newSlots(count int) *slots {
	return &slots{count: count, free: count, served: map[party]time.Time{}, computing: map[party]int{}}
}

func (s *slots) newTurn(p party) *turn {
	t := &turn{slots: s, party: p, granted: make(chan struct{}, 1)}
	t.overdue = time.AfterFunc(overdueTime, t.loseSlot)
	return t
}

func (t *turn) hasSlot() bool {
	t.slots.mu.Lock()
	defer t.slots.mu.Unlock()
	return t.holding
}

// acquire waits for a slot. A turn that has one gives it up first, to any that comes before it.
func (t *turn) acquire(ctx context.Context) error {
	s := t.slots
	s.mu.Lock()
	// A user's live battles advance together. Batch ones keep their order, and end one by one.
	if t.order == 0 || t.party.lane != job.Batch {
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
	select {
	case <-t.granted:
	default:
	}
	t.vacate()
}

func (t *turn) loseSlot() {
	s := t.slots
	s.mu.Lock()
	defer s.mu.Unlock()
	if t.holding && time.Since(t.grantedAt) >= overdueTime {
		t.holding = false
		s.free++
		s.handOut()
	}
}

// vacate frees the slot that the turn holds, and hands out all that are free. The caller has the lock.
func (t *turn) vacate() {
	s := t.slots
	t.overdue.Stop()
	if t.holding {
		s.free++
	}
	if t.computing {
		s.computing[t.party]--
	}
	if s.computing[t.party] == 0 {
		delete(s.computing, t.party)
	}
	t.holding = false
	t.computing = false
	s.handOut()
}

func (s *slots) handOut() {
	for s.free > 0 {
		next := s.next()
		if next == nil {
			return
		}
		s.waiting = slices.DeleteFunc(s.waiting, func(other *turn) bool { return other == next })
		s.noteServed(next.party)
		s.free--
		s.computing[next.party]++
		next.holding = true
		next.computing = true
		next.grantedAt = time.Now()
		next.overdue.Reset(overdueTime)
		next.granted <- struct{}{}
	}
}

// next returns the waiting turn that should have the next slot, or nil.
func (s *slots) next() (first *turn) {
	for _, t := range s.waiting {
		if s.computing[t.party] < s.count && (first == nil || s.compare(t, first) < 0) {
			first = t
		}
	}
	return first
}

func (s *slots) compare(a, b *turn) int {
	return cmp.Or(
		s.served[a.party.address()].Compare(s.served[b.party.address()]),
		s.served[a.party].Compare(s.served[b.party]),
		cmp.Compare(a.order, b.order),
	)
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
	s.served[p.address()] = now
}
