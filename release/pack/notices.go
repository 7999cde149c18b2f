package main

import (
	"context"
	"debug/buildinfo"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/assets"
)

const preface = `gunheat is under the Apache License 2.0, in the file LICENSE. Its binary holds the work of others,
under the terms that follow: Go and its modules, the libraries and fonts of the web app, two interpreters, and
Java's libraries.

The samples in C, C++, Go and Rust are in it as source only. They are compiled where gunheat runs, as any bot is,
and the module then holds parts of that machine's toolchain:

  C      wasi-libc (MIT, with parts under BSD-2-Clause and CC0-1.0), compiler-rt (Apache-2.0 WITH LLVM-exception)
  C++    those, and libc++ and libc++abi (Apache-2.0 WITH LLVM-exception)
  Go     Go's runtime and standard library (BSD-3-Clause)
  Rust   Rust's standard library (MIT OR Apache-2.0)

Whoever passes on such a module must pass on those notices, which come with the toolchain.
`

// A notice is one work, or one licence that several share.
type notice struct{ title, text string }

// notices covers all that is in a binary. It fails if any part comes with no licence.
func notices(ctx context.Context, binary string) (string, error) {
	modules, err := goNotices(ctx, binary)
	if err != nil {
		return "", err
	}
	libraries, err := assets.WebLibraries(ctx, os.Stderr)
	if err != nil {
		return "", err
	}
	packages, err := npmNotices(libraries)
	if err != nil {
		return "", err
	}
	licences, err := assets.Licences(ctx, os.Stderr)
	if err != nil {
		return "", err
	}
	interpreters, err := interpreterNotices(licences)
	if err != nil {
		return "", err
	}
	javaFiles, err := javaLibraries(ctx, os.Stderr)
	if err != nil {
		return "", err
	}
	java, err := javaNotices(javaFiles, licences)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	text.WriteString(preface)
	rule := strings.Repeat("=", 100)
	for _, n := range slices.Concat(modules, packages, interpreters, java) {
		fmt.Fprintf(&text, "\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, n.title, strings.Trim(n.text, "\r\n"))
	}
	return text.String(), nil
}

// goNotices asks the binary which modules it was linked from, since that differs by platform.
func goNotices(ctx context.Context, binary string) ([]notice, error) {
	info, err := buildinfo.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("find Go: %w", err)
	}
	list := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Path}} {{.Version}}\t{{.Dir}}")
	for _, module := range info.Deps {
		list.Args = append(list.Args, module.Path)
	}
	list.Stderr = os.Stderr
	folders, err := list.Output()
	if err != nil {
		return nil, fmt.Errorf("find the modules: %w", err)
	}
	var found []notice
	for line := range strings.Lines("Go " + strings.TrimPrefix(info.GoVersion, "go") + "\t" + string(root) + string(folders)) {
		title, folder, _ := strings.Cut(strings.TrimSpace(line), "\t")
		n, err := readNotice(title, os.DirFS(folder), ".")
		if err != nil {
			return nil, err
		}
		found = append(found, n)
	}
	return found, nil
}

func npmNotices(libraries fs.FS) ([]notice, error) {
	var lock struct {
		Packages map[string]struct{ Version string }
	}
	if err := readJSON(libraries, "package-lock.json", &lock); err != nil {
		return nil, err
	}
	delete(lock.Packages, "") // our own
	var found []notice
	for _, folder := range slices.Sorted(maps.Keys(lock.Packages)) {
		n, err := readNotice(
			strings.TrimPrefix(folder, "node_modules/")+" "+lock.Packages[folder].Version,
			libraries,
			folder,
		)
		if err != nil {
			return nil, err
		}
		found = append(found, n)
	}
	return found, nil
}

var legalFile = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)([-_][\w-]+)?(\.md|\.txt)?$`)

// readNotice joins the legal files at the top of a package's folder.
func readNotice(title string, files fs.FS, folder string) (notice, error) {
	entries, err := fs.ReadDir(files, folder)
	if err != nil {
		return notice{}, fmt.Errorf("read %s: %w", title, err)
	}
	var texts []string
	for _, entry := range entries {
		if entry.IsDir() || !legalFile.MatchString(entry.Name()) {
			continue
		}
		text, err := fs.ReadFile(files, strings.TrimPrefix(folder+"/"+entry.Name(), "./"))
		if err != nil {
			return notice{}, err
		}
		texts = append(texts, string(text))
	}
	if len(texts) == 0 {
		return notice{}, fmt.Errorf("%s comes with no licence file", title)
	}
	return notice{title, strings.Join(texts, "\n")}, nil
}

func readJSON(files fs.FS, name string, into any) error {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	return json.Unmarshal(content, into)
}
