package bus

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/gunheat/gunheat/bus/job"
)

// holdsTimeout is how long a frozen worker delays its successor.
const holdsTimeout = time.Second

// Worker is what gateways can ask of a worker. None of its functions may block.
type Worker struct {
	ID string
	// Holds reports whether it is working under a lease, and Drop stops that work.
	Holds func(leaseID string) bool
	Drop  func(leaseID string)
	// RollCall asks for a report at once.
	RollCall func()
}

// Attend lets gateways reach a worker, for as long as the connection is open.
func (c *Conn) Attend(w Worker) error {
	_, holdsErr := c.subscribe("worker."+w.ID+".holds", func(m *nats.Msg) {
		_ = m.Respond(strconv.AppendBool(nil, w.Holds(string(m.Data))))
	})
	_, dropErr := c.subscribe("worker."+w.ID+".drop", func(m *nats.Msg) { w.Drop(string(m.Data)) })
	_, rollErr := c.subscribe("rollcall", func(*nats.Msg) { w.RollCall() })
	return errors.Join(holdsErr, dropErr, rollErr)
}

// Holds asks a lease's worker whether it is still at work on it. alive is false if the
// worker does not answer, because it is dead or frozen.
func (c *Conn) Holds(ctx context.Context, lease job.Lease) (alive, holds bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, holdsTimeout)
	defer cancel()
	answer, err := c.nats.RequestWithContext(ctx, "worker."+lease.Worker+".holds", []byte(lease.LeaseID))
	switch {
	case err == nil:
		return true, string(answer.Data) == "true", nil
	case c.Connected() && (errors.Is(err, nats.ErrNoResponders) || errors.Is(err, context.DeadlineExceeded)):
		return false, false, nil
	}
	return false, false, unavailable(err)
}

// Drop tells a lease's worker that its job has ended or has gone to another.
func (c *Conn) Drop(lease job.Lease) {
	if lease.Worker != "" {
		c.hint("worker."+lease.Worker+".drop", []byte(lease.LeaseID))
	}
}

// Report describes a worker to every gateway.
func (c *Conn) Report(report job.Report) {
	report.Release = c.release
	if body, err := json.Marshal(report); err == nil {
		c.hint("report", body)
	}
}

// Reports passes on the reports of workers of this release, and asks all for one now.
func (c *Conn) Reports(receive func(job.Report)) (stop func(), err error) {
	stop, err = c.subscribe("report", func(m *nats.Msg) {
		var report job.Report
		if json.Unmarshal(m.Data, &report) == nil && report.Release == c.release {
			receive(report)
		}
	})
	c.hint("rollcall", nil)
	return stop, err
}
