package api

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestARequestForFilesStopsWaitingWhenItEnds(t *testing.T) {
	s := storetest.Open(t, storetest.SQLiteURL(t))
	a := &API{Config: Config{Store: s.Records}, Gate: access.NewGate(access.Config{})}
	upload := source.Upload{FileName: "bot.js", Content: []byte("code")}
	if _, _, err := s.AddVersion(t.Context(), store.SampleUser, "duck", upload); err != nil {
		t.Fatal(err)
	}
	for range cap(unpackSlots) {
		unpackSlots <- struct{}{}
		t.Cleanup(func() { <-unpackSlots })
	}
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	ended := make(chan error, 1)
	go func() {
		_, err := a.getFiles(ctx, &sourceRequest{BotID: BotID{Owner: "sample", Name: "duck"}})
		ended <- err
	}()
	select {
	case err := <-ended:
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("it ended with %v", err)
		}
	case <-time.After(10 * time.Second):
		t.Error("it still waits for a turn")
	}
}
