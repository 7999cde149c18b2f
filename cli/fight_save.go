package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/replay"
)

// checkReplayPath finds out before a battle, and without changing anything, whether it can be saved.
func checkReplayPath(path string) error {
	if isBotFile(path) {
		// Most likely the flag's value was forgotten, and a bot stands in its place.
		return fmt.Errorf("--replay %s would write a replay under a bot's name; give it a name such as battle%s", printable(path), replay.Extension)
	}
	_, err := os.Lstat(path)
	created := errors.Is(err, fs.ErrNotExist)
	if info, err := os.Stat(path); err == nil && info.Mode()&fs.ModeNamedPipe != 0 {
		return nil // opening and closing it would end its reader's input
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("cannot save the replay: %w", err)
	}
	file.Close()
	if created {
		return os.Remove(path)
	}
	return nil
}

// saveReplay keeps every seat's private parts, since whoever fights here has all the bots' code.
func saveReplay(path string, b *battle.Battle) error {
	public, private := b.Replay()
	file, err := replay.Attach(public, private, func(int) bool { return true })
	if err == nil {
		err = os.WriteFile(path, file, 0o666)
	}
	if err != nil {
		return fmt.Errorf("cannot save the replay: %w", err)
	}
	return nil
}
