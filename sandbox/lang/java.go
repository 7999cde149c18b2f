package lang

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
	"github.com/gunheat/gunheat/sandbox/java"
	"github.com/gunheat/gunheat/sandbox/java/project"
	"github.com/gunheat/gunheat/sandbox/module"
)

func javaInstall() string {
	switch runtime.GOOS {
	case "darwin":
		return "brew install openjdk maven"
	case "windows":
		return "choco install temurin maven"
	}
	return "sudo apt install default-jre-headless maven"
}

// javaSupport needs no jail: the compiler runs in the sandbox, and the translator opens no file that a robot names.
func javaSupport(support source.Support) source.Support {
	err := assets.CheckJava(java.OverlaySource)
	if err != nil {
		support.Problem = err.Error()
		support.Install = javaInstall()
		return support
	}
	support.Ready = true
	support.Toolchain = "built in (ecj, and gunheat's translator)"
	return support
}

// openJavaLibrary installs the library if need be. It stays open for as long as the process lasts.
func (b *Builder) openJavaLibrary(ctx context.Context) (*java.Library, error) {
	b.javaOpening.Lock()
	defer b.javaOpening.Unlock()
	// This comes every time, since anyone may delete the cache, and a child process must find the files.
	files, err := assets.Java(ctx, java.OverlaySource, b.config.Progress)
	if err == nil && b.javaLibrary == nil {
		b.javaLibrary, err = java.OpenLibrary(files)
	}
	return b.javaLibrary, err
}

func (b *Builder) buildJava(ctx context.Context, j *job) error {
	files, problem := project.Read(j.project)
	if problem != nil {
		j.report(*problem)
		return nil
	}
	library, err := b.openJavaLibrary(ctx)
	if errors.Is(err, assets.ErrNoJavaTools) {
		j.unavailable = true
		j.fail("Java cannot be built here: %v. To add it, run: %s", err, javaInstall())
		return nil
	}
	if err != nil {
		return err
	}
	err = b.compileJava(ctx, j, library, files)
	if err != nil || j.failed() {
		return err
	}
	var answer javaAnswer
	err = runJavaTask(ctx, translateRobotTask, files, &answer, j.limits)
	if err != nil {
		return err
	}
	for _, d := range answer.Diagnostics {
		j.report(d)
	}
	j.module = answer.Module
	j.codeSize = answer.CodeSize
	return nil
}

// javaRequest is the input of a child process, which has no environment to find the library by.
type javaRequest struct {
	CacheRoot string
	Project   *project.Project
}

type javaAnswer struct {
	Module      *module.Module
	Diagnostics []source.Diagnostic
	CodeSize    int
}

func runJavaTask(
	ctx context.Context,
	task *jail.Task,
	files *project.Project,
	into *javaAnswer,
	limits jail.Limits,
) error {
	// A release carries the library, and needs no cache for it.
	root, _ := cachedir.Root()
	var input bytes.Buffer
	err := gob.NewEncoder(&input).Encode(javaRequest{CacheRoot: root, Project: files})
	if err != nil {
		return err
	}
	output, err := task.Run(ctx, input.Bytes(), limits)
	if err != nil {
		return err
	}
	return gob.NewDecoder(bytes.NewReader(output)).Decode(into)
}

// newJavaTask makes a task that has the library at hand.
func newJavaTask(name string, work func(*java.Library, *project.Project) javaAnswer) *jail.Task {
	return jail.NewTask(name, func(input []byte) ([]byte, error) {
		// Most of what the translator makes lasts until it ends, so collecting often is wasted. The task's limit holds.
		const gcPercent = 300
		debug.SetGCPercent(gcPercent)
		var request javaRequest
		err := gob.NewDecoder(bytes.NewReader(input)).Decode(&request)
		if err != nil {
			return nil, err
		}
		err = os.Setenv("GUNHEAT_CACHE_DIR", request.CacheRoot)
		if err != nil {
			return nil, err
		}
		files, err := assets.Java(context.Background(), java.OverlaySource, nil)
		if err != nil {
			return nil, err
		}
		library, err := java.OpenLibrary(files)
		if err != nil {
			return nil, err
		}
		var output bytes.Buffer
		err = gob.NewEncoder(&output).Encode(work(library, request.Project))
		return output.Bytes(), err
	})
}

var translateRobotTask = newJavaTask("translate-robot", translateRobot)

func translateRobot(library *java.Library, files *project.Project) (answer javaAnswer) {
	refuse := func(err error) javaAnswer {
		d := source.Diagnostic{File: files.Name, Severity: source.Error, Message: err.Error()}
		if choice, ok := errors.AsType[*project.ChoiceError](err); ok {
			d.Robots = strings.Join(choice.Robots, " ")
		}
		return javaAnswer{Diagnostics: []source.Diagnostic{d}}
	}
	// The translator has no verifier, so code that no JVM would accept can upset it.
	defer func() {
		if cause := recover(); cause != nil {
			answer = refuse(
				fmt.Errorf("its classes cannot be translated, most likely because one is corrupt: %v", cause),
			)
		}
	}()
	robot, data, err := files.Robot()
	if err != nil {
		return refuse(err)
	}
	translated, err := java.TranslateRobot(library, robot)
	if err != nil {
		return refuse(err)
	}
	answer.Module = &module.Module{Wasm: translated.Wasm, Entry: robot.Name(), Data: data}
	answer.CodeSize = files.CodeSize(robot)
	answer.Diagnostics = gapWarnings(files, translated.Gaps)
	return answer
}

// gapWarnings names each missing thing once, with the first of the robot's own methods that needs it.
func gapWarnings(files *project.Project, gaps []java.Gap) (warnings []source.Diagnostic) {
	seen := map[string]bool{}
	for _, gap := range gaps {
		if !gap.Own || seen[gap.Name] {
			continue
		}
		seen[gap.Name] = true
		lack := "is not among the robot's files"
		if project.IsProvided(gap.Name) {
			lack = "robots cannot use here"
		}
		d := source.Diagnostic{File: files.SourceOf(gap.File), Line: gap.Line, Severity: source.Warning}
		if d.File == "" {
			d.File = files.Name
			d.Line = 0
		}
		d.Message = fmt.Sprintf(
			"%s needs %s, which %s: it throws an error if it gets that far",
			gap.Caller,
			gap.Name,
			lack,
		)
		warnings = append(warnings, d)
	}
	return warnings
}
