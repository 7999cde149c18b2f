package cli

import (
	"errors"
	"fmt"
	"io"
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

// replayLogsFlag belongs to the commands that save replays of the user's own bot.
type replayLogsFlag struct {
	ReplayLogs string `enum:"mine,all,none" default:"mine" help:"Whose logs a replay holds: mine (the default), all or none."`
}

// keptLogs says, for each of some bots, whether a replay holds its private part.
func (f replayLogsFlag) keptLogs(own ownBots, arguments []string) []bool {
	kept := make([]bool, len(arguments))
	for i, argument := range arguments {
		kept[i] = f.ReplayLogs == "all" || f.ReplayLogs == "mine" && !own.isStranger(argument)
	}
	return kept
}

// saveReplay writes the public replay, with the private parts of the seats whose logs are kept.
func saveReplay(path string, b *battle.Battle, keptLogs []bool, notes io.Writer) error {
	public, private := b.Replay()
	file, err := replay.Attach(public, private, func(seat int) bool { return keptLogs[seat] })
	if err == nil {
		err = saveFile(path, file, notes)
	}
	if err != nil {
		return fmt.Errorf("cannot save the replay: %w", err)
	}
	return nil
}
