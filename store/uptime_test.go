package store_test

import (
	"bytes"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/backup"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestARestoredBackupKeepsEachGuestsIdleTime(t *testing.T) {
	const day = 24 * time.Hour
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		ctx, originalURL := t.Context(), storetest.SQLiteURL(t)
		original := storetest.Open(t, originalURL)
		newOwner(t, original)
		storetest.StayUp(t, original, 20*day)
		var saved bytes.Buffer
		must(backup.Write(ctx, originalURL, &saved))
		must(backup.Restore(ctx, databaseURL, &saved))

		s := storetest.Open(t, databaseURL)
		s.AdvanceClock(60 * day)
		idleGuests := func() int { return len(must(s.IdleGuests(ctx, must(s.UptimeAgo(ctx, 30*day))))) }
		from := s.Now()
		s.AdvanceClock(9 * day)
		var gateways sync.WaitGroup
		for i := range 3 {
			gateways.Go(func() { must(0, s.RecordUptime(ctx, from.Add(time.Duration(i)*time.Second))) })
		}
		gateways.Wait()
		if idleGuests() != 0 {
			t.Error("the guest is idle after 29 days of uptime")
		}
		storetest.StayUp(t, s, 2*day)
		if idleGuests() != 1 {
			t.Error("the guest is not idle after 31 days of uptime")
		}
	})
}

func TestAGuestWhoComesBackDuringTheSweepStays(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, back, gone := t.Context(), newOwner(t, s), newOwner(t, s)
		s.AdvanceClock(time.Hour)
		since := s.Now()
		must(s.UserByTokenID(ctx, back.TokenID))
		if must(s.ExpireGuest(ctx, back.ID, since)) || !must(s.ExpireGuest(ctx, gone.ID, since)) {
			t.Error("the wrong guest expired")
		}
	})
}

func TestTwoAdminsCannotRemoveEachOther(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx := t.Context()
		ada := must(s.Register(ctx, store.Registration{Name: "ada"}))
		bob := must(s.Register(ctx, store.Registration{Name: "bob"}))
		for range 20 {
			for _, id := range []string{ada, bob} {
				must(s.ChangeUser(ctx, id, store.UserChange{Admin: new(true), Banned: new(false)}))
			}
			var demotion error
			var demoting sync.WaitGroup
			demoting.Go(func() { _, demotion = s.ChangeUser(ctx, ada, store.UserChange{Admin: new(false)}) })
			_, ban := s.ChangeUser(ctx, bob, store.UserChange{Banned: new(true)})
			demoting.Wait()
			refused := refusal.Is(errors.Join(demotion, ban), refusal.Conflict)
			if !refused || !must(s.HasAdmin(ctx)) {
				t.Fatalf("the demotion gave %v, and the ban %v", demotion, ban)
			}
		}
	})
}
