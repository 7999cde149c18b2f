package guest

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/advice"
	"github.com/gunheat/gunheat/sandbox/folder"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sandbox/pyodide"
	"github.com/gunheat/gunheat/sdk/abi"
	"github.com/gunheat/gunheat/sdk/python"
)

// slowLoad is well above the time that loading CPython from the cache takes.
const slowLoad = 2 * time.Second

var pythonSDK = pyodide.Library{Files: python.Files, Module: "gunheat._boot", BlockBytes: abi.BlockBytes}

func (l *Loader) loadPython(ctx context.Context, m *module.Module) (*Program, error) {
	interpreter, err := l.cPython(ctx)
	if err != nil {
		return nil, err
	}
	code := pythonCall("main", m)
	start := func(host Host, seed [32]byte, output io.Writer) (*sandbox.Instance, error) {
		return interpreter.Start(
			pyodide.Config{
				Seed:    seed,
				Output:  output,
				Folder:  host.Folder(),
				Attach:  host.Attach,
				Request: host.Request,
			},
			code,
		)
	}
	return &Program{Start: start, NewTracer: pythonTracer, Release: func() {}, source: pythonSource(m)}, nil
}

// CheckPython compiles a Python bot's files without running them, and returns their syntax errors and warnings.
func (l *Loader) CheckPython(ctx context.Context, m *module.Module) ([]source.Diagnostic, error) {
	interpreter, err := l.cPython(ctx)
	if err != nil {
		return nil, err
	}
	var output bytes.Buffer
	config := pyodide.Config{Output: &output, Folder: folder.New(m.Data, pythonSource(m))}
	in, err := interpreter.Start(config, pythonCall("check", m))
	if err != nil {
		return nil, err
	}
	defer in.Close()
	in.PauseWith(costs.PayerOf(ctx).Yield)
	var diagnostics []source.Diagnostic
	problem := ""
	_, stop := in.Resume(sandbox.LoadFuel)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case stop != sandbox.Ended:
		problem = fmt.Sprintf("compiling the bot takes more than the %d million fuel that it has to load: "+
			"move large tables into data files", sandbox.LoadFuel/1_000_000)
	case in.Err() != nil || json.Unmarshal(output.Bytes(), &diagnostics) != nil:
		problem = "Python could not compile the bot: it is too large or too deeply nested"
	default:
		code := codeOf(m)
		for i, d := range diagnostics {
			mistake := advice.Error{File: d.File, Line: d.Line, Message: d.Message}
			diagnostics[i].Message = code().Explain(mistake).Message
		}
		return diagnostics, nil
	}
	return []source.Diagnostic{{File: m.Entry, Severity: source.Error, Message: problem}}, nil
}

// pythonCall is the code that calls one of the SDK's functions on the entry file. Python reads Go's ASCII quoting.
func pythonCall(function string, m *module.Module) string {
	return fmt.Sprintf("%s.%s(%+q)", pythonSDK.Module, function, m.Entry)
}

func pythonSource(m *module.Module) folder.Files {
	files := make(folder.Files, len(m.Scripts))
	for path, script := range m.Scripts {
		files[path] = []byte(script.Code)
	}
	return files
}

// pythonLoad is the loading of CPython, which happens once. Many callers may wait for it.
type pythonLoad struct {
	done        chan struct{}
	interpreter *pyodide.Interpreter
	err         error
}

// cPython is loaded once, and kept for as long as the runtime. A caller may give up waiting.
func (l *Loader) cPython(ctx context.Context) (*pyodide.Interpreter, error) {
	load, err := l.beginPython(ctx)
	if err != nil {
		return nil, err
	}
	for slow := time.After(slowLoad); ; {
		select {
		case <-load.done:
			return load.interpreter, load.err
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-slow:
			if l.Progress != nil {
				fmt.Fprintln(l.Progress, "Preparing Python. This takes about half a minute, and only the first time.")
			}
		}
	}
}

func (l *Loader) beginPython(ctx context.Context) (*pythonLoad, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.python != nil {
		return l.python, nil
	}
	files, err := assets.Interpreters(ctx, l.Progress)
	if err != nil {
		return nil, err
	}
	load := &pythonLoad{done: make(chan struct{})}
	l.python = load
	go func() {
		defer close(load.done)
		load.interpreter, load.err = pyodide.Load(l.Runtime, files, pythonSDK)
		if load.err != nil {
			// Let the next caller try again: the cause, such as a full disk, may be gone by then.
			l.mu.Lock()
			defer l.mu.Unlock()
			l.python = nil
		}
	}()
	return load, nil
}
