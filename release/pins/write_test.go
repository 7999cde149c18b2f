//go:build unix && pin

package pins

import (
	"archive/tar"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zstd"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/release"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/sandbox/lang"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// TestPinThisRelease is `make pin`. It replaces the set of release.Version, once the new one is whole.
func TestPinThisRelease(t *testing.T) {
	s := set(t.TempDir())
	walls, _ := bots.Find("walls-c")
	built, err := lang.NewBuilder(lang.Config{}).Build(t.Context(), walls.Upload)
	if err != nil || built.Module == nil {
		t.Fatal(built.Diagnostics, err)
	}
	s.write(t, botFile, built.Module.Wasm)
	s.write(t, resultFile, s.mirrorFight(t, "--replay", s.path(replayFile)))

	schema, err := os.ReadFile(currentFrameSchema)
	check(t, err)
	s.write(t, frameSchemaFile, schema)
	s.write(t, descriptionFile, e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway().Get("/api/v1/openapi.json").Body)

	data := t.TempDir()
	s.write(t, sqliteFacts, s.fill(t, []string{"--data", data}, "sqlite:"+filepath.Join(data, "gunheat.db")))
	gunheat(t, "backup", s.path(backupFile), "--data", data)
	s.write(t, dataFolderFile, packDataFolder(t, data))

	postgres := wholePostgres(t)
	s.write(t, postgresFacts, s.fill(t, []string{"--data", t.TempDir(), "--database-url", postgres}, postgres))
	dump, err := exec.CommandContext(t.Context(), "pg_dump", "--no-owner", "--no-privileges", "--inserts", "--exclude-schema=test_*", postgres).
		Output()
	check(t, err)
	// Without psql's own commands, any client can load it.
	s.write(t, dumpFile, regexp.MustCompile(`(?m)^\\(un)?restrict .*$`).ReplaceAll(dump, nil))

	kept := filepath.Join("testdata", release.Version)
	check(t, errors.Join(os.RemoveAll(kept), os.CopyFS(kept, os.DirFS(string(s)))))
}

func (s set) write(t *testing.T, name string, content []byte) {
	if strings.HasSuffix(name, ".zst") {
		encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBestCompression))
		check(t, err)
		content = encoder.EncodeAll(content, nil)
	}
	check(t, os.WriteFile(s.path(name), content, 0o644))
}

// packDataFolder leaves out the workers' secrets, which a server makes again.
func packDataFolder(t *testing.T, data string) []byte {
	for _, secret := range []string{"worker.credentials", "worker.password", "nats.pem"} {
		check(t, os.RemoveAll(filepath.Join(data, secret)))
	}
	var packed bytes.Buffer
	tarball := tar.NewWriter(&packed)
	check(t, errors.Join(tarball.AddFS(os.DirFS(data)), tarball.Close()))
	return packed.Bytes()
}

const gunner = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    this.sendToOwner({ round: this.roundNum });
    for (;;) this.turnGunRight(20);
  }
  onScannedRobot() {
    console.log("firing");
    this.fire(%d);
  }
}
`

// cancelShowcase keeps out the front page's melee, whose replay would be most of a set.
func cancelShowcase(t *testing.T, flags []string, databaseURL string) {
	server := serve(t, flags, "--workers=0")
	server.Client()
	stop(t, server)
	arena := storetest.Open(t, databaseURL)
	_, err := arena.CancelBattle(t.Context(), dispatch.ShowcaseID)
	check(t, errors.Join(err, arena.Close()))
}

// fill uses an empty arena as people would, and returns its facts as JSON.
func (s set) fill(t *testing.T, flags []string, databaseURL string) []byte {
	cancelShowcase(t, flags, databaseURL)
	server := serve(t, flags, "--no-ladders=false")
	credentials := e2e.JSON{"name": account, "password": password}
	author := withToken(server, call[api.Session](t, server.Client(), http.MethodPost, "/accounts", credentials).Token)
	f := facts{
		Token: call[struct{ Token string }](
			t,
			author,
			http.MethodPost,
			"/me/tokens",
			e2e.JSON{"name": "script"},
		).Token,
		Answers: map[string]any{},
	}

	id := author.Upload("Zoë 戦車", fmt.Sprintf(gunner, 1))
	author.Put("Zoë 戦車", "bot.js", fmt.Sprintf(gunner, 3), true).Decode(http.StatusOK, nil)
	author.Put("Zoë 戦車", "bot.js", "export default (", true).Decode(http.StatusOK, nil)
	call[any](
		t,
		author,
		http.MethodPatch,
		"/me/bots/Zoë 戦車",
		e2e.JSON{"listed": true, "openSource": true, "about": "It stands and fires."},
	)
	spinner, _ := bots.Find("spinner-py")
	author.Put("spinner", spinner.Upload.FileName, string(spinner.Upload.Content), true).Decode(http.StatusCreated, nil)
	guest := author.Guest()
	var walls api.Bot
	guest.Put("walls", botFile, string(s.read(t, botFile)), true).Decode(http.StatusCreated, &walls)

	f.Driven = driveInRoom(t, author, databaseURL)
	f.Settings = e2e.JSON{
		"bots":       []string{id, account + "/spinner", walls.ID},
		"seed":       1,
		"rounds":     1,
		"visibility": "public",
	}
	f.Live, f.Batch = author.Play(f.Settings, 0).ID, author.Batch(f.Settings)[0].ID
	author.Result(f.Live)
	author.Result(f.Batch)
	paths := append(
		compete(t, author, guest, id, walls.ID),
		"/me",
		"/me/bots",
		"/me/bots/Zoë 戦車/versions",
		"/bots/"+id+"/files",
		"/bots/"+walls.ID,
		"/me/battles",
		"/battles/"+f.Live,
		"/battles/"+f.Batch,
		"/battles/"+f.Driven,
		"/me/messages",
	)
	stop(t, server)

	// With no worker nothing changes any more, and a new battle stays queued.
	server = serve(t, flags, "--workers=0")
	author = withToken(server, f.Token)
	f.Queued = author.Play(f.Settings, 0).ID
	for _, path := range paths {
		f.Answers[path] = call[any](t, author, http.MethodGet, path, nil)
	}
	stop(t, server)
	text, err := json.MarshalIndent(f, "", "  ")
	check(t, err)
	return text
}

// driveInRoom must come before any battle whose replay is to be kept.
func driveInRoom(t *testing.T, author *e2e.Client, databaseURL string) (battleID string) {
	wreck := author.Upload(
		"wreck",
		`import { Robot } from "gunheat"; export default class extends Robot { run() { throw new Error(); } }`,
	)
	host := author.Join(author.OpenRoom(e2e.JSON{"pace": 60, "countdown": 0, "rounds": 1, "width": 400, "height": 400}))
	host.Drive(func(s *e2e.Seen, _ int) drive.Input {
		target := s.Mirror.World().Tanks[1]
		return drive.Input{Keys: drive.Aim | drive.Fire, X: uint16(target.X), Y: uint16(target.Y)}
	}).Do(room.Request{Type: "chat", Text: "here goes"}, room.Request{Type: "addBot", Bot: wreck}, room.Request{Type: "start"})
	host.Finish(1)
	host.Drop()
	arena := storetest.Open(t, databaseURL)
	check(t, errors.Join(arena.ForgetReplays(t.Context(), time.Now().Add(time.Hour)), arena.Close()))
	return call[api.BattleList](t, author, http.MethodGet, "/me/battles", nil).Battles[0].ID
}

// compete plays a tournament, a comparison and some of a ladder, and returns the paths that tell of them.
func compete(t *testing.T, author, guest *e2e.Client, bot, rival string) []string {
	cup := call[api.Tournament](t, author, http.MethodPost, "/tournaments",
		e2e.JSON{"name": "cup", "format": "knockout", "rounds": 1, "deadline": time.Now().Add(time.Hour)})
	tournament := "/tournaments/" + cup.ID
	call[any](
		t,
		guest,
		http.MethodPut,
		"/tournament-codes/"+cup.Code+"/entrant",
		e2e.JSON{"name": "visitor", "bot": rival},
	)
	for _, entrant := range []string{bot, "sample/duck"} {
		call[any](t, author, http.MethodPost, tournament+"/entrants", e2e.JSON{"bot": entrant})
	}
	call[any](t, author, http.MethodPost, tournament+"/start", nil)
	comparison := "/comparisons/" + call[api.Comparison](t, author, http.MethodPost, "/comparisons",
		e2e.JSON{"old": bot + "@1", "new": bot, "against": []string{rival}, "rounds": 1, "maxBattles": 4}).ID
	for _, path := range []string{tournament, comparison} {
		e2e.Eventually(t, path+" is done", func() bool {
			return call[struct{ State string }](t, author, http.MethodGet, path, nil).State == store.Done
		})
	}

	call[any](t, author, http.MethodPut, "/me/ladders/duel/"+strings.TrimPrefix(bot, account+"/"), nil)
	var entry string
	e2e.Eventually(t, "the bot has a ranked battle", func() bool {
		for _, mine := range call[api.LadderTable](t, author, http.MethodGet, "/ladders/duel", nil).Mine {
			entry = fmt.Sprint("/ladder-entries/", mine.ID)
		}
		return entry != "" &&
			len(call[api.RankedBattleList](t, author, http.MethodGet, entry+"/battles", nil).Battles) > 0
	})
	return []string{tournament, tournament + "/matches", comparison, entry, entry + "/battles"}
}
