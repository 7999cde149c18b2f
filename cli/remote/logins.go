package remote

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gunheat/gunheat/cli/terminal"
	"github.com/gunheat/gunheat/internal/atomicfile"
)

const loginsFormat = 1

// Logins is the file in which login keeps its tokens.
type Logins struct {
	Format int `json:"format"`
	// Current is the server of the last login, and Tokens has one for each server.
	Current string            `json:"current"`
	Tokens  map[string]string `json:"tokens"`
	// Pasted marks the servers whose token login did not make, and which may be in use elsewhere.
	Pasted map[string]bool `json:"pasted,omitempty"`

	// Path is where the file is.
	Path string `json:"-"`
}

// ReadLogins reads the file, which need not exist yet.
func ReadLogins() (*Logins, error) {
	folder := os.Getenv("GUNHEAT_CONFIG_DIR")
	if folder == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("%w; name a folder in GUNHEAT_CONFIG_DIR", err)
		}
		folder = filepath.Join(config, "gunheat")
	}
	l := &Logins{Format: loginsFormat, Path: filepath.Join(folder, "logins.json")}
	text, err := os.ReadFile(l.Path)
	if err == nil {
		err = json.Unmarshal(text, l)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read %s: %w", l.Path, err)
	}
	if l.Format > loginsFormat {
		return nil, fmt.Errorf("%s was written by a newer gunheat", l.Path)
	}
	if l.Tokens == nil {
		l.Tokens = map[string]string{}
	}
	if l.Pasted == nil {
		l.Pasted = map[string]bool{}
	}
	return l, nil
}

// Save replaces the file atomically, with one that only its user can read.
func (l *Logins) Save() error {
	var text bytes.Buffer
	if err := errors.Join(terminal.PrintJSON(&text, l), os.MkdirAll(filepath.Dir(l.Path), 0o700)); err != nil {
		return err
	}
	return atomicfile.Write(l.Path, text.Bytes())
}

// Open returns the server at an origin. If that is empty it takes the address that the user named, or else that
// of the last login. A token goes only to its own server.
func Open(named, origin string) (Server, error) {
	saved, err := ReadLogins()
	if err != nil {
		return Server{}, err
	}
	chosen := saved.Current
	if named != "" {
		chosen, err = ParseOrigin(named)
		if err != nil {
			return Server{}, err
		}
	}
	origin = cmp.Or(origin, chosen)
	if origin == "" {
		return Server{}, errors.New("no server is known: run gunheat login URL")
	}
	if token := os.Getenv("GUNHEAT_TOKEN"); token != "" && origin == chosen {
		return Server{Origin: origin, Token: token}, nil
	}
	return Server{Origin: origin, Token: saved.Tokens[origin]}, nil
}
