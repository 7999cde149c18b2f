package series

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/cachedir"
	"github.com/gunheat/gunheat/league"
)

const (
	// journalFormat changes when the form of a line does, or the rule for which battle a number stands for.
	journalFormat = 2
	journalLife   = 30 * 24 * time.Hour
)

// Journal keeps an unfinished comparison's battles in the cache, a line each.
type Journal struct{ *os.File }

// OpenJournal calls played for each battle that an earlier run played with the same release, bots and recipe.
// The limit on battles is not part of a journal's name, so a run with a larger limit resumes a smaller one.
func OpenJournal(release string, bots []byte, r recipe.Recipe, played func(PlayedBout)) (*Journal, error) {
	root, err := cachedir.Root()
	if err != nil {
		return nil, err
	}
	folder := filepath.Join(root, "comparisons")
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	removeOldJournals(folder)
	name := sha256.Sum256(fmt.Appendf(nil, "%d %s %x %+v", journalFormat, release, bots, r))
	file, err := os.OpenFile(
		filepath.Join(folder, fmt.Sprintf("%x.jsonl", name[:16])),
		os.O_RDWR|os.O_CREATE|os.O_APPEND,
		0o600,
	)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		file.Close()
		return nil, err
	}
	for text := range strings.Lines(string(text)) {
		// A line that a crash cut short is no JSON, and its battle is played again.
		var line PlayedBout
		if json.Unmarshal([]byte(text), &line) == nil {
			played(line)
		}
	}
	return &Journal{file}, nil
}

func removeOldJournals(folder string) {
	entries, _ := os.ReadDir(folder) // Leaving them costs only a little room.
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > journalLife {
			os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
}

// Add writes the line break first, so that it also ends any line that a crash cut short.
func (j *Journal) Add(played PlayedBout) error {
	line, err := json.Marshal(played)
	if err == nil {
		_, err = j.Write(append([]byte("\n"), line...))
	}
	return err
}

// Discard deletes the journal of a comparison that has ended.
func (j *Journal) Discard() {
	j.Close()
	os.Remove(j.Name())
}

// PlayedBout is all that a comparison keeps of a battle. It is one line of the journal.
type PlayedBout struct {
	Battle   int             `json:"battle"`
	Share    float64         `json:"share"`
	Version  league.Troubles `json:"version,omitzero"`
	Opponent league.Troubles `json:"opponent,omitzero"`
}
