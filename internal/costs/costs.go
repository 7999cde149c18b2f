// Package costs lets a build or a battle share a machine, without knowing with whom.
//
// A worker puts a Payer in the job's context. Where there is none, as on the command line, nothing is counted.
package costs

import (
	"context"
	"time"
)

// Payer answers for what one job uses.
type Payer interface {
	// Yield is called very often during a long computation, and may wait while other jobs have the core.
	// After an error the job must stop.
	Yield() error
	// AddChildCPU counts the time of a child process that has ended.
	AddChildCPU(cpu time.Duration)
	// Reserve sets more memory aside for a step that few jobs have, and may wait for it.
	Reserve(bytes int64) (release func(), err error)
}

type payerKey struct{}

// With returns a context whose work is the payer's.
func With(ctx context.Context, payer Payer) context.Context {
	return context.WithValue(ctx, payerKey{}, payer)
}

// PayerOf returns the payer of a context's work.
func PayerOf(ctx context.Context) Payer {
	payer, ok := ctx.Value(payerKey{}).(Payer)
	if !ok {
		return nobody{}
	}
	return payer
}

type nobody struct{}

func (nobody) Yield() error                  { return nil }
func (nobody) AddChildCPU(time.Duration)     {}
func (nobody) Reserve(int64) (func(), error) { return func() {}, nil }
