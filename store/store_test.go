package store_test

import (
	"bytes"
	"database/sql"
	"errors"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestMain(m *testing.M) { storetest.Main(m) }

// must is for a step that sets a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// owner is a user with a store, and shorthand for what the user and the workers do to it.
type owner struct {
	store.User
	s *store.Store
	t testing.TB
}

func newOwner(t testing.TB, s *store.Store) owner {
	user, _, err := s.AddGuest(t.Context())
	return owner{must(user, err), s, t}
}

func (o owner) put(content string) string {
	pieces := job.Pieces([]byte(content))
	for _, piece := range pieces {
		must(0, o.s.PutPiece(o.t.Context(), piece))
	}
	return pieces[0].Hash
}

func (o owner) upload(name, code string) store.Version {
	v, _, err := o.s.AddVersion(o.t.Context(), o.ID, name, source.Upload{FileName: "bot.js", Content: []byte(code)})
	return must(v, err)
}

func (o owner) build(v store.Version, ok bool) store.Version {
	built := &job.Built{}
	if ok {
		built.Module = o.put("module of " + v.ID)
	}
	must(
		o.s.Finish(
			o.t.Context(),
			job.Lease{Job: job.Job{Lane: job.BuildLane(v.Language), ID: v.ID}},
			job.Outcome{Built: built},
		),
	)
	return must(o.s.Version(o.t.Context(), v.ID))
}

// battles adds batch battles between some versions, or else of a bot that has been built.
func (o owner) battles(count int, versions ...store.Version) []store.Battle {
	if versions == nil {
		v := o.upload("fighter", "code")
		if v.State == store.Building {
			v = o.build(v, true)
		}
		versions = []store.Version{v, v}
	}
	battles := make([]store.Battle, count)
	for i := range battles {
		battles[i] = store.Battle{OwnerID: o.ID, Kind: store.KindBatch, Recipe: recipe.Default()}
		for _, v := range versions {
			battles[i].Seats = append(battles[i].Seats, store.Seat{VersionID: v.ID, State: v.State})
			battles[i].Recipe.Seats = append(battles[i].Recipe.Seats, recipe.Seat{Name: "bot"})
		}
	}
	return must(battles, o.s.AddBattles(o.t.Context(), battles))
}

func (o owner) offer(lane job.Lane) []string {
	return must(o.s.Offer(o.t.Context(), store.UserQueue{Lane: lane, OwnerID: o.ID}))
}

func (o owner) reread(b store.Battle) store.Battle { return must(o.s.Battle(o.t.Context(), b.ID)) }

func played(hash string) job.Outcome {
	return job.Outcome{Played: &job.Played{Result: frame.Result{Hash: hash}}}
}

func TestGatewaysThatStartTogetherMigrateOnce(t *testing.T) {
	databaseURL := storetest.PostgresURL(t)
	var starts sync.WaitGroup
	for range 2 {
		starts.Go(func() {
			s, err := store.Open(t.Context(), databaseURL)
			if err != nil {
				t.Error(err)
				return
			}
			s.Close()
		})
	}
	starts.Wait()
}

func TestOpenExplainsWhatItCannotUse(t *testing.T) {
	newer := storetest.PostgresURL(t)
	storetest.Open(t, newer)
	db := must(sql.Open("pgx", newer))
	defer db.Close()
	must(db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`))
	for databaseURL, says := range map[string]string{
		newer:                                  "a newer gunheat",
		"mysql://user:hunter2@127.0.0.1/arena": "postgres://",
		"postgres://user:hunter2@127.0.0.1:x/": "database URL",
		"sqlite:" + t.TempDir():                "open the database",
	} {
		_, err := store.Open(t.Context(), databaseURL)
		if err == nil || !strings.Contains(err.Error(), says) || strings.Contains(err.Error(), "hunter2") ||
			store.Unavailable(err) {
			t.Errorf("%s: %v", databaseURL, err)
		}
	}
}

func TestBlobIsReadableOnlyWhenWholeAndRight(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		for _, size := range []int{0, 3, job.PieceBytes, 2*job.PieceBytes + 1} {
			content := make([]byte, size)
			must(rand.NewChaCha8([32]byte{}).Read(content))
			if got := must(s.Blob(ctx, o.put(string(content)))); !bytes.Equal(got, content) {
				t.Errorf("a blob of %d bytes came back with %d", size, len(got))
			}
		}

		pieces := job.Pieces(bytes.Repeat([]byte("007"), job.PieceBytes/2))
		if err := s.PutPiece(ctx, pieces[1]); !errors.Is(err, store.ErrBadBlob) {
			t.Errorf("a last piece with no first: %v", err)
		}
		must(0, s.PutPiece(ctx, pieces[0]))
		if _, err := s.Piece(ctx, pieces[0].Hash, 0); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("half a blob was readable: %v", err)
		}
		must(0, s.PutPiece(ctx, pieces[1]))
		must(0, s.PutPiece(ctx, job.Piece{Hash: pieces[0].Hash, Index: 1, Content: []byte("forged"), Last: true}))
		if last := must(s.Piece(ctx, pieces[0].Hash, 1)); !last.Last || !bytes.Equal(last.Content, pieces[1].Content) {
			t.Error("a whole blob was overwritten")
		}
		err := s.PutPiece(ctx, job.Piece{Hash: "x", Index: job.MaxBlobBytes / job.PieceBytes})
		if !errors.Is(
			err,
			store.ErrBadBlob,
		) {
			t.Errorf("a piece beyond the limit: %v", err)
		}
	})
}

func TestRetentionKeepsResultsSourcesAndModules(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, o := t.Context(), newOwner(t, s)
		b, outcome := o.battles(1)[0], played("h")
		outcome.Played.Replay, outcome.Played.Private = o.put("replay"), o.put("private")
		must(s.Finish(ctx, job.Lease{Job: b.Job()}, outcome))
		o.put("orphan")
		left := func(contents ...string) (kept []string) {
			for _, content := range contents {
				if _, err := s.Blob(ctx, job.Hash([]byte(content))); err == nil {
					kept = append(kept, content)
				}
			}
			return kept
		}
		past, future := time.Now().Add(-time.Minute), time.Now().Add(time.Minute)
		for _, step := range []struct {
			replays, blobs time.Time
			want           string
		}{{past, past, "code replay private orphan"}, {past, future, "code replay private"}, {future, future, "code"}} {
			must(0, errors.Join(s.ForgetReplays(ctx, step.replays), s.SweepBlobs(ctx, step.blobs)))
			if got := strings.Join(left("code", "replay", "private", "orphan"), " "); got != step.want {
				t.Errorf("kept %q, want %q", got, step.want)
			}
		}
		b = o.reread(b)
		if b.Result.Hash != "h" || left("module of "+b.Seats[0].VersionID) == nil ||
			!must(s.WantReplay(ctx, b.ID)) {
			t.Errorf("the battle cannot be played again: %+v", b)
		}
	})
}

func TestABotsMessageOfNullIsStillData(t *testing.T) {
	s := storetest.Open(t, storetest.SQLiteURL(t))
	o := newOwner(t, s)
	must(
		0,
		s.PostOwnerMessages(
			t.Context(),
			job.OwnerMessages{
				Battle:   o.battles(1)[0].ID,
				Messages: []job.OwnerMessage{{Content: []byte("null"), JSON: true}},
			},
		),
	)
	if m := must(s.Messages(t.Context(), o.ID, 1, 9))[0]; m.Data == nil {
		t.Errorf("it is %+v", m)
	}
}
