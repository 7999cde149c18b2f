package dispatch

import (
	"context"
	"errors"
	"maps"
	"sync"
	"time"
)

const (
	measuringInterval = 250 * time.Millisecond
	// After a measurement, the same thing is left alone for restFactor times as long as it took, up to maxRest.
	restFactor = 20
	maxRest    = time.Minute
	// userRest lets a user's burst of results be measured once.
	userRest = 2 * time.Second
)

func restAfter(took time.Duration) time.Duration { return min(took*restFactor, maxRest) }

// measuringQueue holds the users whose storage has changed since they were measured.
type measuringQueue struct {
	measure func(ctx context.Context, userID string) error

	mu      sync.Mutex
	waiting map[string]bool
	// restUntil is used only by work.
	restUntil map[string]time.Time
}

func newMeasuringQueue(measure func(context.Context, string) error) *measuringQueue {
	return &measuringQueue{measure: measure, waiting: map[string]bool{}, restUntil: map[string]time.Time{}}
}

func (q *measuringQueue) add(userID string) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiting[userID] = true
}

// takeRested removes and returns the waiting users whose rest is over.
func (q *measuringQueue) takeRested() (userIDs []string) {
	maps.DeleteFunc(q.restUntil, func(_ string, until time.Time) bool { return time.Now().After(until) })
	q.mu.Lock()
	defer q.mu.Unlock()
	for userID := range q.waiting {
		_, resting := q.restUntil[userID]
		if !resting {
			userIDs = append(userIDs, userID)
			delete(q.waiting, userID)
		}
	}
	return userIDs
}

// work measures each user who is due. One who fails waits for another turn.
func (q *measuringQueue) work(ctx context.Context) (failures error) {
	for _, userID := range q.takeRested() {
		began := time.Now()
		if err := q.measure(ctx, userID); err != nil {
			failures = errors.Join(failures, err)
			q.add(userID)
		}
		q.restUntil[userID] = time.Now().Add(max(userRest, restAfter(time.Since(began))))
	}
	return failures
}
