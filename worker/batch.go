package worker

import (
	"slices"
	"sync"
	"time"
)

const (
	// After a batch battle shorter than quickBattle, the next is claimed while another still
	// plays, since the claim would otherwise be a large part of its cost.
	quickBattle = 500 * time.Millisecond
	// After longBattle, a batch battle no longer keeps other users' battles out of the worker.
	longBattle = 5 * time.Second
)

// longBatches lists the owner of each batch battle that has outlasted longBattle, and counts the rest.
type longBatches struct {
	mu     sync.Mutex
	owners []string
	short  int
}

// crowd returns the users who should get no more batch battles here, because the slots are
// busy and they have a long one running. Other users' battles share the slots with theirs.
func (l *longBatches) crowd(slots int) []string {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.owners)+l.short < slots {
		return nil
	}
	return slices.Clone(l.owners)
}

// enterBatch keeps track of a batch battle until leave is called, and sizes the lane by how long it took.
func (a *attempt) enterBatch(owner string) (leave func()) {
	l, began := &a.batch, time.Now()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.short++
	var long, left bool
	timer := time.AfterFunc(longBattle, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if long = !left; long {
			l.short, l.owners = l.short-1, append(l.owners, owner)
			a.leavePlace()
		}
	})
	return func() {
		timer.Stop()
		l.mu.Lock()
		defer l.mu.Unlock()
		if left = true; long {
			i := slices.Index(l.owners, owner)
			l.owners = slices.Delete(l.owners, i, i+1)
		} else {
			l.short--
		}
		places := int64(a.Slots)
		if time.Since(began) < quickBattle {
			places++
		}
		a.places.resize(places)
	}
}
