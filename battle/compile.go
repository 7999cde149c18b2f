package battle

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/gunheat/gunheat/battle/pilot/guest"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/module"
)

// A large Go bot takes 2 s and 100 MB to compile.
var defaultCompileLimits = jail.Limits{CPU: 20 * time.Second, Wall: 2 * time.Minute, MemoryBytes: 1 << 30}

var compileTask = jail.NewTask("compile", func(input []byte) ([]byte, error) {
	return compile(input, (*guest.Loader).Load)
})

// loadFunc is one of a loader's ways to load.
type loadFunc func(*guest.Loader, context.Context, *module.Module) (*guest.Program, error)

// compile takes a cache folder, a zero byte and an encoded module, and answers with why the module is refused.
func compile(input []byte, load loadFunc) ([]byte, error) {
	cacheDir, encoded, _ := bytes.Cut(input, []byte{0})
	m, err := module.Decode(encoded)
	if err != nil {
		return nil, err
	}
	runtime, err := sandbox.NewRuntime(string(cacheDir))
	if err != nil {
		return nil, err
	}
	if _, refused := load(&guest.Loader{Runtime: runtime}, context.Background(), m); refused != nil {
		return []byte(refused.Error()), nil //nolint:nilerr // the refusal is the answer
	}
	return nil, nil
}

// compileInChild puts a module's native code into the cache, unless that has been done before. No check
// bounds the cost of compiling, so the first time is in a process that can be stopped.
func (runner *Runner) compileInChild(
	ctx context.Context,
	task *jail.Task,
	m *module.Module,
) (*source.Diagnostic, error) {
	// The language decides the limits that the code is held to.
	code := module.Module{Language: m.Language, Wasm: m.Wasm}
	input := slices.Concat([]byte(runner.config.CacheDir), []byte{0}, code.Encode())
	// A module must be tried again for another task, or under other limits.
	key := fmt.Append(slices.Clip(input), *task, runner.config.CompileLimits)
	if runner.loader.Runtime.WasCompiled(key) {
		return nil, nil
	}
	refused, err := task.Run(ctx, input, runner.config.CompileLimits)
	if len(refused) > 0 {
		return &source.Diagnostic{Message: string(refused)}, nil
	}
	if err == nil {
		runner.loader.Runtime.NoteCompiled(key)
	}
	return nil, err
}
