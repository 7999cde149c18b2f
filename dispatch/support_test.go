package dispatch_test

import (
	"slices"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
)

// patience is how long a test waits for something that should happen.
const patience = 30 * time.Second

func (r rig) eventually(what string, holds func() bool) {
	r.t.Helper()
	giveUp := time.After(patience)
	poll := time.Tick(10 * time.Millisecond)
	for !holds() {
		select {
		case <-poll:
		case <-giveUp:
			r.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// listen returns a function that waits for the topic's next notification.
func (r rig) listen(topic string) (await func()) {
	notified, stop, err := r.gateway.Listen(topic)
	r.t.Cleanup(must(stop, err))
	return func() {
		r.t.Helper()
		select {
		case <-notified:
		case <-time.After(patience):
			r.t.Fatalf("nobody was notified of %s", topic)
		}
	}
}

// stayUp lets time pass with the server running. AdvanceClock alone lets it pass with the server down.
func (r rig) stayUp(duration time.Duration) {
	from := r.store.Now()
	r.store.AdvanceClock(duration)
	must(0, r.store.RecordUptime(r.t.Context(), from))
}

// finish reports a job's outcome as a worker would. The job must not have been claimed.
func (r rig) finish(j job.Job, outcome job.Outcome) {
	r.t.Helper()
	request := job.FinishRequest{Lease: job.Lease{Job: j}, Outcome: outcome}
	if !must(bus.Finish.Ask(r.t.Context(), r.worker, request)) {
		r.t.Fatalf("%v did not end", j)
	}
}

// builtBot uploads a bot for a user, and builds it.
func (r rig) builtBot(userID, name string) store.Version {
	build := r.upload(userID, name+".js")
	r.finish(build, job.Outcome{Built: &job.Built{Module: r.putBlob("module")}})
	return must(r.store.Version(r.t.Context(), build.ID))
}

func (r rig) putBlob(content string) (hash string) {
	piece := job.Pieces([]byte(content))[0]
	must(0, r.store.PutPiece(r.t.Context(), piece))
	return piece.Hash
}

func (r rig) mail(messageType string) []store.Message {
	all := must(r.store.Messages(r.t.Context(), r.userID, 0, 1000))
	return slices.DeleteFunc(all, func(m store.Message) bool { return m.Type != messageType })
}
