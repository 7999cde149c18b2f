package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gunheat/gunheat/internal/atomicfile"
)

const loginsFormat = 1

// logins is the file in which login keeps its tokens.
type logins struct {
	Format int `json:"format"`
	// Current is the server of the last login, and Tokens has one for each server.
	Current string            `json:"current"`
	Tokens  map[string]string `json:"tokens"`
	// Pasted marks the servers whose token login did not make, and which may be in use elsewhere.
	Pasted map[string]bool `json:"pasted,omitempty"`

	path string
}

func readLogins() (*logins, error) {
	folder := os.Getenv("GUNHEAT_CONFIG_DIR")
	if folder == "" {
		config, err := os.UserConfigDir()
		if err != nil {
			return nil, fmt.Errorf("%w; name a folder in GUNHEAT_CONFIG_DIR", err)
		}
		folder = filepath.Join(config, "gunheat")
	}
	l := &logins{Format: loginsFormat, path: filepath.Join(folder, "logins.json")}
	text, err := os.ReadFile(l.path)
	if err == nil {
		err = json.Unmarshal(text, l)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("read %s: %w", l.path, err)
	}
	if l.Format > loginsFormat {
		return nil, fmt.Errorf("%s was written by a newer gunheat", l.path)
	}
	if l.Tokens == nil {
		l.Tokens = map[string]string{}
	}
	if l.Pasted == nil {
		l.Pasted = map[string]bool{}
	}
	return l, nil
}

// save replaces the file at once, with one that only its user can read.
func (l *logins) save() error {
	var text bytes.Buffer
	if err := errors.Join(printJSON(&text, l), os.MkdirAll(filepath.Dir(l.path), 0o700)); err != nil {
		return err
	}
	return atomicfile.Write(l.path, text.Bytes())
}

// remoteFlags choose a server.
type remoteFlags struct {
	Server string `env:"GUNHEAT_URL" placeholder:"URL" help:"The server, if not that of the last login. GUNHEAT_TOKEN, if set, signs in to it."`
}

// open returns the server at an origin, or with none the chosen one. A token goes only to its own server.
func (f remoteFlags) open(origin string) (remote, error) {
	saved, err := readLogins()
	if err != nil {
		return remote{}, err
	}
	chosen := saved.Current
	if f.Server != "" {
		if chosen, err = serverOrigin(f.Server); err != nil {
			return remote{}, err
		}
	}
	if origin = cmp.Or(origin, chosen); origin == "" {
		return remote{}, errors.New("no server is known: run gunheat login URL")
	}
	if token := os.Getenv("GUNHEAT_TOKEN"); token != "" && origin == chosen {
		return remote{origin, token}, nil
	}
	return remote{origin, saved.Tokens[origin]}, nil
}
