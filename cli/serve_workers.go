package cli

import (
	"context"
	"log/slog"
	"os/exec"
	"sync"
	"time"

	"github.com/gunheat/gunheat/bus"
)

// A worker that keeps dying soon after it starts is restarted with exponential backoff, between these bounds.
const (
	firstRestartDelay = 100 * time.Millisecond
	lastRestartDelay  = 10 * time.Second
)

// superviseWorkers keeps some worker processes running until ctx ends or stop is called.
// stop returns once they have all exited.
func superviseWorkers(ctx context.Context, count int, child workerMaker, log *slog.Logger) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var supervisors sync.WaitGroup
	for range count {
		supervisors.Go(func() {
			for delay := firstRestartDelay; ; delay = min(2*delay, lastRestartDelay) {
				began := time.Now()
				exit := runWorkerProcess(ctx, child("--supervised"))
				if time.Since(began) > delay+2*time.Second {
					delay = firstRestartDelay
				}
				// Ctrl-C reaches the workers too, and perhaps first.
				if bus.Pause(ctx, delay) != nil {
					return
				}
				log.Warn("a worker process ended: starting another", "exit", exit)
			}
		})
	}
	return func() {
		cancel()
		supervisors.Wait()
	}
}

// runWorkerProcess holds the worker's standard input open for as long as it should live.
func runWorkerProcess(ctx context.Context, command *exec.Cmd) error {
	lifeline, err := command.StdinPipe()
	if err != nil {
		return err
	}
	if err := command.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() {
		_ = lifeline.Close()
		time.AfterFunc(workerExitTime+time.Second, func() { _ = command.Process.Kill() })
	})()
	return command.Wait()
}
