package battle

import (
	"context"
	"errors"
	"fmt"

	"github.com/gunheat/gunheat/battle/pilot/guest"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/profile"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/module"
)

// compileSampledBytes is the memory that compiling a large module takes.
const compileSampledBytes = 256 << 20

var compileSampledTask = jail.NewTask("compile-sampled", func(input []byte) ([]byte, error) {
	return compile(input, (*guest.Loader).LoadSampled)
})

// loadSampled loads a bot that is to be profiled. A compiled one becomes other native code than its build left in the
// cache, so on a server that too is first made in a process that can be stopped.
func (runner *Runner) loadSampled(ctx context.Context, m *module.Module) (*guest.Program, error) {
	if m.Wasm != nil && !runner.config.Trusted {
		release, err := costs.PayerOf(ctx).Reserve(compileSampledBytes)
		if err != nil {
			return nil, err
		}
		defer release()
		problem, err := runner.compileInChild(ctx, compileSampledTask, m)
		if err != nil {
			return nil, fmt.Errorf("compile it for the profiler: %w", err)
		}
		if problem != nil {
			return nil, errors.New(problem.Message)
		}
	}
	return runner.loader.LoadSampled(ctx, m)
}

// Profile says where a seat's fuel has gone so far. It is nil for any seat but Options.ProfiledSeat.
func (b *Battle) Profile(seat int) *profile.Profile {
	if b.pilots[seat] == nil {
		return nil
	}
	return b.pilots[seat].Profile()
}
