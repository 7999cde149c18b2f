package worker

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/source"
)

// failure is an error that ends a job for good, in words for its owner.
type failure string

func (f failure) Error() string { return string(f) }

// overrun is the failure of a battle that used up its CPU time. That is the server's failure, since every
// bot kept to its budget. The seat that used the most fuel is only a hint at where the time went.
type overrun struct {
	seat int
	failure
}

// perform does a job. It returns an error only if another attempt could do better.
func (a *attempt) perform(claim job.Claim) (outcome job.Outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			outcome, err = a.judge(job.Outcome{}, fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
		}
	}()
	switch {
	case claim.Build != nil:
		outcome.Built, err = a.build(claim.Build)
	case claim.Battle.Room.ForGame():
		outcome.Played, err = a.playGame(claim.Battle)
	default:
		outcome.Played, err = a.play(claim.Battle)
	}
	return a.judge(outcome, err)
}

// judge turns what a job returned into its outcome, or into an error if the job should be tried again.
func (a *attempt) judge(outcome job.Outcome, err error) (job.Outcome, error) {
	if o, ok := errors.AsType[overrun](err); ok && a.ctx.Err() == nil {
		return job.Outcome{Failure: string(o.failure), HeaviestSeat: &o.seat}, nil
	}
	reason, explained := errors.AsType[failure](err)
	switch {
	case a.ctx.Err() != nil && outcome.Played == nil:
		// A compiler that we killed may look like one that failed.
		return job.Outcome{}, a.ctx.Err()
	case errors.Is(err, bus.ErrFenced), errors.Is(err, bus.ErrIncompatible):
		return job.Outcome{}, err
	case a.worker.failedOnFullDisk(outcome, err):
		return job.Outcome{}, errDiskFull
	case err == nil:
		return outcome, nil
	case !explained:
		a.log.Error("failed through a fault of the server's", "error", err)
		reason = "something went wrong in the server, and its log has the details"
	}
	return job.Outcome{Failure: string(reason)}, nil
}

func (a *attempt) build(order *job.Build) (*job.Built, error) {
	content, err := getBlob(a.ctx, a.worker.Bus, order.Source)
	if err != nil {
		return nil, err
	}
	upload := source.Upload{FileName: order.FileName, Content: content}
	built, err := a.buildInTurns(upload)
	if err != nil {
		return nil, err
	}
	report := &job.Built{
		Language:    built.Language,
		Diagnostics: source.Quote(upload, built.Diagnostics),
		Unavailable: built.Unavailable,
		CodeSize:    built.CodeSize,
	}
	if built.Module == nil {
		return report, nil
	}
	report.Memory = battle.MemoryFor([][]byte{built.Module})
	report.Module, err = putBlob(a.ctx, a.worker.Bus, built.Module)
	if err != nil {
		return nil, err
	}
	a.worker.modules.add(report.Module, built.Module)
	return report, nil
}

// buildInTurns has a build take turns with the battles, and counts its time. A build has limits of its own.
func (a *attempt) buildInTurns(upload source.Upload) (battle.Built, error) {
	payer := a.newPayer(a.ctx, 0)
	defer payer.turn.release()
	payer.begin()
	built, err := a.worker.Runner.Build(costs.With(a.ctx, payer), upload)
	return built, cmp.Or(payer.end(), err)
}
