package bus

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/gunheat/gunheat/bus/job"
)

// pullTime is how long one request for a job stays open. It is short because nothing tells us when the
// server that holds the request dies, and because a frozen worker's open request is still given a job.
const pullTime = 2 * time.Second

func jobSubject(j job.Job) string { return "jobs." + string(j.Lane) + "." + j.ID }

// Offer puts a job in its lane, unless it is there already. Any number of gateways may offer
// the same job at once.
func (c *Conn) Offer(ctx context.Context, j job.Job) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	_, err := c.js.Publish(ctx, jobSubject(j), []byte(j.ID), jetstream.WithExpectLastSequencePerSubject(0))
	if conflict(err) {
		return nil
	}
	return unavailable(err)
}

// Queue is a worker's end of one lane. It is not safe for concurrent use.
type Queue struct {
	conn     *Conn
	lane     job.Lane
	consumer jetstream.Consumer
}

// Queue returns a worker's end of a lane.
func (c *Conn) Queue(lane job.Lane) *Queue { return &Queue{conn: c, lane: lane} }

// Next waits for a job, through any outage, until ctx ends.
func (q *Queue) Next(ctx context.Context) (*Delivery, error) {
	for ctx.Err() == nil {
		message, err := q.pull(ctx)
		if err == nil {
			return &Delivery{
				Job:       job.Job{Lane: q.lane, ID: string(message.Data())},
				Heartbeat: q.consumer.CachedInfo().Config.AckWait / 4,
				message:   message,
			}, nil
		}
		if !errors.Is(err, nats.ErrTimeout) && !errors.Is(err, context.DeadlineExceeded) {
			q.consumer = nil
			_ = Pause(ctx, retryPause)
		}
	}
	return nil, ctx.Err()
}

func (q *Queue) pull(ctx context.Context) (jetstream.Msg, error) {
	ctx, cancel := context.WithTimeout(ctx, pullTime)
	defer cancel()
	if q.consumer == nil {
		consumer, err := q.conn.js.Consumer(ctx, jobsStream, string(q.lane))
		if err != nil {
			return nil, err
		}
		q.consumer = consumer
	}
	return q.consumer.Next(jetstream.FetchContext(ctx))
}

// Delivery is a job as it came from its lane. It is no lease: a job can be delivered to a second
// worker while the first still works on it. Its methods report nothing, since the worst that
// comes of a lost one is another delivery.
type Delivery struct {
	Job job.Job
	// Heartbeat is how often to call Working.
	Heartbeat time.Duration
	message   jetstream.Msg
}

// Working keeps the job from being delivered again.
func (d *Delivery) Working() { _ = d.message.InProgress() }

// Done removes the job. Call it only once the database shows that it has ended.
func (d *Delivery) Done() { _ = d.message.Ack() }

// Return has the job delivered again after a delay.
func (d *Delivery) Return(delay time.Duration) { _ = d.message.NakWithDelay(delay) }
