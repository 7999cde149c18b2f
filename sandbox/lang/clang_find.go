package lang

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	clangVariable = "GUNHEAT_CLANG"
	// oldestClang is Debian 12's default. Versions up to newestClang are looked for by name.
	oldestClang, newestClang = 14, 40
)

// clangDriver is a clang that has a linker and the libraries for WASI.
type clangDriver struct {
	language   source.Language
	name, path string
	// flags choose the target.
	flags     []string
	includes  []string
	read, env []string
}

func clangInstall() string {
	switch {
	case runtime.GOOS == "darwin":
		return "brew install llvm lld wasi-libc wasi-runtimes"
	case runtime.GOOS == "windows":
		return "setx WASI_SDK_PATH FOLDER, after unpacking https://github.com/WebAssembly/wasi-sdk/releases there"
	case exists("/usr/bin/pacman"):
		return "sudo pacman -S clang lld wasi-libc wasi-libc++ wasi-libc++abi wasi-compiler-rt"
	}
	return "sudo apt-get install clang-19 lld-19 wasi-libc libc++-19-dev-wasm32 " +
		"libc++abi-19-dev-wasm32 libclang-rt-19-dev-wasm32"
}

func findClang(ctx context.Context, language source.Language) (*clangDriver, error) {
	candidates := []string{filepath.Join(cmp.Or(os.Getenv("WASI_SDK_PATH"), "/opt/wasi-sdk"), "bin", "clang")}
	for version := newestClang; version >= oldestClang; version-- {
		candidates = append(candidates, fmt.Sprint("clang-", version))
	}
	candidates = append(candidates, "clang", "/opt/homebrew/opt/llvm/bin/clang", "/usr/local/opt/llvm/bin/clang")
	var firstProblem error
	for _, path := range programs(clangVariable, candidates...) {
		// The target was renamed, and a machine's libraries are under one name or the other.
		for _, target := range []string{"wasm32-wasi", "wasm32-wasip1"} {
			driver, err := inspectClang(ctx, path, target, language)
			if err == nil {
				return driver, nil
			}
			firstProblem = cmp.Or(firstProblem, err)
		}
	}
	return nil, cmp.Or(firstProblem, notFound("clang", clangVariable))
}

var (
	clangVersion = regexp.MustCompile(`clang version ((\d+)[\d.]*)`)
	quotedWord   = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
)

// inspectClang has clang print the commands that it would run, and checks that what they need is there.
func inspectClang(ctx context.Context, path, target string, language source.Language) (*clangDriver, error) {
	c := &clangDriver{language: language, path: path, flags: []string{"--target=" + target}}
	printed, err := queryTool(ctx, nil, path, c.flags[0], "--driver-mode=g++", "-###", "-x", "c++", "-")
	version := clangVersion.FindStringSubmatch(printed)
	commands := commandsIn(printed)
	if err != nil || version == nil || len(commands) < 2 {
		return nil, fmt.Errorf("%s cannot build for WebAssembly", filepath.Base(path))
	}
	c.name = "clang " + version[1]
	if major, _ := strconv.Atoi(version[2]); major < oldestClang {
		return nil, fmt.Errorf("%s is older than version %d", c.name, oldestClang)
	}
	compile, link := commands[0], commands[len(commands)-1]
	for i, word := range compile[1:] {
		isOwn := strings.Contains(word, "wasi") || strings.Contains(filepath.ToSlash(word), "/clang/")
		if compile[i] == "-internal-isystem" && isOwn && exists(word) {
			c.includes = append(c.includes, word)
		}
	}
	var libraries []string
	builtins := ""
	for _, word := range link {
		if dir, ok := strings.CutPrefix(word, "-L"); ok {
			libraries = append(libraries, dir)
		} else if strings.Contains(word, "libclang_rt.builtins") {
			builtins = word
		}
	}
	hasLibrary := func(name string) bool {
		return slices.ContainsFunc(libraries, func(dir string) bool { return exists(filepath.Join(dir, name)) })
	}
	hasCPPLibrary := hasLibrary("libc++.a") && hasLibrary("libc++abi.a") &&
		slices.ContainsFunc(c.includes, isCPPInclude)
	switch {
	case !filepath.IsAbs(link[0]) || !exists(link[0]):
		return nil, fmt.Errorf("%s has no wasm-ld to link with", c.name)
	case !hasLibrary("libc.a"):
		return nil, fmt.Errorf("%s has no C library for WASI", c.name)
	case !exists(builtins):
		return nil, fmt.Errorf("%s has no compiler-rt library for wasm32", c.name)
	case language == source.CPP && !hasCPPLibrary:
		return nil, fmt.Errorf("%s has no C++ library for WASI", c.name)
	}
	c.read = slices.Concat(c.includes, libraries, []string{filepath.Dir(builtins)})
	for _, program := range []string{compile[0], link[0]} {
		bin := filepath.Dir(realPath(program))
		c.read = append(c.read, bin, filepath.Join(filepath.Dir(bin), "lib"))
	}
	c.env = []string{"PATH=" + filepath.Dir(link[0])}
	return c, nil
}

func isCPPInclude(dir string) bool { return strings.Contains(dir, "c++") }

func commandsIn(printed string) [][]string {
	var commands [][]string
	for line := range strings.Lines(printed) {
		if !strings.HasPrefix(line, ` "`) {
			continue
		}
		words := quotedWord.FindAllString(line, -1)
		for i, word := range words {
			words[i], _ = strconv.Unquote(word)
		}
		if len(words) > 0 {
			commands = append(commands, words)
		}
	}
	return commands
}
