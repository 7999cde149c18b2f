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

// isolatedJob is what a worker tells the process in which it isolates a suspect job.
type isolatedJob struct {
	Lease job.Lease
	Claim job.Claim
}

// isolatedReport is that process's answer: what perform returned.
type isolatedReport struct {
	Outcome job.Outcome
	GaveUp  string
}

// performIsolated does a job in a child process. When a worker crashes, all its jobs become suspects.
// In a process of its own, the one that caused the crash takes no other along.
func (a *attempt) performIsolated(claim job.Claim) (job.Outcome, error) {
	var answer bytes.Buffer
	child := a.worker.Isolate()
	child.Stdout = &answer
	child.WaitDelay = time.Second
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
	stopWatching := context.AfterFunc(a.ctx, func() { _ = child.Process.Kill() })
	defer stopWatching()
	// A child that cannot read the job sends no report.
	_ = json.NewEncoder(lifeline).Encode(isolatedJob{a.lease, claim})
	exit := child.Wait()

	var report isolatedReport
	err = json.Unmarshal(answer.Bytes(), &report)
	switch {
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
	var isolated isolatedJob
	if err := json.NewDecoder(parent).Decode(&isolated); err != nil {
		return fmt.Errorf("read the job: %w", err)
	}
	a := newWorker(config, isolated.Lease.Worker).newAttempt(ctx, isolated.Lease.Job, nil)
	a.lease = isolated.Lease
	a.entry = &entry{Running: isolated.Claim.Needs}
	go func() {
		_, _ = io.Copy(io.Discard, parent)
		a.cancel(nil)
	}()
	outcome, err := a.perform(isolated.Claim)
	report := isolatedReport{Outcome: outcome}
	if err != nil {
		report.GaveUp = err.Error()
	}
	return json.NewEncoder(answer).Encode(report)
}
