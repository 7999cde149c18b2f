package worker

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/internal/diskfull"
)

// diskInterval is how often a worker whose disk is full looks for room.
const diskInterval = 250 * time.Millisecond

var errDiskFull = errors.New("the worker's disk is full")

// checkDisk tries the cache, where compilers work and compiled code is kept.
func checkDisk() error {
	folder, err := cachedir.Root()
	if err == nil {
		// Anyone may delete a cache.
		err = os.MkdirAll(folder, 0o700)
	}
	if err != nil {
		return err
	}
	return diskfull.Check(folder)
}

// failedOnFullDisk reports whether a job's failure may be the disk's, and so must not count. Compilers
// report a full disk as they would a mistake in the source.
func (w *worker) failedOnFullDisk(outcome job.Outcome, err error) bool {
	failed := err != nil || outcome.Built != nil && outcome.Built.Module == ""
	if !failed {
		return false
	}
	problem := checkDisk()
	if problem != nil && !w.diskFull.Swap(true) {
		w.Log.Warn("taking no jobs until the cache's disk has room", "error", problem)
	}
	return problem != nil || errors.Is(err, syscall.ENOSPC)
}

// awaitDisk waits for room, if a job has failed for want of it.
func (w *worker) awaitDisk(ctx context.Context) {
	for w.diskFull.Load() && bus.Pause(ctx, diskInterval) == nil {
		if checkDisk() == nil {
			w.diskFull.Store(false)
		}
	}
}
