package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/cli/terminal"
)

type replayCommand struct {
	File   string `arg:"" help:"A replay, from fight --replay or from a watch page."`
	JSON   bool   `xor:"output" help:"Print the result as JSON, unrounded."`
	Frames bool   `xor:"output" help:"Print each tick's frame as a line of JSON, in place of the result."`
	Log    bool   `help:"Show what the bots printed, on standard error, if the file holds it."`
}

func (*replayCommand) Help() string {
	return `The recorded orders are played again, without any bot's code, and must lead to the recorded result.

Examples:

  gunheat replay duel.gunheat
  gunheat replay duel.gunheat --frames > frames.jsonl`
}

func (r *replayCommand) Run(ctx context.Context, c console) error {
	player, err := readReplay(r.File)
	if err == nil {
		err = r.play(ctx, player, c)
	}
	if err != nil {
		// An error may quote the file, which could be anybody's.
		return errors.New(terminal.Printable(fmt.Sprintf("%s: %v", r.File, err)))
	}
	if r.Frames {
		return nil
	}
	return terminal.PrintResult(c.out, player.Result(), r.JSON)
}

func readReplay(path string) (player *replay.Player, err error) {
	file, err := os.Open(path)
	if err == nil {
		defer file.Close()
		player, err = replay.Read(file)
	}
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, withPath.Err
	}
	return player, err
}

func (r *replayCommand) play(ctx context.Context, player *replay.Player, c console) error {
	bar := terminal.StartBar(c.err, !r.Log && !r.Frames)
	defer bar.Stop()
	out, names := bufio.NewWriter(c.out), player.Recipe().CallSigns()
	// With nothing to print for each frame, only some are needed, for the progress bar.
	stride := 1000
	if r.Frames || r.Log {
		stride = 1
	}
	var f frame.Frame
	for seq := 0; ctx.Err() == nil; seq += stride {
		err := player.Skip(seq)
		if err == nil {
			err = player.Next(&f)
		}
		if errors.Is(err, io.EOF) {
			return out.Flush()
		}
		if err == nil && r.Frames {
			err = printFrame(out, &f)
		}
		if err != nil {
			return errors.Join(err, out.Flush())
		}
		bar.ShowRound(f.Round, player.Recipe().Rounds)
		if r.Log {
			terminal.PrintLogs(c.err, &f, names)
		}
	}
	return errors.Join(terminal.Interruption(ctx), out.Flush())
}

func printFrame(out *bufio.Writer, f *frame.Frame) error {
	line, err := f.AppendJSON(out.AvailableBuffer())
	if err == nil {
		_, err = out.Write(append(line, '\n'))
	}
	return err
}
