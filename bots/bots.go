// Package bots holds the sample bots, which every gunheat knows as sample/NAME.
package bots

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/gunheat/gunheat/bots/source"
)

//go:embed samples
var files embed.FS

// Sample is one file under samples. Its first line is a comment that says what it does.
type Sample struct {
	Name, About string
	Upload      source.Upload
}

// Samples returns every sample, by name.
var Samples = sync.OnceValue(func() []Sample {
	// Reading embedded files cannot fail.
	entries, _ := fs.ReadDir(files, "samples")
	samples := make([]Sample, len(entries))
	for i, entry := range entries {
		content, _ := fs.ReadFile(files, "samples/"+entry.Name())
		firstLine, _, _ := strings.Cut(string(content), "\n")
		samples[i] = Sample{
			Name:   strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())),
			About:  strings.Trim(firstLine, "/#\" \r"),
			Upload: source.Upload{FileName: entry.Name(), Content: content},
		}
	}
	slices.SortFunc(samples, func(a, b Sample) int { return strings.Compare(a.Name, b.Name) })
	return samples
})

// Find returns the sample of that name.
func Find(name string) (Sample, bool) {
	i := slices.IndexFunc(Samples(), func(s Sample) bool { return s.Name == name })
	if i < 0 {
		return Sample{}, false
	}
	return Samples()[i], true
}
