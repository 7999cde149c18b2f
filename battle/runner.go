// Package battle builds bots and plays battles: it seats each bot's pilot, steps the referee, and
// gathers the frames, the replay and the result. A battle depends only on its recipe, its modules
// and the messages that owners send in.
package battle

import (
	"context"
	"errors"
	"io"

	"github.com/gunheat/gunheat/battle/pilot/guest"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/lang"
)

// Config sets up a Runner.
type Config struct {
	// CacheDir holds finished builds and compiled code. Empty means cachedir.Root.
	CacheDir string
	// Trusted is for the user's own files: compilers may run unconfined where no confinement exists.
	Trusted bool
	// Progress is told of slow first-time work. It may be nil.
	Progress io.Writer
	// CompileLimits bound the turning of one module into native code. Zero takes the defaults.
	CompileLimits jail.Limits
}

// Runner holds the toolchains and compiled code that a process's battles share. It is safe for concurrent use.
type Runner struct {
	config  Config
	builder *lang.Builder
	loader  *guest.Loader
}

// NewRunner is quick: toolchains and interpreters are prepared when they are first needed.
func NewRunner(config Config) (*Runner, error) {
	var err error
	if config.CacheDir == "" {
		config.CacheDir, err = cachedir.Root()
		if err != nil {
			return nil, err
		}
	}
	if config.CompileLimits == (jail.Limits{}) {
		config.CompileLimits = defaultCompileLimits
	}
	runtime, err := sandbox.NewRuntime(config.CacheDir)
	if err != nil {
		return nil, err
	}
	builder := lang.NewBuilder(
		lang.Config{CacheDir: config.CacheDir, Trusted: config.Trusted, Progress: config.Progress},
	)
	return &Runner{config, builder, &guest.Loader{Runtime: runtime, Progress: config.Progress}}, nil
}

// Languages says which languages this machine can build.
func (runner *Runner) Languages(ctx context.Context) []source.Support {
	return runner.builder.Languages(ctx)
}

// Warm does the slow first-time work for every language, so that no bot has to wait for it.
func (runner *Runner) Warm(ctx context.Context) error {
	return errors.Join(runner.loader.Warm(ctx), runner.builder.Warm(ctx))
}

// Close frees the compiled code. Close every battle first.
func (runner *Runner) Close() error { return runner.loader.Runtime.Close() }
