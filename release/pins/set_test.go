//go:build unix

package pins

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// The files of a set.
const (
	dataFolderFile  = "data.tar.zst"
	backupFile      = "arena.backup"
	dumpFile        = "postgres.sql.zst"
	sqliteFacts     = "sqlite.json.zst"
	postgresFacts   = "postgres.json.zst"
	botFile         = "walls.wasm"
	replayFile      = "mirror.gunheat"
	resultFile      = "mirror.json"
	descriptionFile = "openapi.json.zst"
	frameSchemaFile = "watch.schema.json.zst"
)

const (
	currentFrameSchema = "../../sdk/client/watch.schema.json"
	// The account that owns most of a pinned arena.
	account, password = "author", "only for this test"
)

// facts are what a release said of an arena that it had filled.
type facts struct {
	// Token is an API token of the account, which does not expire as a session would.
	Token string
	// Answers are to GET requests with that token, by path under /api/v1.
	Answers map[string]any
	// Live has a stored replay, Batch has none, and Queued has not been played. All have the same Settings.
	Live, Batch, Queued string
	Settings            e2e.JSON
	// Driven is a room's battle, which has its driver's inputs and no replay.
	Driven string
}

func TestMain(m *testing.M) { e2e.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A set is the folder of one release.
type set string

func eachSet(t *testing.T, test func(*testing.T, set)) {
	t.Parallel()
	folders, _ := filepath.Glob("testdata/*")
	if len(folders) == 0 {
		t.Fatal("no release is pinned")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(t, set(folder)) })
	}
}

func (s set) path(name string) string { return filepath.Join(string(s), name) }

func (s set) read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(s.path(name))
	check(t, err)
	if strings.HasSuffix(name, ".zst") {
		content, err = zstd.DecodeTo(nil, content)
		check(t, err)
	}
	return content
}

func decode[T any](t *testing.T, text []byte) (value T) {
	t.Helper()
	check(t, json.Unmarshal(text, &value))
	return value
}

func untar(t *testing.T, packed []byte, into string) {
	files := tar.NewReader(bytes.NewReader(packed))
	for {
		header, err := files.Next()
		if errors.Is(err, io.EOF) {
			return
		}
		check(t, err)
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(files)
			path := filepath.Join(into, header.Name)
			check(t, errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, content, 0o600)))
		}
	}
}

// wholePostgres is a server's whole database, so that a dump names only the schema public.
func wholePostgres(t *testing.T) string {
	url, _, _ := strings.Cut(storetest.StartPostgres(t).NewDatabase(t), "&search_path=")
	return url
}

// serve keeps all that it would delete by age, and gives the same links on any port.
func serve(t *testing.T, flags []string, more ...string) *e2e.Process {
	args := []string{
		"serve",
		"--listen=127.0.0.1:0",
		"--public-url=http://arena.example.org",
		"--keep-guests=0",
		"--keep-replays=0",
	}
	return e2e.Start(t, e2e.NoToolchains, e2e.Gunheat(t, ""), slices.Concat(args, flags, more)...)
}

func stop(t *testing.T, server *e2e.Process) {
	t.Helper()
	if status := server.Stop(); status != 0 {
		t.Fatalf("the server ended with status %d", status)
	}
}

func withToken(server *e2e.Process, token string) *e2e.Client {
	client := server.Client()
	client.Header.Set("Authorization", "Bearer "+token)
	return client
}

// call demands a success, and returns the answer.
func call[T any](t *testing.T, user *e2e.Client, method, path string, body any) T {
	t.Helper()
	answer := user.Call(method, "/api/v1"+path, body)
	if answer.Status >= 300 {
		t.Fatalf("%s %s: status %d: %s", method, path, answer.Status, answer.Body)
	}
	if len(answer.Body) == 0 {
		answer.Body = []byte("null")
	}
	return decode[T](t, answer.Body)
}

func gunheat(t *testing.T, args ...string) []byte {
	t.Helper()
	var complaints strings.Builder
	command := exec.CommandContext(t.Context(), e2e.Gunheat(t, ""), args...)
	command.Stderr = &complaints
	output, err := command.Output()
	if err != nil {
		t.Fatalf("gunheat %q: %v\n%s", args, err, &complaints)
	}
	return output
}

// mirrorFight is the battle whose replay and result are pinned.
func (s set) mirrorFight(t *testing.T, more ...string) []byte {
	return gunheat(
		t,
		append([]string{"fight", s.path(botFile), s.path(botFile), "--seed=1", "--rounds=2", "--json"}, more...)...)
}
