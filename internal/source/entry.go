package source

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

var entryStems = []string{"bot", "main", "index", "lib", "__main__"}

// definesBot matches the way that a file of each family starts a bot. It only breaks ties, so a
// guess is enough. The other families have no entry file: all their files are compiled together.
var definesBot = map[Language]*regexp.Regexp{
	JavaScript: regexp.MustCompile(
		`(?s)\bextends\s+[\w.]*Robot\b.*\b(export\s+default|as\s+default|module\.exports)\b` +
			`|\b(export\s+default|module\.exports)\b.*\bextends\s+[\w.]*Robot\b`,
	),
	Python: regexp.MustCompile(`(?m)^class\s+\w+\s*\([^)]*Robot\b`),
	Rust:   regexp.MustCompile(`\bfn\s+main\s*\(|\bbot!`),
	Wasm:   regexp.MustCompile(`^\x00asm`),
}

// namedAsEntry picks the files that have an entry's name and lie nearest the top.
func namedAsEntry(names []string) []string {
	named := filter(names, func(name string) bool {
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		stem = strings.ToLower(stem)
		return slices.Contains(entryStems, stem) && (stem != "lib" || LanguageOf(name) == Rust)
	})
	if len(named) == 0 {
		return nil
	}
	top := depth(slices.MinFunc(named, func(a, b string) int { return depth(a) - depth(b) }))
	return filter(named, func(name string) bool { return depth(name) == top })
}

func depth(name string) int { return strings.Count(strings.TrimPrefix(name, "src/"), "/") }

// chooseEntry finds the file where the bot starts: by name, then by content.
func chooseEntry(language Language, sources map[string][]byte) (string, *Diagnostic) {
	pattern, hasEntry := definesBot[language.family()]
	if !hasEntry {
		return "", nil
	}
	all := slices.Sorted(maps.Keys(sources))
	if len(all) == 1 {
		return all[0], nil
	}
	defining := filter(all, func(name string) bool { return pattern.Match(sources[name]) })
	named := namedAsEntry(all)
	both := filter(named, func(name string) bool { return slices.Contains(defining, name) })
	// A main.py that defines no bot is more likely a training script than the entry, but a
	// bot.py is the entry even if its class comes from another file.
	calledBot := filter(
		named,
		func(name string) bool { return strings.HasPrefix(strings.ToLower(path.Base(name)), "bot.") },
	)
	candidates := all
	for _, narrower := range [][]string{both, calledBot, defining, named} {
		if len(narrower) > 0 {
			candidates = narrower
			break
		}
	}
	if len(candidates) > 1 {
		return "", severalEntries(candidates)
	}
	return candidates[0], nil
}

func severalEntries(names []string) *Diagnostic {
	return refuse(names[0], "%s could each be where the bot starts: "+
		"leave only one, or call it bot%s and give the rest names of their own",
		enumerate(names, "and"), extension(names[0]))
}

func enumerate(items []string, conjunction string) string {
	const most = 8
	if len(items) > most {
		items = append(items[:most-1:most-1], fmt.Sprintf("%d more", len(items)-most+1))
	}
	last := len(items) - 1
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func filter[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
