package worker

import (
	"context"
	"sync"
)

// budget is an amount, of bytes or of places, that is taken and given back.
type budget struct {
	mu          sync.Mutex
	limit, used int64
	// eased is ready after more has become free. Only one goroutine waits for a budget.
	eased chan struct{}
}

func newBudget(limit int64) *budget { return &budget{limit: limit, eased: make(chan struct{}, 1)} }

func (b *budget) free() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.limit - b.used
}

func (b *budget) tryTake(amount int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.used+amount > b.limit {
		return false
	}
	b.used += amount
	return true
}

func (b *budget) take(ctx context.Context, amount int64) error {
	for ctx.Err() == nil && !b.tryTake(amount) {
		select {
		case <-b.eased:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

func (b *budget) give(amount int64) { b.change(func() { b.used -= amount }) }

func (b *budget) resize(limit int64) { b.change(func() { b.limit = limit }) }

func (b *budget) change(edit func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	edit()
	select {
	case b.eased <- struct{}{}:
	default:
	}
}
