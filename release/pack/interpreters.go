package main

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

// A part is a work that is compiled into an interpreter.
type part struct{ name, licence, copyright, source string }

// The interpreters' npm packages do not list what is in them, so this does. A test ties it to the
// pinned versions: read a new version's build before changing the one here.
var interpreterParts = map[string][]part{
	"quickjs-wasi 3.7.1": {
		{"quickjs-wasi", "MIT", "2026 Vercel, Inc.", "https://github.com/vercel-labs/quickjs-wasi"},
		{
			"QuickJS-NG",
			"MIT",
			"2017-2026 Fabrice Bellard, Charlie Gordon, Ben Noordhuis and Saúl Ibarra Corretgé",
			"https://github.com/quickjs-ng/quickjs",
		},
		{"Unicode's tables", "Unicode-3.0", "1991-2026 Unicode, Inc.", "https://www.unicode.org"},
		{
			"wasi-libc, with musl",
			"MIT",
			"the wasi-libc authors; Rich Felker and others",
			"https://github.com/WebAssembly/wasi-libc",
		},
	},
	"pyodide 314.0.7": {
		{
			"Pyodide, with hiwire",
			"MPL-2.0",
			"the Pyodide contributors and Mozilla",
			"https://github.com/pyodide/pyodide",
		},
		{
			"CPython 3.14",
			"Python-2.0.1",
			"2001 Python Software Foundation; 2000 BeOpen.com; 1995-2001 Corporation for National " +
				"Research Initiatives; " +
				"1991-1995 Stichting Mathematisch Centrum, Amsterdam. All rights reserved", //nolint:misspell // a Dutch name
			"https://github.com/python/cpython, whose Doc/license.rst lists its smaller parts",
		},
		{
			"Emscripten, with musl",
			"MIT",
			"the Emscripten authors; Rich Felker and others",
			"https://github.com/emscripten-core/emscripten",
		},
		{"bzip2", "bzip2-1.0.6", "Julian Seward", "https://sourceware.org/bzip2"},
		{
			"Expat",
			"MIT",
			"Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers",
			"https://github.com/libexpat/libexpat",
		},
		{
			"HACL*",
			"MIT",
			"INRIA, CMU, Microsoft Corporation and the HACL* contributors",
			"https://github.com/hacl-star/hacl-star",
		},
		{"libffi", "MIT", "Anthony Green, Red Hat, Inc. and others", "https://github.com/libffi/libffi"},
		{"liblzma", "0BSD", "the XZ Utils authors", "https://github.com/tukaani-project/xz"},
		{"mpdecimal", "BSD-2-Clause", "Stefan Krah", "https://www.bytereef.org/mpdecimal"},
		{"SQLite", "blessing", "disclaimed by its authors", "https://sqlite.org"},
		{"zlib", "Zlib", "1995-2024 Jean-loup Gailly and Mark Adler", "https://zlib.net"},
		{"Zstandard", "BSD-3-Clause", "Meta Platforms, Inc. and affiliates", "https://github.com/facebook/zstd"},
	},
}

// interpreterNotices lists each interpreter's parts, and then gives each of their licences once.
func interpreterNotices(licences fs.FS) ([]notice, error) {
	var found []notice
	used := map[string]bool{}
	for _, title := range slices.Sorted(maps.Keys(interpreterParts)) {
		var text strings.Builder
		text.WriteString("Its files are carried unchanged. They hold these works, whose licences follow.\n")
		for _, p := range interpreterParts[title] {
			fmt.Fprintf(
				&text,
				"\n%s\n  Copyright: %s\n  Licence:   %s\n  Source:    %s\n",
				p.name,
				p.copyright,
				p.licence,
				p.source,
			)
			used[p.licence] = true
		}
		found = append(found, notice{title, text.String()})
	}
	for _, id := range slices.Sorted(maps.Keys(used)) {
		licence, err := licenceNotice(licences, id)
		if err != nil {
			return nil, err
		}
		found = append(found, licence)
	}
	return found, nil
}

// licenceNotice gives the text of the licence that has an SPDX id.
func licenceNotice(licences fs.FS, id string) (notice, error) {
	var licence struct{ LicenseText string }
	err := readJSON(licences, id+".json", &licence)
	if err != nil {
		return notice{}, fmt.Errorf("read the licence %s: %w", id, err)
	}
	return notice{"The licence " + id, licence.LicenseText}, nil
}
