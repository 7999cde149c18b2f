//go:build unix

package pins

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/release"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestThisReleaseIsPinned(t *testing.T) {
	if _, err := os.Stat("testdata/" + release.Version); err != nil {
		t.Errorf("run make pin: %v", err)
	}
}

func TestEveryPinnedReplayPlays(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		pinned := s.read(t, resultFile)
		for _, loss := range lost("result", decode[any](t, pinned), decode[any](t, gunheat(t, "replay", s.path(replayFile), "--json"))) {
			t.Error(loss)
		}
		frames := bytes.Count(gunheat(t, "replay", s.path(replayFile), "--frames"), []byte("\n"))
		if frames != decode[frame.Result](
			t,
			pinned,
		).Ticks {
			t.Errorf("it has %d frames", frames)
		}
	})
}

func TestEveryPinnedModuleFights(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		wantTheSameBattle(t, decode[frame.Result](t, s.read(t, resultFile)), decode[frame.Result](t, s.mirrorFight(t)))
	})
}

func TestEveryPinnedDataFolderOpens(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		data := t.TempDir()
		untar(t, s.read(t, dataFolderFile), data)
		carryOn(t, decode[facts](t, s.read(t, sqliteFacts)), []string{"--data", data})
	})
}

func TestEveryPinnedDumpOpens(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		postgres := wholePostgres(t)
		conn, err := pgx.Connect(t.Context(), postgres)
		check(t, err)
		_, err = conn.Exec(t.Context(), string(s.read(t, dumpFile)))
		check(t, err)
		check(t, conn.Close(t.Context()))
		carryOn(
			t,
			decode[facts](t, s.read(t, postgresFacts)),
			[]string{"--data", t.TempDir(), "--database-url", postgres},
		)
	})
}

func TestEveryPinnedBackupRestoresIntoEitherDatabase(t *testing.T) {
	eachSet(t, func(t *testing.T, s set) {
		for _, flags := range [][]string{
			{"--data", t.TempDir()},
			{"--data", t.TempDir(), "--database-url", wholePostgres(t)},
		} {
			gunheat(t, append([]string{"restore", s.path(backupFile)}, flags...)...)
			wantTheOldAnswers(t, decode[facts](t, s.read(t, sqliteFacts)), flags)
		}
	})
}

// wantTheOldAnswers starts a server with no worker, so that nothing changes. It returns how many messages the author has.
func wantTheOldAnswers(t *testing.T, f facts, flags []string) (messages int) {
	server := serve(t, flags, "--workers=0")
	defer stop(t, server)
	author := withToken(server, f.Token)
	for path, old := range f.Answers {
		for _, loss := range lost(path, old, call[any](t, author, http.MethodGet, path, nil)) {
			t.Error(loss)
		}
	}
	return len(author.Messages())
}

// carryOn demands that an old arena says all that it did, and that its users can go on from there.
func carryOn(t *testing.T, f facts, flags []string) {
	// With empty caches, Python's first start can take longer than a wait for a battle may.
	gunheat(t, "check", "sample/spinner-py")
	messages := wantTheOldAnswers(t, f, flags)

	server := serve(t, flags)
	credentials := e2e.JSON{"name": account, "password": password}
	author := withToken(server, call[api.Session](t, server.Client(), http.MethodPost, "/sessions", credentials).Token)
	stored := call[api.Quotas](t, author, http.MethodGet, "/me/quotas", nil).Stored
	if min(stored.History, stored.Replays, stored.Mail) == 0 {
		t.Errorf("straight after the upgrade, only %+v is counted", stored)
	}
	pinned := author.Result(f.Live)
	wantTheSameBattle(t, pinned, author.Result(f.Queued))
	again := author.Result(author.Play(f.Settings, 0).ID)
	wantTheSameBattle(t, pinned, again)
	for _, b := range call[api.BattleList](t, author, http.MethodGet, "/me/battles", nil).Battles {
		// A batch battle is played again for its first viewer, which only the same rules and ABI can do.
		if b.ID == f.Live || b.ID == f.Batch && playsAlike(pinned, again) {
			seen := author.Watch(b.WatchToken).ToEnd()
			if len(seen.Frames) != pinned.Ticks ||
				!slices.ContainsFunc(
					seen.Frames,
					func(text json.RawMessage) bool { return bytes.Contains(text, []byte("firing")) },
				) {
				t.Errorf(
					"battle %s shows %d of %d frames, or none with its owner's log",
					b.ID,
					len(seen.Frames),
					pinned.Ticks,
				)
			}
		}
	}
	driven := call[api.BattleStatus](t, author, http.MethodGet, "/battles/"+f.Driven, nil)
	if playsAlike(
		pinned,
		again,
	) {
		if seen := author.Watch(driven.WatchToken).ToEnd(); len(seen.Frames) != driven.Result.Ticks {
			t.Errorf(
				"from its driver's inputs, a room's battle has %d of %d frames: %s",
				len(seen.Frames),
				driven.Result.Ticks,
				seen.Battle.ReplayProblem,
			)
		}
	}
	duck, _ := bots.Find("duck")
	var changed api.Bot
	if author.Put("spinner", duck.Upload.FileName, string(duck.Upload.Content), true).
		Decode(http.StatusOK, &changed); changed.Version.Number != 2 {
		t.Errorf("the next version is %+v", changed.Version)
	}
	if mailbox := author.Messages(); len(mailbox) <= messages || mailbox[len(mailbox)-1].Seq != int64(len(mailbox)) {
		t.Errorf("after %d messages, the mailbox holds %+v", messages, mailbox)
	}
}

// playsAlike leaves out the fuel version, since no pinned bot comes near its budget.
func playsAlike(pinned, now frame.Result) bool {
	return now.Versions.Rules == pinned.Versions.Rules && now.Versions.ABI == pinned.Versions.ABI
}

// wantTheSameBattle lets a battle differ only under other rules or another ABI. Its bots must fight even so.
func wantTheSameBattle(t *testing.T, pinned, now frame.Result) {
	t.Helper()
	if playsAlike(pinned, now) && now.Hash != pinned.Hash {
		t.Errorf("the battle's hash was %s and is %s, under the same rules and ABI", pinned.Hash, now.Hash)
	}
	if slices.ContainsFunc(now.Bots, func(b frame.BotResult) bool { return len(b.Faults) > 0 || b.Shots == 0 }) {
		t.Errorf("a bot did not fight: %+v", now.Bots)
	}
}

// prose lists the fields that hold the server's own sentences. A later release may word them otherwise.
var prose = []string{"terms", "tieBreak"}

// upgraded returns what a field of an old answer should be now. The changelog gives each such change.
func upgraded(name string, old, now any) any {
	if text, _ := now.(string); text != "" && slices.Contains(prose, name) {
		return now
	}
	// In 0.1.0 it was on unless turned off. No pinned owner has chosen it.
	if name == "shareWithTeam" {
		return false
	}
	return old
}

// lost lists what a JSON value had that a later one lacks. An object may gain fields.
func lost(place string, old, now any) (losses []string) {
	switch old := old.(type) {
	case map[string]any:
		if now, ok := now.(map[string]any); ok {
			for name, value := range old {
				losses = append(losses, lost(place+"."+name, upgraded(name, value, now[name]), now[name])...)
			}
			return losses
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(old) {
			for i, value := range old {
				losses = append(losses, lost(fmt.Sprintf("%s[%d]", place, i), value, now[i])...)
			}
			return losses
		}
	default:
		if old == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.200s, and is %.200s", place, fmt.Sprint(old), fmt.Sprint(now))}
}

func TestOnlyANewFieldIsNoLoss(t *testing.T) {
	old := decode[any](t, []byte(`{"a": [1, {"b": "c"}]}`))
	for now, want := range map[string]int{
		`{"a": [1, {"b": "c", "d": 0}], "e": 0}`: 0,
		`{"a": [2, {"b": "d"}]}`:                 2,
		`{"a": [1, {}]}`:                         1,
		`{"a": [1]}`:                             1,
		`{"a": [{}, "c"]}`:                       2,
	} {
		if losses := lost("", old, decode[any](t, []byte(now))); len(losses) != want {
			t.Errorf("%s: %q", now, losses)
		}
	}
}
