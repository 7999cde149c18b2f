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
	// After a measurement a user is left alone for userRest, so that a burst of results is measured once. That
	// grows by a second for each restBytes of rows that had to be read, so large accounts cost little too.
	userRest  = 2 * time.Second
	restBytes = 16 << 20
)

// measurer measures a user, and returns the size of the rows that it read.
type measurer func(ctx context.Context, userID string) (bytes int64, err error)

// measuringQueue holds the users whose storage has changed since they were measured.
type measuringQueue struct {
	measure measurer

	mu      sync.Mutex
	waiting map[string]bool
	// restUntil is used only by work.
	restUntil map[string]time.Time
}

func newMeasuringQueue(measure measurer) *measuringQueue {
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
		bytes, err := q.measure(ctx, userID)
		if err != nil {
			failures = errors.Join(failures, err)
			q.add(userID)
		}
		q.restUntil[userID] = time.Now().Add(userRest + time.Duration(bytes/restBytes)*time.Second)
	}
	return failures
}
