package lang

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sdk"
)

var (
	clangFlags = []string{
		"-O2",
		"-Wall",
		"-fno-caret-diagnostics",
		"-fno-color-diagnostics",
		"-fno-diagnostics-fixit-info",
		"-fno-crash-diagnostics",
	}
	// The sandbox has no exception handling, so C++ is built without it.
	dialectFlags = map[source.Language][]string{
		source.C:   {"-std=gnu17", "-x", "c"},
		source.CPP: {"-std=gnu++20", "-fno-exceptions", "-x", "c++"},
		cppHeader:  {"-std=gnu++20", "-fno-exceptions", "-fpch-instantiate-templates", "-x", "c++-header"},
	}
	// With the stack first, an overflow traps instead of writing over data.
	linkFlags = []string{"-Wl,--stack-first,-z,stack-size=1048576,--threads=1"}
)

// Most of the time that a C++ file takes goes on the SDK's header and those that it includes, so it is precompiled.
const (
	cppHeader         = source.Language("c++ header")
	precompiledHeader = "gunheat.pch"
)

// beginsWithSDK matches a file that can use the precompiled header: before it includes the SDK's
// header, it has only comments and the standard library's headers.
var beginsWithSDK = regexp.MustCompile(
	`\A(?:\s|//.*\n|/\*(?:[^*]|\*+[^*/])*\*+/|#include\s*<\w+(?:\.h)?>)*` +
		`#include\s*["<]gunheat\.h(?:pp)?[">]`)

func clang(language source.Language) *compiler {
	return &compiler{install: clangInstall(), find: func(ctx context.Context) (*toolchain, error) {
		c, err := findClang(ctx, language)
		if err != nil {
			return nil, err
		}
		stamps := []string{fileStamp(c.path)}
		for _, dir := range c.includes {
			stamps = append(stamps, fileStamp(dir))
		}
		files, err := sdk.Files(sdk.C, sdk.CPP)
		return &toolchain{
			name:  c.name,
			stamp: fmt.Sprint(stamps, c.flags, clangFlags, dialectFlags, language),
			read:  c.read, env: c.env, sdk: files,
			prepare: c.prepare, build: c.build,
		}, err
	}}
}

// compileArgs shuts out the machine's own headers, which clang would otherwise fall back on.
func (c *clangDriver) compileArgs(dirs *buildDir, dialect source.Language, file, object string) []string {
	args := slices.Concat(
		c.flags,
		clangFlags,
		[]string{"-nostdinc", "-isystem", dirs.sdk, "-ffile-prefix-map=" + dirs.sdk + "=/gunheat"},
	)
	for _, dir := range c.includes {
		if dialect != source.C || !isCPPInclude(dir) {
			args = append(args, "-isystem", dir)
		}
	}
	return slices.Concat(args, dialectFlags[dialect], []string{"-c", file, "-o", object})
}

func sdkSources(dirs *buildDir) []string {
	return slices.DeleteFunc(
		slices.Sorted(maps.Keys(dirs.tools.sdk)),
		func(name string) bool { return path.Ext(name) != ".c" },
	)
}

func (c *clangDriver) prepare(ctx context.Context, dirs *buildDir) error {
	for _, name := range sdkSources(dirs) {
		if err := dirs.runOnSDK(ctx, c.path, c.compileArgs(dirs, source.C, name, name+".o")...); err != nil {
			return err
		}
	}
	if c.language != source.CPP {
		return nil
	}
	return dirs.runOnSDK(
		ctx,
		c.path,
		c.compileArgs(dirs, cppHeader, filepath.Join(dirs.sdk, "gunheat.hpp"), precompiledHeader)...)
}

func (c *clangDriver) build(ctx context.Context, dirs *buildDir, j *job) error {
	link := slices.Concat(c.flags, linkFlags, []string{"-o", moduleFile})
	if c.language == source.CPP {
		link = append(link, "--driver-mode=g++")
	}
	ownFiles := []string{
		"-iquote", dirs.src, "-idirafter", filepath.Join(dirs.src, "include"),
		"-gline-tables-only", "-gdwarf-4", "-fdebug-compilation-dir=/build",
		"-fdebug-prefix-map=" + dirs.src + "=" + botFolder,
		"-fmacro-prefix-map=" + dirs.src + string(filepath.Separator) + "=",
	}
	hasOwnSDK := slices.ContainsFunc(
		slices.Collect(maps.Keys(j.project.Sources)),
		func(name string) bool { return path.Base(name) == "gunheat.hpp" },
	)
	files := j.sourceFiles()
	for i, name := range files {
		j.current = name
		object := fmt.Sprintf("object%d.o", i)
		args := slices.Concat(
			ownFiles,
			c.compileArgs(dirs, source.LanguageOf(name), filepath.Join(dirs.src, name), object),
		)
		if source.LanguageOf(name) == source.CPP && !hasOwnSDK && beginsWithSDK.Match(j.project.Sources[name]) {
			args = append(args, "-include-pch", filepath.Join(dirs.sdk, precompiledHeader))
		}
		if err := dirs.run(ctx, j, func(printed string) { reportClang(j, printed) }, c.path, args...); err != nil {
			return err
		}
		link = append(link, object)
	}
	if j.failed() {
		return nil
	}
	j.current = files[0]
	for _, name := range sdkSources(dirs) {
		link = append(link, filepath.Join(dirs.sdk, name+".o"))
	}
	return dirs.run(ctx, j, func(printed string) { reportLinker(j, files, printed) }, c.path, link...)
}
