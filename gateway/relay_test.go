package gateway_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

func sameFrames(t *testing.T, who string, got, want []json.RawMessage) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s got %d frames, want %d", who, len(got), len(want))
	}
	for i := range got {
		if !slices.Equal(got[i], want[i]) {
			t.Fatalf("%s got\n%s\nwant\n%s", who, got[i], want[i])
		}
	}
}

func TestEverySpectatorSeesTheSameFrames(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	here, there := local.Gateway(), local.Gateway()
	user := here.Guest()
	battle := user.Play(e2e.Duel(1, 1), 600)
	early := here.Watch(battle.WatchToken)
	early.Until(func() bool { return early.Battle.State == store.Queued })
	local.Worker()
	early.UntilFrame(300)

	// The other gateway has heard none of these frames, and so reads them from the stream.
	late, window := there.Watch(battle.WatchToken), there.WatchFrom(battle.WatchToken, 101, "&to=203").ToEnd()
	if late.UntilFrame(0); late.Battle.Frames < 300 {
		t.Errorf("a late joiner was told %+v", late.Battle)
	}
	if window.Result != nil || window.CloseCode != frame.CloseFinished {
		t.Errorf("a window ended with code %d and the result %v", window.CloseCode, window.Result)
	}
	if early.ToEnd(); early.Result == nil || early.Result.Ticks != len(early.Frames) ||
		early.CloseCode != frame.CloseFinished {
		t.Fatalf("%d frames ended with code %d and the result %+v", len(early.Frames), early.CloseCode, early.Result)
	}
	sameFrames(t, "a late joiner", late.ToEnd().Frames, early.Frames)
	sameFrames(t, "a window", window.Frames, early.Frames[101:203])

	e2e.Eventually(t, "the feed has gone", func() bool { return here.Metric("gunheat_watched_battles") == 0 })
	sameFrames(t, "a viewer of the replay", here.Watch(battle.WatchToken).ToEnd().Frames, early.Frames)
	sameFrames(
		t,
		"a window of the replay",
		here.WatchFrom(battle.WatchToken, 7, "&to=500").ToEnd().Frames,
		early.Frames[7:500],
	)
	if past := here.WatchFrom(battle.WatchToken, 1e6, "").ToEnd(); past.Result == nil || len(past.Frames) > 0 {
		t.Errorf("from past the end came %d frames and the result %v", len(past.Frames), past.Result)
	}

	batch := user.Batch(e2e.Duel(1, 1))[0]
	viewer := there.Watch(batch.WatchToken).ToEnd()
	sameFrames(t, "the first viewer of a batch battle", viewer.Frames, early.Frames)
	if results := user.Messages(); len(results) != 2 || viewer.Result.Hash != early.Result.Hash {
		t.Errorf("playing it again left the messages %+v and the hash %s", results, viewer.Result.Hash)
	}
}

func TestSpectatorWhoStopsReadingIsDroppedAndDelaysNobody(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway(func(c *gateway.Config) { c.StallTimeout = 3 * time.Second })
	local.Worker()
	crowd := e2e.JSON{"bots": slices.Repeat([]string{"sample/duck"}, 10), "rounds": 100}
	battle := nobody.Guest().Play(crowd, 500)
	stalled, reader := nobody.Watch(battle.WatchToken), nobody.Watch(battle.WatchToken)
	e2e.Eventually(t, "a spectator is dropped", func() bool {
		reader.UntilFrame(reader.Next + 200)
		return nobody.Metric("gunheat_spectators_dropped_total") == 1
	})
	if subscriptions := nobody.Metric("gunheat_watched_battles"); subscriptions != 1 {
		t.Errorf("%v battles are watched, want 1", subscriptions)
	}
	if stalled.ToEnd(); stalled.CloseCode == frame.CloseFinished {
		t.Fatal("the stalled one was told not to come back")
	}
	reader.UntilFrame(stalled.Next + 200)
	if err := stalled.Resume(nobody); err != nil {
		t.Fatal(err)
	}
	sameFrames(t, "the one who came back", stalled.UntilFrame(reader.Next).Frames[:reader.Next], reader.Frames)
}

func TestCloseCodesSayWhenNotToRetry(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.PostgresURL(t)).Gateway()
	token := nobody.Guest().Play(e2e.Duel(1, 1), 0).WatchToken
	for _, c := range []struct {
		token, query string
		from, code   int
	}{
		{"unknown", "", 0, frame.CloseUnknown},
		{"%00%ff", "", 0, frame.CloseUnknown},
		{token, "", -1, frame.CloseBadRequest},
		{token, "&to=soon", 0, frame.CloseBadRequest},
	} {
		if code := nobody.WatchFrom(c.token, c.from, c.query).ToEnd().CloseCode; code != c.code {
			t.Errorf("%+v: closed with %d", c, code)
		}
	}
	refused := nobody.Get("/ws/watch/" + token)
	if refused.Status != http.StatusBadRequest ||
		refused.Header.Get("Sec-WebSocket-Version") != "13" {
		t.Errorf("a request that is no handshake got %d %v", refused.Status, refused.Header)
	}
}

func TestSocketSendsPrivatePartsOnlyToTheBotsOwner(t *testing.T) {
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	author, rival := nobody.Guest(), nobody.Guest()
	talker := func(word string) string {
		return `import { Robot } from "gunheat"; export default class extends Robot { run() { console.log("` + word + `"); throw new Error("` + word + `"); } }`
	}
	ids := []string{author.Upload("a", talker("AUTHORS-SECRET")), rival.Upload("b", talker("RIVALS-SECRET"))}
	withCookie := func(origin string) *e2e.Client {
		client := e2e.NewClient(t, nobody.URL)
		client.Header = http.Header{
			"Origin": {origin},
			"Cookie": {"gunheat_token=" + strings.TrimPrefix(author.Header.Get("Authorization"), "Bearer ")},
		}
		return client
	}
	viewers := []struct {
		who    string
		client *e2e.Client
		sees   bool
	}{
		{"the author", author, true},
		{"the author's page", withCookie(nobody.URL), true},
		{"another site's page", withCookie("http://elsewhere.test"), false},
		{"nobody", nobody, false},
	}
	battle := rival.Play(e2e.JSON{"bots": ids, "rounds": 1}, 400)
	for _, when := range []string{"live", "replayed"} {
		var spectators []*e2e.Spectator
		for _, v := range viewers {
			spectators = append(spectators, v.client.Watch(battle.WatchToken))
		}
		for i, v := range viewers {
			s := spectators[i].ToEnd()
			frames, _ := json.Marshal(s.Frames)
			result, _ := json.Marshal(s.Result)
			for _, text := range [][]byte{frames, result} {
				if bytes.Contains(text, []byte("AUTHORS-SECRET")) != v.sees ||
					bytes.Contains(text, []byte("RIVALS-SECRET")) ||
					s.Battle.Seats[0].Mine != v.sees {
					t.Errorf("%s, %s got %.400s", when, v.who, text)
				}
			}
		}
		e2e.Eventually(t, "the feed has gone", func() bool { return nobody.Metric("gunheat_watched_battles") == 0 })
	}
}
