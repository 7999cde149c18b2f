package worker

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// admissionTime is how long a lane waits for one job's claim before it pulls the next. Claims
// that are made one by one see how much memory is really free.
const admissionTime = 50 * time.Millisecond

// lane is a worker's end of one queue of jobs.
type lane struct {
	// places holds a token for each job that is being claimed, or has not yet outlasted the lane's patience.
	places chan struct{}
	// ended wakes the job that has waited the longest for room, when another ends.
	ended chan struct{}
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

// awaitRoom waits until a job ends here, or for a delay, after which another worker may have room.
func (l *lane) awaitRoom(ctx context.Context, delay time.Duration) {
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
