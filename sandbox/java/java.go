// Package java translates Java's class files into a WebAssembly module, ahead of time. The module holds
// the program, the parts of the class library that it can reach, and a garbage collector. It is as
// untrusted as any upload, and goes through the meter like one. README.md describes the passes.
package java

import (
	"embed"
	"io/fs"

	"github.com/gunheat/gunheat/sandbox/java/classes"
	"github.com/gunheat/gunheat/sandbox/java/desugar"
	"github.com/gunheat/gunheat/sandbox/java/emit"
	"github.com/gunheat/gunheat/sandbox/java/ir"
	"github.com/gunheat/gunheat/sandbox/java/lift"
	"github.com/gunheat/gunheat/sandbox/java/mirrors"
	"github.com/gunheat/gunheat/sandbox/java/optimize"
	"github.com/gunheat/gunheat/sandbox/java/preinit"
	"github.com/gunheat/gunheat/sandbox/java/reach"
)

// Version changes whenever the same class files could use other fuel: with any change to the translator,
// the overlay or the libraries.
const Version = 1

// OverlaySource holds our own part of the class library, under the folder overlay.
// Some of Robocode's class names begin with an underscore, which embed leaves out by default.
//
//go:embed all:overlay
var OverlaySource embed.FS

// Program is what to translate.
type Program struct {
	// Classes holds the program's class files, by the names of their classes, which have slashes.
	Classes map[string][]byte
	// Main is the class whose main method runs, with Arguments.
	Main      string
	Arguments []string
	// Robot, if set, is the class that gunheat.runtime.Program.newRobot makes an instance of.
	Robot string
	// Resources are files for getResourceAsStream, by their paths in a jar. They become part of the module.
	Resources map[string][]byte
	// CollectAlways collects garbage at every allocation. It is for testing the collector.
	CollectAlways bool
}

// Result is a translated program.
type Result struct {
	Wasm []byte
	// Gaps lists what the program can reach and cannot have. Running into one throws an exception.
	Gaps []Gap
}

// Translate runs the passes. An error is worded for the program's author. Nothing here bounds the
// cost, so a stranger's program must be translated in a child process that has limits.
func Translate(library *Library, program Program) (result Result, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			problem, ok := cause.(classes.Problem)
			if !ok {
				panic(cause)
			}
			err = problem
		}
	}()
	loader := classes.NewLoader(classes.Sources{
		Overlay:   library.overlay,
		Libraries: []fs.FS{library.jdk, library.robocode},
		User:      program.Classes,
	})
	generator := desugar.New(loader)
	loader.Describe = mirrors.New(loader, generator).Describe
	bindProgram(loader, program)
	if program.Robot != "" {
		bindRobot(loader, program.Robot)
	}

	lifter := &lift.Lifter{Loader: loader, Generator: generator}
	statics := preinit.New(loader, lifter.Lift)
	optimizer := &optimize.Optimizer{Loader: loader, Statics: statics}
	bodies := map[*classes.Method]*ir.Func{}
	body := func(method *classes.Method) *ir.Func {
		if bodies[method] == nil {
			bodies[method] = lifter.Lift(method)
			optimizer.Simplify(bodies[method])
		}
		return bodies[method]
	}
	runtime := emit.FindRuntime(loader)
	inputs := reach.Inputs{
		Loader: loader, Roots: runtime.Roots(),
		Body: body, Static: statics.Static, Initializer: generator.Initializer,
	}

	first := inputs
	first.SkipsFailingTests = true
	optimizer.Whole(reach.Analyse(first))
	// Inlining and folding have left less to reach.
	reached := reach.Analyse(inputs)
	return Result{Wasm: emit.Module(reached, runtime), Gaps: gapsOf(reached)}, nil
}
