package bus

import (
	"context"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/gunheat/gunheat/bus/job"
)

// probeID is a name that no battle or lane has.
const probeID = "probe"

// CheckWrites stores a message in each stream, and removes it. Nothing less shows that jobs and frames can
// flow: after one failed write, NATS stores nothing more in a stream, and yet describes it as usual.
func (c *Conn) CheckWrites(ctx context.Context) error {
	if c.embedded != nil {
		if err := c.embedded.checkDisk(); err != nil {
			return unavailable(err)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	for _, subject := range []string{framesSubject(probeID), jobSubject(job.Job{Lane: probeID, ID: probeID})} {
		stored, err := c.js.Publish(ctx, subject, nil)
		if err == nil {
			err = c.purge(ctx, stored.Stream, jetstream.WithPurgeSubject(subject))
		}
		if err != nil {
			return unavailable(fmt.Errorf("store a message on %s: %w", subject, err))
		}
	}
	return nil
}

// Clock returns the time by which NATS decides when to deliver a job again.
func (c *Conn) Clock(ctx context.Context) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	jobs, err := c.js.Stream(ctx, jobsStream)
	if err != nil {
		return time.Time{}, unavailable(err)
	}
	return jobs.CachedInfo().TimeStamp, nil
}

// ForgetJobs empties every lane, so that each job can be offered afresh.
func (c *Conn) ForgetJobs(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	return unavailable(c.purge(ctx, jobsStream))
}

func (c *Conn) purge(ctx context.Context, name string, options ...jetstream.StreamPurgeOpt) error {
	stream, err := c.js.Stream(ctx, name)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, options...)
}
