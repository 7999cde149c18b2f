package store_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bots/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestOnlyWhatIsIdleExpires(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		guest, guestToken, err := s.AddGuest(ctx)
		named, registerErr := s.Register(ctx, store.Registration{Name: "ada"})
		_, session, sessionErr := s.AddToken(ctx, named, "")
		_, script, scriptErr := s.AddToken(ctx, named, "script")
		if err := errors.Join(err, registerErr, sessionErr, scriptErr); err != nil {
			t.Fatal(err)
		}
		for offset, want := range map[time.Duration][]string{-time.Hour: {}, time.Hour: {guest.ID}} {
			if idle, err := s.IdleGuests(ctx, time.Now().Add(offset)); err != nil || !slices.Equal(idle, want) {
				t.Errorf("idle since %v from now: %v, %v", offset, idle, err)
			}
		}
		for _, days := range []int{89, 91} {
			if err := s.SweepAccounts(ctx, time.Now().AddDate(0, 0, days)); err != nil {
				t.Fatal(err)
			}
			for token, want := range map[string]bool{guestToken: true, script: true, session: days < 90} {
				if _, err := s.UserByToken(ctx, token); (err == nil) != want {
					t.Errorf("after %d days, a token that should work (%v) gives %v", days, want, err)
				}
			}
		}
	})
}

func TestNoUploadOutlivesADeletionThatItRaces(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		for i := range 40 {
			o := newOwner(t, s)
			o.build(o.upload("bot", "code"), true)
			botID := must(s.Bot(ctx, o.Name, "bot")).ID
			name, erase := "bot", func() error { return s.DeleteBot(ctx, botID) }
			if i%2 == 1 {
				name, erase = "another", func() error { return s.DeleteUser(ctx, o.ID) }
			}
			var uploading sync.WaitGroup
			var uploaded store.Version
			var err error
			uploading.Go(func() {
				uploaded, _, err = s.AddVersion(ctx, o.ID, name, source.Upload{FileName: "bot.js", Content: fmt.Append(nil, "secret ", i)})
			})
			must(0, erase())
			if uploading.Wait(); errors.Is(err, store.ErrNotFound) && name == "another" {
				continue
			}
			// An upload that comes after a bot's deletion begins a new bot.
			if kept := must(s.Version(ctx, must(uploaded, err).ID)); kept.FileName != "" && (kept.Number > 1 || name == "another") {
				t.Fatalf("%s keeps the version %+v", name, kept)
			}
		}
	})
}
