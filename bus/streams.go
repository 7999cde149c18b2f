package bus

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/gunheat/gunheat/bus/job"
)

const (
	jobsStream   = "JOBS"
	framesStream = "FRAMES"
	// creationTimeout allows for an election. It is for each stream and consumer, since on a slow
	// cluster they might never all be made within one such time.
	creationTimeout = 5 * time.Second
)

// Streams are the settings of the streams. All gateways should be given the same.
type Streams struct {
	// Replicas is 0 for three in a cluster and one otherwise.
	Replicas int
	// AckWait is how long a silent worker keeps a job.
	AckWait time.Duration
	// FramesAge and FramesBytes bound the frames of running battles. The gateways trim each battle to fit them.
	FramesAge   time.Duration
	FramesBytes int64
}

// CreateStreams makes the streams and a consumer for each lane, or brings their settings up to date.
func (c *Conn) CreateStreams(ctx context.Context, settings Streams) error {
	replicas := settings.Replicas
	if replicas == 0 {
		replicas = 1
		if c.nats.ConnectedClusterName() != "" {
			replicas = 3
		}
	}
	for _, config := range []jetstream.StreamConfig{
		{
			Name: framesStream, Subjects: []string{"frames.>"}, Replicas: replicas, AllowDirect: true,
			MaxBytes: settings.FramesBytes, Discard: jetstream.DiscardNew,
			RePublish: &jetstream.RePublish{Source: "frames.>", Destination: "live.>"},
		},
		{Name: jobsStream, Subjects: []string{"jobs.>"}, Replicas: replicas, Retention: jetstream.WorkQueuePolicy},
	} {
		step, cancel := context.WithTimeout(ctx, creationTimeout)
		_, err := c.js.CreateOrUpdateStream(step, config)
		cancel()
		if err != nil {
			return unavailable(fmt.Errorf("create the stream %s: %w", config.Name, err))
		}
	}
	for _, lane := range job.Lanes() {
		// Deliveries are not limited: the database counts attempts, and NATS would strand the job.
		step, cancel := context.WithTimeout(ctx, creationTimeout)
		_, err := c.js.CreateOrUpdateConsumer(step, jobsStream, jetstream.ConsumerConfig{
			Durable: string(lane), FilterSubject: jobSubject(job.Job{Lane: lane, ID: "*"}),
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: settings.AckWait, MaxAckPending: -1, MaxWaiting: 10_000,
		})
		cancel()
		if err != nil {
			return unavailable(fmt.Errorf("create the consumer %s: %w", lane, err))
		}
	}
	return nil
}

// ErrWiped says that NATS answers, but has lost a stream or a consumer.
var ErrWiped = errors.New("NATS has lost its streams")

// CheckStreams reports whether jobs and frames can flow now.
func (c *Conn) CheckStreams(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	jobs, err := c.js.Stream(ctx, jobsStream)
	if err == nil {
		_, err = c.js.Stream(ctx, framesStream)
	}
	lacksConsumers := err == nil && jobs.CachedInfo().State.Consumers < len(job.Lanes())
	if lacksConsumers || errors.Is(err, jetstream.ErrStreamNotFound) {
		err = ErrWiped
	}
	return unavailable(err)
}

// StreamSize is what a stream holds.
type StreamSize struct {
	Name            string
	Messages, Bytes uint64
}

// StreamSizes returns the size of each stream. It leaves out one that does not answer.
func (c *Conn) StreamSizes(ctx context.Context) (sizes []StreamSize) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	for _, name := range []string{jobsStream, framesStream} {
		if stream, err := c.js.Stream(ctx, name); err == nil {
			state := stream.CachedInfo().State
			sizes = append(sizes, StreamSize{name, state.Msgs, state.Bytes})
		}
	}
	return sizes
}

// conflict reports whether a publish was refused for not following its subject's last message.
func conflict(err error) bool {
	// A replicated stream has a code of its own, for a rival that is not yet committed.
	const rivalInFlight = 10164
	apiErr, ok := errors.AsType[*jetstream.APIError](err)
	return ok && (apiErr.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence || apiErr.ErrorCode == rivalInFlight)
}
