package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sdk/starters"
)

type newCommand struct {
	Name string          `arg:"" help:"The folder to make. Its name is the bot's."`
	Lang starterLanguage `default:"python" placeholder:"LANGUAGE" help:"python (the default), javascript, typescript, java, c, cpp, go or rust."`
}

func (*newCommand) Help() string {
	return `The folder gets a working bot, and a copy of the SDK in .gunheat, so that completion and type checks ` +
		`work in your editor with no network.

Examples:

  gunheat new scout
  gunheat new --lang rust scout`
}

// starterLanguage is given by its id or by its extension, as in rust or rs.
type starterLanguage source.Language

func (l *starterLanguage) UnmarshalText(text []byte) error {
	for _, language := range []source.Language{source.Language(strings.ToLower(string(text))), source.LanguageOf("bot." + string(text))} {
		if _, ok := starters.Upload(language); ok {
			*l = starterLanguage(language)
			return nil
		}
	}
	return fmt.Errorf("%q is not one of python, javascript, typescript, java, c, cpp, go and rust", text)
}

func (n *newCommand) Run(c console) error {
	language := source.Language(n.Lang)
	files, err := starters.Project(language)
	if err != nil {
		return err
	}
	if err := n.checkVacant(); err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(n.Name, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, content, 0o644); err != nil {
			return err
		}
	}
	starter, _ := starters.Upload(language)
	_, err = fmt.Fprintf(c.out, "Wrote a %s bot to %s. Try it:\n\n  gunheat fight %s sample/walls\n",
		language.Title(), terminal.Printable(filepath.Join(n.Name, starter.FileName)),
		terminal.Printable(terminal.ShellWord(n.Name)))
	return err
}

// checkVacant accepts a folder that has only hidden things in it, such as a fresh repository.
func (n *newCommand) checkVacant() error {
	if n.Name == "" {
		return errors.New("the bot's name is empty")
	}
	entries, err := os.ReadDir(n.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if info, _ := os.Stat(n.Name); info != nil && !info.IsDir() {
		return fmt.Errorf("%q already exists: choose another name", n.Name)
	}
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") || entry.Name() == starters.SDKFolder {
			return fmt.Errorf("%q already exists and has %q in it: choose another name", n.Name, entry.Name())
		}
	}
	return err
}
