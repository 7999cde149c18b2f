package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/store/backup"
)

type restoreCommand struct {
	File  string     `arg:"" help:"A file that gunheat backup wrote, or - for standard input."`
	Arena arenaFlags `embed:""`
}

func (*restoreCommand) Help() string {
	return `The target must be a new data folder or a Postgres database with no tables, whichever kind the backup ` +
		`came from. If anything fails, the target stays empty.`
}

func (c *restoreCommand) Run(ctx context.Context, con console) error {
	snapshot, err := c.restore(ctx)
	if errors.Is(err, backup.ErrNotEmpty) {
		err = fmt.Errorf("%w. Restore into a new folder or database, before any server has started on it", err)
	}
	if err != nil {
		return fmt.Errorf("restore %s into %v: %w", terminal.Printable(c.File), c.Arena, err)
	}
	fmt.Fprintf(con.err, "Restored into %v: %s.\n", c.Arena, describeSnapshot(snapshot))
	return nil
}

func (c *restoreCommand) restore(ctx context.Context) (_ backup.Snapshot, err error) {
	file := os.Stdin
	if c.File != "-" {
		file, err = os.Open(c.File)
		if err != nil {
			return backup.Snapshot{}, err
		}
		defer file.Close()
	}
	if c.Arena.DatabaseURL == "" {
		lock, err := lockDataFolder(c.Arena.Data)
		if err != nil {
			return backup.Snapshot{}, err
		}
		defer lock.Close()
	}
	return backup.Restore(ctx, c.Arena.url(), file)
}
