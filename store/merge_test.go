package store_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func newAccountOwner(t *testing.T, s *store.Store, name string) owner {
	o := newOwner(t, s)
	must(s.Register(t.Context(), store.Registration{GuestID: o.ID, Name: name}))
	return o
}

func TestAnUploadThatRacesAMergeIsKeptOrRefused(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		ctx, account := t.Context(), newAccountOwner(t, s, "ada")
		for i := range 20 {
			guest := newOwner(t, s)
			guest.upload("old", "code")
			upload := source.Upload{FileName: "bot.js", Content: fmt.Append(nil, "code ", i)}
			var uploaded store.Version
			var err error
			var uploading sync.WaitGroup
			uploading.Go(func() { uploaded, _, err = s.AddVersion(ctx, guest.ID, []string{"old", "new"}[i%2], upload) })
			must(s.MergeGuest(ctx, guest.ID, account.ID))
			uploading.Wait()
			if err == nil && must(s.Version(ctx, uploaded.ID)).FileName == "" {
				t.Fatal("an upload that was accepted has been erased")
			}
		}
	})
}

func TestAMergeHidesNoUnreadMail(t *testing.T) {
	storetest.Each(t, func(t *testing.T, s *store.Store) {
		for accountRead, want := range []store.Mailbox{{Newest: 3, Read: 0}, {Newest: 3, Read: 2}} {
			ctx, guest, account := t.Context(), newOwner(t, s), newAccountOwner(t, s, fmt.Sprint("user", accountRead))
			account.build(account.upload("bot", "code"), true)
			guest.build(guest.upload("read", "code"), true)
			guest.build(guest.upload("unread", "code"), true)
			must(0, s.MarkRead(ctx, account.ID, int64(accountRead)))
			must(0, s.MarkRead(ctx, guest.ID, 1))
			must(s.MergeGuest(ctx, guest.ID, account.ID))
			if got := must(s.Mailbox(ctx, account.ID)); got != want {
				t.Errorf("the mailbox is %+v, want %+v", got, want)
			}
		}
	})
}
