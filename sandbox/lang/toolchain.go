package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gunheat/gunheat/internal/source"
)

// compiler is a language that needs a toolchain on the machine.
type compiler struct {
	// find looks for the toolchain. Its error tells the operator what is missing.
	find func(context.Context) (*toolchain, error)
	// install is the command that installs it.
	install string

	mu       sync.Mutex
	found    *toolchain
	problem  error
	searched time.Time
}

// toolchain is a compiler that was found to work.
type toolchain struct {
	// name has the version in it, and stamp changes if the compiler or our way of calling it does.
	name, stamp string
	// read and env are what the compiler needs in its jail.
	read, env []string
	// sdk is the source that prepare compiles, once for all bots.
	sdk     map[string][]byte
	prepare func(context.Context, *buildDir) error
	build   func(context.Context, *buildDir, *job) error
}

// recheckAfter is how long a search for a toolchain is believed. An upgrade changes the toolchain's stamp,
// and without a new search the new compiler would be given the SDK that the old one compiled.
// A worker chooses its languages when it starts, so it must be restarted to take on a new one.
const recheckAfter = time.Minute

func (c *compiler) toolchain(ctx context.Context) (*toolchain, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if time.Since(c.searched) > recheckAfter {
		// The answer is kept for other callers, so this one's cancellation must not spoil it.
		c.found, c.problem = c.find(context.WithoutCancel(ctx))
		c.searched = time.Now()
	}
	return c.found, c.problem
}

// Languages says what this machine can build.
func (b *Builder) Languages(ctx context.Context) []source.Support {
	all := make([]source.Support, len(source.Languages))
	var searches sync.WaitGroup
	for i, language := range source.Languages {
		searches.Go(func() { all[i], _ = b.support(ctx, language) })
	}
	searches.Wait()
	return all
}

var builtIn = map[source.Language]string{
	source.Python:     "built in (CPython)",
	source.JavaScript: "built in (QuickJS)",
	source.TypeScript: "built in (esbuild, QuickJS)",
	source.Wasm:       "none needed",
}

// support also returns the toolchain, if the language needs one and may use it.
func (b *Builder) support(ctx context.Context, language source.Language) (source.Support, *toolchain) {
	support := source.Support{Language: language, Title: language.Title(), Extensions: language.Extensions()}
	if language == source.Java {
		return javaSupport(support), nil
	}
	c, needsToolchain := b.compilers[language]
	if !needsToolchain {
		support.Ready, support.Toolchain = true, builtIn[language]
		return support, nil
	}
	confinement, noJail := b.confinement()
	if noJail != nil && !b.config.Trusted {
		support.Problem = fmt.Sprintf(
			"compilers are turned off on this server, since one could be made to read its files: %v. "+
				"Run a worker on Linux, or upload a ready .wasm",
			noJail,
		)
		return support, nil
	}
	tools, err := c.toolchain(ctx)
	if err != nil {
		support.Problem, support.Install = err.Error(), c.install
		return support, nil
	}
	if noJail != nil {
		confinement = fmt.Sprintf("none, so for your own bots only, and off in a server: %v", noJail)
	}
	support.Ready = true
	support.Toolchain = tools.name
	support.Confinement = confinement
	return support, tools
}

// Warm compiles the SDK of each language that is ready, so that no upload waits for it.
func (b *Builder) Warm(ctx context.Context) error {
	if b.noCache != nil {
		return b.noCache
	}
	var failures []error
	for _, language := range source.Languages {
		if _, tools := b.support(ctx, language); tools != nil {
			_, err := b.compiledSDK(ctx, language, tools)
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// queryTool runs a toolchain's program to learn about it. It needs no jail, since it reads no author's input.
func queryTool(ctx context.Context, env []string, path string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, path, args...)
	// In the working folder, a project's own settings could choose another toolchain.
	command.Dir = filepath.Dir(path)
	command.Env = append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	return string(output), err
}

// programs finds those of the candidates that exist, by name or by path. If the operator has set
// the variable, that is the only candidate.
func programs(variable string, candidates ...string) []string {
	if chosen := os.Getenv(variable); chosen != "" {
		candidates = []string{chosen}
	}
	var found []string
	for _, candidate := range candidates {
		path, err := exec.LookPath(candidate)
		if err == nil {
			path, err = filepath.Abs(path)
		}
		if err == nil &&
			!slices.ContainsFunc(found, func(other string) bool { return realPath(other) == realPath(path) }) {
			found = append(found, path)
		}
	}
	return found
}

func notFound(program, variable string) error {
	if os.Getenv(variable) != "" {
		return fmt.Errorf("%s does not name a program", variable)
	}
	return fmt.Errorf("%s is not installed", program)
}

func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// toolFolders are where a toolchain that was installed just for gunheat goes: for one user, or for all.
// They are spelt as for a shell, since an install command may be shown to a server's visitors.
func toolFolders(name string) []string {
	return []string{"~/.local/share/gunheat/" + name, "/usr/local/share/gunheat/" + name}
}

// ToolFolders lists every folder of a toolchain that was installed just for gunheat.
func ToolFolders() []string {
	return expandHome(slices.Concat(toolFolders("go"), toolFolders("rust")))
}

func inToolFolders(name, program string) []string {
	paths := expandHome(toolFolders(name))
	for i, folder := range paths {
		paths[i] = filepath.Join(folder, "bin", program)
	}
	return paths
}

func expandHome(folders []string) []string {
	home, _ := os.UserHomeDir()
	for i, folder := range folders {
		folders[i] = strings.Replace(folder, "~", home, 1)
	}
	return folders
}
