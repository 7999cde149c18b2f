package lang

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/ecj"
	"github.com/gunheat/gunheat/sandbox/java/project"
	"github.com/gunheat/gunheat/sandbox/module"
)

// prepareCompilerBytes is what translating ecj takes, beyond an ordinary build's memory.
const prepareCompilerBytes = 512 << 20

// compileJava fills in the project's compiled classes, or reports its mistakes.
func (b *Builder) compileJava(ctx context.Context, j *job, library *java.Library, files *project.Project) error {
	if len(files.Roots()) == 0 {
		return nil
	}
	program, err := b.javaCompiler(ctx)
	for errors.Is(err, context.Canceled) && ctx.Err() == nil {
		// The build that was preparing it for all has been stopped.
		program, err = b.javaCompiler(ctx)
	}
	if err != nil {
		return fmt.Errorf("prepare the compiler: %s", err.Error()) // A limit that it met is not the robot's.
	}
	defer program.Release()
	limited, cancel := context.WithTimeoutCause(ctx, j.limits.Wall, &jail.LimitError{Resource: jail.Wall})
	defer cancel()
	compiled, err := ecj.Compile(limited, program, library, files)
	if refused, ok := refusal.As(err); ok {
		j.fail("%s", refused.Reason)
		return nil
	}
	for _, mistake := range compiled.Mistakes {
		j.report(mistake)
	}
	files.Compiled = compiled.Classes
	return err
}

// javaCompiler loads ecj, which the first caller on the machine translates.
func (b *Builder) javaCompiler(ctx context.Context) (*sandbox.Program, error) {
	runtime, err := b.runtime()
	if err != nil {
		return nil, err
	}
	// The memory is also for compiling the translated module, which comes after the function below.
	release := func() {}
	defer func() { release() }()
	return runtime.LoadNamed("ecj "+ownStamp(), ecj.Profile, func() ([]byte, error) {
		reserved, err := costs.PayerOf(ctx).Reserve(prepareCompilerBytes)
		if err != nil {
			return nil, err
		}
		release = reserved
		if b.config.Progress != nil {
			fmt.Fprintln(b.config.Progress, "Preparing the Java compiler (first run only)...")
		}
		// A child process gives its memory back.
		var answer javaAnswer
		limits := jail.Limits{CPU: 5 * time.Minute, Wall: 30 * time.Minute, MemoryBytes: 2 << 30}
		err = runJavaTask(ctx, translateCompilerTask, nil, &answer, limits)
		if err != nil {
			return nil, err
		}
		if answer.Module == nil {
			return nil, errors.New(answer.Diagnostics[0].Message)
		}
		return answer.Module.Wasm, nil
	})
}

var translateCompilerTask = newJavaTask(
	"translate-compiler",
	func(library *java.Library, _ *project.Project) javaAnswer {
		translated, err := java.TranslateCompiler(library)
		if err != nil {
			return javaAnswer{Diagnostics: []source.Diagnostic{{Message: err.Error()}}}
		}
		return javaAnswer{Module: &module.Module{Wasm: translated.Wasm}}
	},
)
