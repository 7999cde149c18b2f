package store_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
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
		// Each check uses the tokens, and so starts their idle time again.
		for _, days := range []time.Duration{89, 91} {
			storetest.StayUp(t, s, days*24*time.Hour)
			if err := s.SweepAccounts(ctx); err != nil {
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
				uploaded, _, err = s.AddVersion(
					ctx,
					o.ID,
					name,
					source.Upload{FileName: "bot.js", Content: fmt.Append(nil, "secret ", i)},
				)
			})
			must(0, erase())
			if uploading.Wait(); errors.Is(err, store.ErrNotFound) && name == "another" {
				continue
			}
			// An upload that comes after a bot's deletion begins a new bot.
			kept := must(s.Version(ctx, must(uploaded, err).ID))
			if kept.FileName != "" &&
				(kept.Number > 1 || name == "another") {
				t.Fatalf("%s keeps the version %+v", name, kept)
			}
		}
	})
}

func TestABattleThatIsReadWhileItIsDeletedIsWholeOrGone(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for range 20 {
			o := newOwner(t, s)
			id := o.battles(1)[0].ID
			var deleting sync.WaitGroup
			deleting.Go(func() { must(0, s.DeleteUser(t.Context(), o.ID)) })
			for b, err := s.Battle(t.Context(), id); !errors.Is(err, store.ErrNotFound); b, err = s.Battle(t.Context(), id) {
				if len(must(b, err).Seats) != 2 {
					t.Errorf("it came with the seats %+v", b.Seats)
				}
			}
			deleting.Wait()
		}
	})
}

func TestSigningUpDuringAFirstUploadDeadlocksNeither(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for i := range 20 {
			o := newOwner(t, s)
			var uploading sync.WaitGroup
			var uploadErr error
			uploading.Go(func() {
				_, _, uploadErr = s.AddVersion(
					t.Context(),
					o.ID,
					"bot",
					source.Upload{FileName: "bot.js", Content: []byte("code")},
				)
			})
			_, err := s.Register(t.Context(), store.Registration{GuestID: o.ID, Name: fmt.Sprint("user", i)})
			if uploading.Wait(); err != nil || uploadErr != nil {
				t.Fatal(err, uploadErr)
			}
		}
	})
}

func TestADeletedUserKeepsNoWordsToTheirBotAndGetsNoBattle(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, leaver, other := t.Context(), newOwner(t, s), newOwner(t, s)
		b := other.battles(1, leaver.build(leaver.upload("bot", "code"), true), other.build(other.upload("bot", "code"), true))[0]
		must(0, s.KeepInputs(ctx, job.Inputs{Battle: b.ID, Inputs: []job.Input{
			{SendID: "a", Seat: 0, OwnerMessage: job.OwnerMessage{Content: []byte("goes")}},
			{SendID: "b", Number: 1, Seat: 1, OwnerMessage: job.OwnerMessage{Content: []byte("stays")}},
		}}))
		must(s.CancelBattle(ctx, b.ID))
		must(0, s.DeleteUser(ctx, leaver.ID))
		finishReviews(t, s)
		if left := must(s.Inputs(ctx, b.ID, 0)); len(left) != 1 || string(left[0].Content) != "stays" {
			t.Errorf("the inputs are %+v", left)
		}
		// A request may have been signed in just before the deletion.
		b.ID, b.OwnerID = "", leaver.ID
		if err := s.AddBattles(ctx, []store.Battle{b}); !errors.Is(err, store.ErrNotFound) {
			t.Errorf("a new battle gave %v", err)
		}
	})
}
