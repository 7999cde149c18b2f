// Package ecj compiles a robot's source with ecj, the Eclipse compiler, which java.TranslateCompiler has made
// into a module. It runs in the sandbox, where it sees nothing but the project and the library, and has only so much
// fuel and memory. It has no annotation processors, so none of the robot's code runs.
package ecj

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/project"
	"github.com/gunheat/gunheat/sandbox/meter"
)

const (
	// maxFuel is some ten seconds of work, and many times what the largest robots take.
	maxFuel = 40_000_000_000
	// portion is the fuel between two looks at whether the caller still waits.
	portion = 100_000_000
)

// Profile is what the compiler's module is loaded with.
var Profile = &sandbox.Profile{Limits: limits(), Imports: imports}

func limits() meter.Limits {
	own := meter.JavaLimits
	own.Trusted = true
	return own
}

// Result is the outcome of compiling.
type Result struct {
	// Classes holds the class files by name, if there are no Mistakes.
	Classes  map[string][]byte
	Mistakes []source.Diagnostic
}

// Compile compiles a project's roots, and the files that they need, as Java 21. Old robots may have names that
// have since become keywords, so what fails is tried as Java 8 too. The mistakes are those of the first try.
func Compile(
	ctx context.Context,
	module *sandbox.Program,
	library *java.Library,
	files *project.Project,
) (Result, error) {
	modern, err := run(ctx, module, newHost(library, files, "21"))
	if err != nil || len(modern.Mistakes) == 0 {
		return modern, err
	}
	releases := []string{"1.8"}
	files, changed := withoutMissingImports(files, modern.Mistakes)
	if changed {
		releases = []string{"21", "1.8"}
	}
	for _, release := range releases {
		again, err := run(ctx, module, newHost(library, files, release))
		if err == nil && len(again.Mistakes) == 0 {
			return again, nil
		}
	}
	return modern, context.Cause(ctx)
}

func run(ctx context.Context, module *sandbox.Program, h *host) (Result, error) {
	var printed strings.Builder
	instance, err := module.Start(sandbox.Config{Host: h, Output: &printed}, func(in *sandbox.Instance) error {
		in.Call("_start")
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	defer instance.Close()
	instance.PauseWith(costs.PayerOf(ctx).Yield)
	stop := sandbox.OutOfFuel
	for spent := int64(0); stop != sandbox.Ended; spent += portion {
		if ctx.Err() != nil {
			return Result{}, context.Cause(ctx)
		}
		if spent >= maxFuel {
			return Result{}, refusal.New(
				refusal.Invalid,
				"the compiler ran out of time, which deeply nested generics or lambdas can cause",
			)
		}
		_, stop = instance.Resume(portion)
	}
	if ctx.Err() != nil {
		return Result{}, context.Cause(ctx)
	}
	if instance.Err() != nil {
		return Result{}, whyItFailed(instance.Err(), printed.String())
	}
	slices.SortStableFunc(
		h.result.Mistakes,
		func(a, b source.Diagnostic) int { return strings.Compare(a.File, b.File) },
	)
	return h.result, nil
}

// whyItFailed reads the stack trace that the compiler printed.
func whyItFailed(cause error, printed string) error {
	switch {
	case errors.Is(cause, errTooMuchOutput):
		return errTooMuchOutput
	case strings.Contains(printed, "java.lang.OutOfMemoryError"):
		return refusal.Newf(
			refusal.Invalid,
			"the compiler ran out of its %d MiB of memory",
			Profile.Limits.MemoryBytes>>20,
		)
	case strings.Contains(printed, "java.lang.StackOverflowError"):
		return refusal.New(refusal.Invalid, "the code nests too deeply for the compiler")
	}
	return refusal.Newf(refusal.Invalid, "the compiler failed: %v\n%.1500s", cause, printed)
}
