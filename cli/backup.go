package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/atomicfile"
	"github.com/gunheat/gunheat/store/backup"
)

// arenaFlags say where an arena's database is, in the same way as the flags of serve.
type arenaFlags struct {
	Data        string `env:"GUNHEAT_DATA" default:"gunheat-data" placeholder:"DIR" help:"The data folder of gunheat serve (./${default})."`
	DatabaseURL string `env:"GUNHEAT_DATABASE_URL" placeholder:"URL" help:"Use this Postgres, and not SQLite in the data folder."`
}

func (f arenaFlags) url() string {
	return cmp.Or(f.DatabaseURL, "sqlite:"+filepath.Join(f.Data, "gunheat.db"))
}

// String names the database for a message, and shows no password.
func (f arenaFlags) String() string {
	if f.DatabaseURL != "" {
		return "the database at --database-url"
	}
	return terminal.Printable(f.Data)
}

func describeSnapshot(s backup.Snapshot) string {
	return fmt.Sprintf(
		"%s, %s and %s, as of %s",
		terminal.Counted(int(s.Rows["users"]), "user"),
		terminal.Counted(int(s.Rows["bots"]), "bot"),
		terminal.Counted(int(s.Rows["battles"]), "battle"),
		s.TakenAt.Format(time.DateTime+" MST"),
	)
}

type backupCommand struct {
	File  string     `arg:"" help:"The file to write, or - for standard output."`
	Arena arenaFlags `embed:""`
}

func (*backupCommand) Help() string {
	return `The server may keep running. The file holds everyone's source code, so keep it private.`
}

func (c *backupCommand) Run(ctx context.Context, con console) (err error) {
	var snapshot backup.Snapshot
	write := func(file io.Writer) (err error) {
		snapshot, err = backup.Write(ctx, c.Arena.url(), file)
		return err
	}
	if c.File != "-" {
		err = replaceBackup(c.File, write)
	} else if terminal.IsTerminal(con.out) {
		err = errors.New("a backup is not text: name a file, or redirect standard output")
	} else {
		err = write(con.out)
	}
	if err != nil {
		return fmt.Errorf("back up %v: %w", c.Arena, err)
	}
	fmt.Fprintf(con.err, "Backed up %v: %s.\n", c.Arena, describeSnapshot(snapshot))
	return nil
}

// replaceBackup writes atomically, so that a failure does not destroy the backup before it.
func replaceBackup(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := checkReplaceable(path); err != nil {
		return err
	}
	return atomicfile.Stream(path, write)
}

// checkReplaceable keeps a mistyped name from overwriting anything but an earlier backup.
func checkReplaceable(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a plain file: name one, or - for standard output", terminal.Printable(path))
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info.Size() > 0 && !backup.Recognise(file) {
		return fmt.Errorf("%s exists, and is not an earlier backup: choose another name", terminal.Printable(path))
	}
	return nil
}
