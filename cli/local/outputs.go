package local

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/cli/terminal"
)

// SaveFile writes a file that the user has named. If an earlier run left another there, that one
// moves to a numbered name: a script finds the new file where it asked for it, and nothing is lost.
func SaveFile(path string, content []byte, notes io.Writer) error {
	target, err := filepath.EvalSymlinks(path)
	// A name such as /dev/stdout may lead to a file, which is not ours to move.
	if err == nil && !strings.HasPrefix(path, "/dev/") && wouldLose(target, content) {
		kept, err := moveAside(target)
		if err != nil {
			return fmt.Errorf("keep the earlier %s: %w", terminal.Printable(path), err)
		}
		fmt.Fprintf(notes, "The earlier %s is now %s.\n", terminal.Printable(path), terminal.Printable(kept))
	}
	return os.WriteFile(path, content, 0o666)
}

// wouldLose reports whether writing content to a path would destroy anything.
func wouldLose(path string, content []byte) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
		return false
	}
	if info.Size() != int64(len(content)) {
		return true
	}
	earlier, err := os.ReadFile(path)
	return err != nil || !bytes.Equal(earlier, content)
}

// moveAside renames duel.gunheat to the first of duel.1.gunheat, duel.2.gunheat and so on that is free.
func moveAside(path string) (string, error) {
	extension := filepath.Ext(path)
	for number := 1; ; number++ {
		name := fmt.Sprintf("%s.%d%s", strings.TrimSuffix(path, extension), number, extension)
		// Making the file reserves its name against another run.
		reserved, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		reserved.Close()
		return name, os.Rename(path, name)
	}
}

// ReplayBatch gathers one run's replays in a hidden folder, until it is known where they can go
// without replacing or mixing with those of another run.
type ReplayBatch struct {
	folder, staging string
}

// NewReplayBatch begins a batch for a folder, which it makes if need be.
func NewReplayBatch(folder string) (ReplayBatch, error) {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return ReplayBatch{}, err
	}
	staging, err := os.MkdirTemp(folder, ".unfinished-")
	return ReplayBatch{folder: folder, staging: staging}, err
}

// Path is where to write one of the replays.
func (b ReplayBatch) Path(name string) string { return filepath.Join(b.staging, name) }

// Publish moves the replays into the folder, or else into the first of its sub-folders run-2, run-3
// and so on that holds no other run's. It returns where they went.
func (b ReplayBatch) Publish() (string, error) {
	destination := b.folder
	for run := 2; b.holdsAnotherRun(destination); run++ {
		destination = filepath.Join(b.folder, fmt.Sprint("run-", run))
	}
	entries, err := os.ReadDir(b.staging)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if err := os.MkdirAll(destination, 0o777); err != nil {
			return "", err
		}
		if err := os.Rename(b.Path(entry.Name()), filepath.Join(destination, entry.Name())); err != nil {
			return "", err
		}
	}
	return destination, os.Remove(b.staging)
}

// holdsAnotherRun reports whether a folder has a replay that this batch does not have too.
func (b ReplayBatch) holdsAnotherRun(folder string) bool {
	entries, err := os.ReadDir(folder)
	if err != nil {
		// Whatever has this name and cannot be listed is not ours to fill.
		_, missing := os.Lstat(folder)
		return missing == nil
	}
	for _, entry := range entries {
		if !strings.EqualFold(filepath.Ext(entry.Name()), replay.Extension) {
			continue
		}
		ours, err := os.ReadFile(b.Path(entry.Name()))
		if err != nil || wouldLose(filepath.Join(folder, entry.Name()), ours) {
			return true
		}
	}
	return false
}

// SaveReplay writes the public replay, with the private parts of the seats whose logs are kept.
func SaveReplay(path string, b *battle.Battle, keptLogs []bool, notes io.Writer) error {
	public, private := b.Replay()
	file, err := replay.Attach(public, private, func(seat int) bool { return keptLogs[seat] })
	if err == nil {
		err = SaveFile(path, file, notes)
	}
	if err != nil {
		return fmt.Errorf("cannot save the replay: %w", err)
	}
	return nil
}
