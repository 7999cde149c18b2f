package lang

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/internal/lazy"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sdk"
)

const (
	rustVariable = "GUNHEAT_RUSTC"
	rustTarget   = "wasm32-unknown-unknown"
	// oldestRust is the minor version that brought the 2024 edition.
	oldestRust = 85
)

// Capping the lints keeps a warning from failing a build, even under deny(warnings).
var rustFlags = []string{"--edition", "2024", "--target", rustTarget, "--cap-lints", "warn",
	"-Copt-level=2", "-Cpanic=abort", "-Ccodegen-units=1", "-Csymbol-mangling-version=v0",
	"-Cdebuginfo=line-tables-only"}

// rustc is the compiler itself, never rustup's stand-in, which needs the user's home.
type rustc string

func rustInstall() string {
	if len(programs("", "rustup")) > 0 {
		return "rustup target add " + rustTarget
	}
	return "micromamba create -y -p " + toolFolders("rust")[0] + " -c conda-forge rust rust-std-" + rustTarget
}

func findRust(ctx context.Context) (*toolchain, error) {
	home, _ := os.UserHomeDir()
	fromRustup, _ := filepath.Glob(
		filepath.Join(
			cmp.Or(os.Getenv("RUSTUP_HOME"), filepath.Join(home, ".rustup")),
			"toolchains",
			"*",
			"bin",
			"rustc*",
		),
	)
	var firstProblem error
	for _, path := range programs(rustVariable, slices.Concat(inToolFolders("rust", "rustc"), []string{"rustc"}, fromRustup)...) {
		tools, err := inspectRust(ctx, path)
		if err == nil {
			return tools, nil
		}
		firstProblem = cmp.Or(firstProblem, err)
	}
	return nil, cmp.Or(firstProblem, notFound("Rust", rustVariable))
}

var rustVersion = regexp.MustCompile(`rustc 1\.(\d+)\S*`)

func inspectRust(ctx context.Context, path string) (*toolchain, error) {
	offline := []string{"RUSTUP_AUTO_INSTALL=0"}
	printed, _ := queryTool(ctx, offline, path, "--version")
	version := rustVersion.FindStringSubmatch(printed)
	sysroot, err := queryTool(ctx, offline, path, "--print", "sysroot")
	sysroot = strings.TrimSpace(sysroot)
	real := programs("", filepath.Join(sysroot, "bin", "rustc"))
	switch {
	case err != nil || version == nil || len(real) == 0:
		return nil, fmt.Errorf("%s does not work", filepath.Base(path))
	case number(version[1]) < oldestRust:
		return nil, fmt.Errorf("%s is older than 1.%d", version[0], oldestRust)
	case !exists(filepath.Join(sysroot, "lib", "rustlib", rustTarget, "lib")):
		return nil, fmt.Errorf("%s lacks the target %s", version[0], rustTarget)
	}
	files, err := sdk.Files(sdk.Rust)
	r := rustc(real[0])
	return &toolchain{
		name: version[0], stamp: fmt.Sprint(version[0], fileStamp(real[0]), rustFlags),
		read: []string{filepath.Join(sysroot, "bin"), filepath.Join(sysroot, "lib")}, sdk: files,
		prepare: r.prepare, build: r.build,
	}, err
}

func (r rustc) prepare(ctx context.Context, dirs *buildDir) error {
	// Only the SDK may use unstable calls. They make println! work, and report running out of memory.
	unstable := *dirs.tools
	unstable.env = []string{"RUSTC_BOOTSTRAP=gunheat"}
	err := (&buildDir{tools: &unstable, sdk: dirs.sdk}).runOnSDK(ctx, string(r), slices.Concat(rustFlags, []string{
		"--crate-type", "rlib", "--crate-name", "gunheat", "--cfg", "gunheat_unstable", "--remap-path-prefix",
		dirs.sdk + "=/gunheat", "lib.rs",
	})...)
	if err != nil {
		return err
	}
	return dirs.runOnSDK(ctx, string(r), slices.Concat(rustFlags, []string{
		"--crate-type", "rlib", "--crate-name", "gunheat_std", "--extern", "gunheat=libgunheat.rlib",
		"--remap-path-prefix", dirs.sdk + "=/gunheat", "std.rs",
	})...)
}

// libraryFile is what a Cargo package's library is compiled to, for the program that uses it.
const libraryFile = "libown.rlib"

var crateName = lazy.Regexp(`^[A-Za-z_]\w{0,99}$`)

func (r rustc) build(ctx context.Context, dirs *buildDir, j *job) error {
	cargo := j.project.Cargo()
	compile := func(root string, more ...string) error {
		args := slices.Concat(rustFlags, more, []string{
			"--error-format", "json",
			"--extern", "gunheat=" + filepath.Join(dirs.sdk, "libgunheat.rlib"),
			// This target's own std has no files.
			"--extern", "std=" + filepath.Join(dirs.sdk, "libgunheat_std.rlib"),
			"-Ldependency=" + dirs.sdk,
			"--remap-path-prefix", dirs.src + "=" + botFolder,
			"--remap-path-prefix", dirs.out + "=/build",
			filepath.Join(dirs.src, root),
		})
		if cargo.Edition == "2018" || cargo.Edition == "2021" {
			args[slices.Index(args, "--edition")+1] = cargo.Edition
		}
		return dirs.run(ctx, j, func(printed string) { reportRust(j, printed) }, string(r), args...)
	}
	args := []string{
		"--crate-type", "cdylib", "--crate-name", "bot", "-Clink-args=--threads=1 --demangle", "-o", moduleFile,
	}
	if usesOwnLibrary(j, cargo) {
		err := compile(cargo.Library, "--crate-type", "rlib", "--crate-name", "own", "-o", libraryFile)
		if err != nil || j.failed() {
			return err
		}
		args = append(args, "--extern", cargo.LibraryName+"="+libraryFile)
	}
	err := compile(j.project.Entry, args...)
	wasm, _ := os.ReadFile(filepath.Join(dirs.out, moduleFile))
	if len(wasm) > 0 && !bytes.Contains(wasm, []byte("\x06_start")) {
		j.fail("there is no bot here: implement gunheat::Robot, and end the file with bot!(YourBot { … });")
	}
	return err
}

// usesOwnLibrary says whether the bot is a program of a Cargo package, which takes code from the package's library.
func usesOwnLibrary(j *job, cargo source.Cargo) bool {
	if j.project.Entry == cargo.Library || !j.has(cargo.Library) || !crateName().MatchString(cargo.LibraryName) {
		return false
	}
	return slices.ContainsFunc(j.sourceFiles(), func(name string) bool {
		return !source.IsAside(name) && bytes.Contains(j.project.Sources[name], []byte(cargo.LibraryName+"::")) ||
			name == j.project.Entry && bytes.Contains(j.project.Sources[name], []byte(cargo.LibraryName))
	})
}

// rustMessage is the part of rustc's JSON that we use.
type rustMessage struct {
	Message, Level string
	Spans          []rustSpan
	Children       []rustMessage
}

type rustSpan struct {
	File      string `json:"file_name"`
	Line      int    `json:"line_start"`
	Column    int    `json:"column_start"`
	IsPrimary bool   `json:"is_primary"`
	Label     string
	// Expansion leads from inside a macro to where it was used.
	Expansion *struct{ Span rustSpan }
}

var (
	rustSummary = regexp.MustCompile(`^aborting due to|warnings? emitted$`)
	linkerError = regexp.MustCompile(`rust-lld: error: (?:\S+\.o: )?(.*)`)
)

func reportRust(j *job, printed string) {
	for line := range strings.Lines(printed) {
		var m rustMessage
		if json.Unmarshal([]byte(line), &m) != nil {
			continue
		}
		isProblem := m.Level == "error" || m.Level == "warning"
		if !isProblem || rustSummary.MatchString(m.Message) {
			continue
		}
		d := source.Diagnostic{File: j.current, Severity: source.Severity(m.Level), Message: m.Message}
		if i := slices.IndexFunc(m.Spans, func(s rustSpan) bool { return s.IsPrimary }); i >= 0 {
			span := m.Spans[i]
			if span.Label != "" && !strings.Contains(d.Message, span.Label) {
				d.Message += ": " + span.Label
			}
			for !j.has(cleanPath(span.File)) && span.Expansion != nil {
				span = span.Expansion.Span
			}
			if j.has(cleanPath(span.File)) {
				d.File = cleanPath(span.File)
				d.Line = span.Line
				d.Column = span.Column
			}
		}
		for _, child := range m.Children {
			if link := linkerError.FindStringSubmatch(child.Message); link != nil {
				d.Message = "the bot cannot be linked: " + link[1]
			} else if strings.Contains(child.Message, "missing a crate") || strings.Contains(child.Message, "cargo add") {
				d.Message += "\nhelp: a bot can use std, gunheat and its own modules. For any other crate, " +
					"run cargo add and cargo build in a folder that gunheat new made, and send that folder"
			} else if child.Level == "help" && len(child.Spans) == 0 {
				d.Message += "\nhelp: " + child.Message
			}
		}
		j.report(d)
	}
}
