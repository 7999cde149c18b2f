// Package guest starts a built bot in the sandbox, and connects it to the ABI: directly for a
// compiled bot, and through its interpreter and SDK for the others.
package guest

import (
	"context"
	"io"
	"io/fs"
	"sync"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/advice"
	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sandbox/quickjs"
	"github.com/gunheat/gunheat/sdk/abi"
)

// Host is the other side of the ABI. Its methods run in the instance's coroutine.
type Host interface {
	Attach(address uint32)
	Exchange()
	// Request is an Exchange of one request, which an interpreter passes directly.
	// If the request is one that waits, it returns the next directive.
	Request(op int32, value float64) int32
	// ListUntested and SkipTests let a Java robot go on from one Test to the next by itself.
	ListUntested(address, length uint32) int
	SkipTests(count uint32)
	// Warn tells the author of a slip at the line that is running.
	Warn(message string)
	// Folder is the seat's data folder.
	Folder() *folder.Folder
}

// Loader makes programs of built bots. It is safe for concurrent use.
type Loader struct {
	Runtime *sandbox.Runtime
	// Progress is told of slow first-time work, such as installing an interpreter. It may be nil.
	Progress io.Writer

	mu         sync.Mutex
	javascript *quickjs.Interpreter
	python     *pythonLoad
}

// Program is a bot that is ready to start any number of times.
type Program struct {
	// Resources holds the files of a Java robot's jar, by a slash and their paths.
	Resources folder.Files
	// Start makes an instance, which loads the bot at its first Resume. What it prints goes to output.
	Start func(host Host, seed [32]byte, output io.Writer) (*sandbox.Instance, error)
	// NewTracer makes the tracer of one instance.
	NewTracer func(*sandbox.Instance) Tracer
	// Code is what a fault's advice is drawn from.
	Code func() *advice.Code
	// Interpreted says that the tracer works at any time, and not only for an Observer.
	Interpreted bool
	// Release ends the use of the program.
	Release func()
	// JavaName is what Java robots call a Java robot. It is empty for a bot in any other language.
	JavaName string
	// Pause is for each instance's PauseWith. It may be nil.
	Pause func() error

	// A data folder starts with the uploads and, in Python, the bot's source.
	uploads, source folder.Files
	readOnly        bool
}

// Load returns a refusal, in words for the bot's author, if the module cannot be run.
func (l *Loader) Load(ctx context.Context, m *module.Module) (*Program, error) {
	return l.load(ctx, m, l.Runtime.Load)
}

// LoadSampled is Load for a bot that is to be profiled.
func (l *Loader) LoadSampled(ctx context.Context, m *module.Module) (*Program, error) {
	return l.load(ctx, m, l.Runtime.LoadSampled)
}

// compiler is one of the runtime's ways to load a compiled bot.
type compiler func(wasm []byte, profile *sandbox.Profile) (*sandbox.Program, error)

func (l *Loader) load(ctx context.Context, m *module.Module, compile compiler) (*Program, error) {
	if m.ABI > abi.Version {
		return nil, refusal.Newf(
			refusal.Invalid,
			"the bot was built for ABI %d, and this gunheat has ABI %d",
			m.ABI,
			abi.Version,
		)
	}
	program, err := l.loadCode(ctx, m, compile)
	if err != nil {
		return nil, err
	}
	program.takeFiles(m)
	program.Code = codeOf(m)
	program.Interpreted = m.Wasm == nil
	return program, nil
}

func (l *Loader) loadCode(ctx context.Context, m *module.Module, compile compiler) (*Program, error) {
	switch m.Language {
	case source.JavaScript, source.TypeScript:
		return l.loadJavaScript(ctx, m)
	case source.Python:
		return l.loadPython(ctx, m)
	case source.Java:
		return loadJava(m, compile)
	default:
		return loadWasm(m, wasmProfile, compile)
	}
}

// Warm prepares the interpreters, so that the first bot in each language need not wait for that.
func (l *Loader) Warm(ctx context.Context) error {
	for _, language := range []source.Language{source.JavaScript, source.Python} {
		program, err := l.Load(ctx, &module.Module{Language: language})
		if err != nil {
			return err
		}
		program.Release()
	}
	return nil
}

func (l *Loader) interpreterFile(ctx context.Context, name string) ([]byte, error) {
	files, err := assets.Interpreters(ctx, l.Progress)
	if err != nil {
		return nil, err
	}
	return fs.ReadFile(files, name)
}
