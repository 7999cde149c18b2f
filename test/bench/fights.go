//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/prometheus/procfs"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
)

// playWhole plays with the default settings, and returns the CPU time of the whole battle, with its bots' loading.
func (r *rig) playWhole(ctx context.Context, modules [][]byte, seed, rounds int) (frame.Result, time.Duration, error) {
	settings := recipe.Default()
	settings.Seed = int64(seed)
	settings.Rounds = rounds
	for seat := range modules {
		settings.Seats = append(settings.Seats, recipe.Seat{Name: fmt.Sprint("seat ", seat)})
	}
	before := cpuTime()
	b, err := r.runner.Start(ctx, settings, modules, battle.Options{})
	if err != nil {
		return frame.Result{}, 0, err
	}
	defer b.Close()
	for ctx.Err() == nil && b.Step() {
	}
	return b.Result(), cpuTime() - before, errors.Join(b.Err(), ctx.Err())
}

// usage is what a whole process used.
type usage struct {
	cpu     time.Duration
	peakMiB float64
	output  bytes.Buffer
}

// fight runs a binary's fight command. It watches the memory meanwhile, because the peak that Linux reports
// for a child that has ended includes its parent's.
func (r *rig) fight(ctx context.Context, program string, seed, rounds int, args ...string) (used usage, err error) {
	flags := []string{"fight", "--seed", strconv.Itoa(seed), "--rounds", strconv.Itoa(rounds)}
	command := exec.CommandContext(ctx, program, append(flags, args...)...)
	var complaints bytes.Buffer
	command.Stdout = &used.output
	command.Stderr = &complaints
	if err := command.Start(); err != nil {
		return used, err
	}
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for {
		select {
		case <-time.After(2 * time.Millisecond):
			used.peakMiB = max(used.peakMiB, peakMiB(command.Process.Pid))
		case err := <-ended:
			if err != nil {
				return used, fmt.Errorf("%s: %w\n%s", command, err, &complaints)
			}
			used.cpu = cpuOf(command.ProcessState)
			return used, nil
		}
	}
}

// fights is a pass that times a whole process, on a new seed each time.
func (r *rig) fights(ctx context.Context, program string, rounds int, args ...string) pass {
	seed := 0
	return func() (time.Duration, error) {
		seed++
		used, err := r.fight(ctx, program, seed, rounds, args...)
		return used.cpu, err
	}
}

func cpuOf(process *os.ProcessState) time.Duration { return process.UserTime() + process.SystemTime() }

// peakMiB is the most memory that a process has had, or 0 once it has ended.
func peakMiB(pid int) float64 {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	status, _ := process.NewStatus()
	return float64(status.VmHWM) / (1 << 20)
}
