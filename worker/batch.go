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

// batchBattles keeps track of the batch battles that are running.
type batchBattles struct {
	mu sync.Mutex
	// longOwners lists the owner of each one that has outlasted longBattle, and short counts the rest.
	longOwners []string
	short      int
}

// usersToSkip returns the users who should get no more batch battles here, because the slots are
// busy and they have a long one running. Other users' battles share the slots with theirs.
func (b *batchBattles) usersToSkip(slots int) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	if len(b.longOwners)+b.short < slots {
		return nil
	}
	return slices.Clone(b.longOwners)
}

// enterBatch keeps track of a batch battle until leave is called, and sizes the lane by how long it took.
func (a *attempt) enterBatch(owner string) (leave func()) {
	b := &a.worker.batch
	began := time.Now()
	b.mu.Lock()
	defer b.mu.Unlock()
	b.short++
	var long, ended bool
	timer := time.AfterFunc(longBattle, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if ended {
			return
		}
		long = true
		b.short--
		b.longOwners = append(b.longOwners, owner)
		a.leavePlace()
	})
	return func() {
		timer.Stop()
		b.mu.Lock()
		defer b.mu.Unlock()
		ended = true
		if long {
			i := slices.Index(b.longOwners, owner)
			b.longOwners = slices.Delete(b.longOwners, i, i+1)
		} else {
			b.short--
		}
		places := int64(a.worker.Slots)
		if time.Since(began) < quickBattle {
			places++
		}
		a.places.resize(places)
	}
}
