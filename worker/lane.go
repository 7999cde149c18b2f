package worker

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

const (
	// admissionTime is how long a lane waits for one job's claim before it pulls the next. Claims
	// that are made one by one see how much memory is really free.
	admissionTime = 50 * time.Millisecond
	// Jobs that wait for room are claimed again so seldom that this takes one part in retryShare of a lane's time.
	retryShare = 4
	maxWait    = 10 * time.Second
)

// lane is a worker's end of one queue of jobs.
type lane struct {
	// places holds a token for each job that is being claimed, or has not yet outlasted the lane's patience.
	places chan struct{}
	// ended wakes the job that has waited the longest for room, when another ends.
	ended   chan struct{}
	waiting atomic.Int64
}

// serveLane pulls a job whenever the lane has a free place.
func (w *worker) serveLane(ctx context.Context, name job.Lane) {
	queue := w.Bus.Queue(name)
	l := &lane{places: make(chan struct{}, name.Places(w.Slots)), ended: make(chan struct{})}
	w.running.Go(func() {
		for l.takePlace(ctx) {
			w.awaitDisk(ctx)
			delivery, err := queue.Next(ctx)
			if err != nil {
				return
			}
			a := w.newAttempt(context.WithoutCancel(ctx), delivery.Job, l)
			w.running.Go(func() { a.leaveWhen(ctx, delivery) })
			w.running.Go(func() { a.run(delivery) })
			select {
			case <-a.admitted:
			case <-time.After(admissionTime):
			}
		}
	})
}

func (l *lane) takePlace(ctx context.Context) bool {
	select {
	case l.places <- struct{}{}:
		return true
	case <-ctx.Done():
		return false
	}
}

func (l *lane) leavePlace() { <-l.places }

// waitFor is how long a job waits before it is claimed again, when so many wait and a claim takes so long. NATS
// delivers a job that was returned before any new one, so many that came back soon would keep a newcomer's out.
func waitFor(least time.Duration, waiting int64, claimTime time.Duration) time.Duration {
	return max(least, min(time.Duration(waiting)*claimTime*retryShare, maxWait))
}

// awaitRoom waits until a job ends here, or for a while, after which another worker may have room.
func (l *lane) awaitRoom(ctx context.Context, least, claimTime time.Duration) {
	delay := waitFor(least, l.waiting.Add(1), claimTime)
	defer l.waiting.Add(-1)
	select {
	case <-l.ended:
	case <-time.After(delay):
	case <-ctx.Done():
	}
}

func (l *lane) noteEnd() {
	select {
	case l.ended <- struct{}{}:
	default:
	}
}
