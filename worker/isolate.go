package worker

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// errand is what a worker tells the process in which it isolates a suspect job.
type errand struct {
	Lease job.Lease
	Claim job.Claim
}

// errandReport is that process's answer: what perform returned.
type errandReport struct {
	Outcome job.Outcome
	GaveUp  string
}

// performIsolated does a job in a child process. Several jobs die together with a worker, and
// this is how the guilty one is told from the rest.
func (a *attempt) performIsolated(claim job.Claim) (job.Outcome, error) {
	var answer bytes.Buffer
	child := a.Isolate()
	child.Stdout, child.WaitDelay = &answer, time.Second
	// The child stops when this pipe closes, even if that is because we were killed.
	lifeline, err := child.StdinPipe()
	if err == nil {
		err = child.Start()
	}
	if err != nil {
		a.log.Error("could not start a process of its own for a suspect job", "error", err)
		return a.perform(claim)
	}
	a.log.Warn("isolated in a process of its own, because workers have died with it", "pid", child.Process.Pid)
	defer context.AfterFunc(a.ctx, func() { _ = child.Process.Kill() })()
	_ = json.NewEncoder(lifeline).Encode(errand{a.lease, claim}) // A child that cannot read it sends no report.
	exit := child.Wait()

	var report errandReport
	switch err := json.Unmarshal(answer.Bytes(), &report); {
	case a.ctx.Err() != nil:
		return job.Outcome{}, a.ctx.Err()
	case err != nil && (exit == nil || child.ProcessState.ExitCode() == 1):
		// It was stopped, or could not start. A crash ends with a signal or another status.
		return job.Outcome{}, errors.New("its own process ended without doing it")
	case err != nil:
		a.log.Error("killed its own process too", "exit", exit)
		return job.Outcome{Failure: "it killed every worker that took it, so it was given up"}, nil
	case report.GaveUp != "":
		return job.Outcome{}, errors.New(report.GaveUp)
	}
	return report.Outcome, nil
}

// RunIsolated is the child's side: it reads one job from its parent, does it, and writes the outcome.
func RunIsolated(ctx context.Context, config Config, parent io.Reader, answer io.Writer) error {
	var e errand
	if err := json.NewDecoder(parent).Decode(&e); err != nil {
		return fmt.Errorf("read the job: %w", err)
	}
	a := newWorker(config, e.Lease.Worker).newAttempt(ctx, e.Lease.Job, nil)
	a.lease = e.Lease
	go func() {
		_, _ = io.Copy(io.Discard, parent)
		a.cancel(nil)
	}()
	outcome, err := a.perform(e.Claim)
	report := errandReport{Outcome: outcome}
	if err != nil {
		report.GaveUp = err.Error()
	}
	return json.NewEncoder(answer).Encode(report)
}
