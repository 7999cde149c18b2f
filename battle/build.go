package battle

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/pilot"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/costs"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/internal/robocode"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/module"
	"github.com/gunheat/gunheat/sdk/abi"
)

// Built is the outcome of a build.
type Built struct {
	Language source.Language
	// Module is what Start takes. It is nil if the build failed.
	Module []byte
	// Diagnostics is never nil, and has an error in it if the build failed.
	Diagnostics []source.Diagnostic
	// Unavailable says that the build failed because this machine lacks a compiler or was too slow,
	// so the failure says nothing about the bot.
	Unavailable bool
	// CodeSize is Robocode's measure of a Java robot, and 0 for any other bot.
	CodeSize int
}

// Build turns an upload into a module, and loads it once to see that it is a bot. Whatever is wrong
// with the upload is in the diagnostics; the error is for a failure of our own.
func (runner *Runner) Build(ctx context.Context, upload source.Upload) (Built, error) {
	team := robocode.ReadTeam(upload)
	if team != nil {
		return runner.buildTeam(ctx, upload, team)
	}
	return runner.buildOne(ctx, upload)
}

func (runner *Runner) buildOne(ctx context.Context, upload source.Upload) (Built, error) {
	compiled, err := runner.builder.Build(ctx, upload)
	built := Built{Language: compiled.Language, Diagnostics: compiled.Diagnostics, Unavailable: compiled.Unavailable}
	if err != nil || compiled.Module == nil {
		return built, err
	}
	built.CodeSize = compiled.CodeSize
	m := compiled.Module
	m.ABI, m.Fuel = abi.Version, meter.PricesVersion
	if m.Language == source.Python {
		found, err := runner.loader.CheckPython(ctx, m)
		if err != nil {
			return Built{}, fmt.Errorf("check %s: %w", upload.FileName, err)
		}
		built.Diagnostics = append(built.Diagnostics, found...)
		if slices.ContainsFunc(found, func(d source.Diagnostic) bool { return d.Severity == source.Error }) {
			return built, nil
		}
	}
	problem, err := runner.tryOut(ctx, m)
	if limit, ok := errors.AsType[*jail.LimitError](err); ok {
		built.Unavailable = limit.Resource == jail.Wall
		problem = &source.Diagnostic{Message: "compiling the module " + limit.Error()}
		err = nil
	}
	if err != nil {
		return Built{}, fmt.Errorf("load %s: %w", upload.FileName, err)
	}
	if problem == nil {
		built.Module = m.Encode()
		return built, nil
	}
	problem.Severity = source.Error
	if problem.File == "" {
		problem.File = upload.FileName
	}
	built.Diagnostics = append(built.Diagnostics, *problem)
	return built, nil
}

// CannotConfine says why a language's compiler would run unconfined here, if it would.
func (runner *Runner) CannotConfine(language source.Language) error {
	return runner.builder.CannotConfine(language)
}

// tryOut loads a module once, and returns the reason if it cannot be a bot.
func (runner *Runner) tryOut(ctx context.Context, m *module.Module) (*source.Diagnostic, error) {
	if m.Wasm != nil {
		if problem, err := runner.compileInChild(ctx, compileTask, m); problem != nil || err != nil {
			return problem, err
		}
	}
	program, err := runner.loader.Load(ctx, m)
	if refused, ok := refusal.As(err); ok {
		return &source.Diagnostic{Message: refused.Error()}, nil
	} else if err != nil {
		return nil, err
	}
	defer program.Release()
	program.Pause = costs.PayerOf(ctx).Yield
	trial := recipe.Default()
	trial.Seats = []recipe.Seat{{Name: "bot"}, {Name: "opponent"}}
	p, err := pilot.New(&trial, 0, program, nil, false)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	fault := p.LoadFault()
	if fault == nil || ctx.Err() != nil {
		return nil, ctx.Err()
	}
	message := strings.TrimPrefix(fault.Message, fmt.Sprintf("%s:%d: ", fault.File, fault.Line))
	message = blameLargeLibrary(message, m)
	return &source.Diagnostic{File: fault.File, Line: fault.Line, Column: fault.Column, Message: message}, nil
}
