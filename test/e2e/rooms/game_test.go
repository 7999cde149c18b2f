package rooms_test

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

const gameOrigin = "https://games.example"

func allowingGames(config *gateway.Config) { config.GameOrigins = []string{gameOrigin} }

func coins(url string) e2e.JSON {
	return e2e.JSON{"countdown": 0, "game": e2e.JSON{"name": "Coins", "step": 25, "url": url}}
}

func lastSteps(s *e2e.Seen) (last room.StepsMessage) {
	for _, text := range slices.Backward(s.Messages) {
		var message room.StepsMessage
		if json.Unmarshal(text, &message) == nil && message.Type == "steps" {
			return message
		}
	}
	return last
}

// playMatch has each member send one long action, and then end the match with the scores 1 and 2.
func playMatch(t *testing.T, number int, members ...*e2e.Member) room.Battle {
	members[1].Do(ready)
	members[0].Do(start)
	// Like pages, they repeat themselves until the worker has heard.
	repeat := func(what string, play func(seat int) room.Play, done func(*e2e.Seen) bool) {
		e2e.Eventually(t, what, func() bool {
			all := true
			for seat, m := range members {
				m.Send(room.Request{Type: "play", Battle: number, Play: new(play(seat))})
				m.Until("", func(s *e2e.Seen) bool { all = all && done(s); return true })
			}
			return all
		})
	}
	var ending room.Ending
	repeat("the actions are stored", func(seat int) room.Play {
		return room.Play{Sender: 1, Actions: []room.Action{{Seat: seat, Number: 1, Data: strings.Repeat("x", 1000)}}}
	}, func(s *e2e.Seen) bool {
		last := lastSteps(s)
		ending = room.Ending{Steps: max(ending.Steps, last.Head), Scores: []float64{1, 2}}
		return last.Battle == number && last.Clock.Acked == 1
	})
	repeat("the match ends", func(int) room.Play { return room.Play{Sender: 1, Ending: &ending} },
		func(s *e2e.Seen) bool { return s.Room.Battle.State == "done" })
	return members[0].Finish(number)
}

func TestAGamesReplayIsAsPrivateAndAsLastingAsABattles(t *testing.T) {
	t.Parallel()
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		stranger := local.Gateway(allowingGames)
		local.Worker()
		hostUser, friendUser := stranger.Guest(), stranger.Guest()
		roomID := hostUser.OpenRoom(coins(gameOrigin + "/coins"))
		host, friend := hostUser.Join(roomID), friendUser.Join(roomID)
		friend.Do(room.Request{Type: "nickname", Text: "Bob"})
		first := playMatch(t, 1, host, friend)
		untilLine(host, "Battle 1 was won by ~Bob")

		path := "/api/v1/watch/" + first.WatchToken + "/game"
		var replay room.GameReplay
		stranger.Get(path).Decode(http.StatusOK, &replay)
		actions := 0
		_, err := steps.Read(replay.Log, 2, func(e steps.Event, _ int) { actions += len(e.Data) / 1000 })
		check(t, err)
		if actions != 2 || replay.Seed != first.Seed || !slices.Equal(replay.Scores, []float64{1, 2}) {
			t.Errorf("the replay has %d actions, the seed %d and the scores %v", actions, replay.Seed, replay.Scores)
		}
		for _, ofTanks := range []string{"", "/replay", "/timeline"} {
			stranger.Get("/api/v1/watch/"+first.WatchToken+ofTanks).Decode(http.StatusNotFound, nil)
		}

		var mine api.BattleList
		hostUser.Get("/api/v1/me/battles").Decode(http.StatusOK, &mine)
		listed := mine.Battles[0]
		if listed.WatchToken != "" || listed.Game.ReplayURL != gameOrigin+"/coins#replay="+first.WatchToken {
			t.Errorf("it is listed as %+v, with %+v", listed, listed.Game)
		}
		inputs, err := local.Store.Inputs(t.Context(), listed.ID, 0)
		if err != nil || len(inputs) > 0 {
			t.Errorf("%d segments outlast the match, with the error %v", len(inputs), err)
		}
		private := e2e.JSON{"visibility": "private"}
		hostUser.Call(http.MethodPatch, "/api/v1/battles/"+listed.ID, private).Decode(http.StatusOK, nil)
		stranger.Get(path).Decode(http.StatusNotFound, nil)
		friendUser.Get(path).Decode(http.StatusOK, nil)

		second := playMatch(t, 2, host, friend)
		check(t, local.Store.ForgetReplays(t.Context(), time.Now().Add(time.Hour)))
		hostUser.Get(path).Decode(http.StatusOK, nil)
		var me api.User
		hostUser.Get("/api/v1/me").Decode(http.StatusOK, &me)
		check(t, local.Store.TrimReplays(t.Context(), me.Key, 1000))
		hostUser.Get(path).Decode(http.StatusGone, nil)

		friendUser.Call(http.MethodDelete, "/api/v1/me", nil).Decode(http.StatusNoContent, nil)
		for more := true; more; {
			_, more, err = local.Store.AdvanceReviews(t.Context())
			check(t, err)
		}
		stranger.Get("/api/v1/watch/"+second.WatchToken+"/game").Decode(http.StatusOK, &replay)
		if replay.Players[1].Name != "deleted" || len(replay.Log) < 2000 {
			t.Errorf("after a player has left, the replay has %v and %d bytes", replay.Players, len(replay.Log))
		}
	})
}

func TestOnlyAllowedOriginsPlayGamesAndNeverByTheCookie(t *testing.T) {
	t.Parallel()
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	open, closed := local.Gateway(allowingGames), local.Gateway()
	visitor := open.Guest()
	token := strings.TrimPrefix(visitor.Header.Get("Authorization"), "Bearer ")
	// fromPage sends what a browser would, with the visitor's cookie. An intended method makes it a preflight.
	fromPage := func(server *e2e.Client, origin, method, path, intended string) e2e.Answer {
		request, err := http.NewRequestWithContext(t.Context(), method, server.URL+"/api/v1"+path, nil)
		check(t, err)
		request.Header.Set("Origin", origin)
		request.Header.Set("Cookie", "gunheat_token="+token)
		request.Header.Set("Access-Control-Request-Method", intended)
		response, err := http.DefaultClient.Do(request)
		check(t, err)
		check(t, response.Body.Close())
		return e2e.Answer{Status: response.StatusCode, Header: response.Header}
	}
	for _, c := range []struct {
		server                         *e2e.Client
		origin, method, path, intended string
		status                         int
		readable                       bool
	}{
		{open, gameOrigin, "POST", "/guests", "", 201, true},
		{open, gameOrigin, "OPTIONS", "/rooms", "POST", 204, true},
		{open, gameOrigin, "GET", "/me", "", 401, true},
		{open, gameOrigin, "POST", "/me/tickets", "", 403, true},
		{open, gameOrigin, "POST", "/sessions", "", 403, false},
		{open, gameOrigin, "OPTIONS", "/me/tokens", "POST", 405, false},
		{open, gameOrigin + ".other.example", "POST", "/guests", "", 403, false},
		{closed, gameOrigin, "POST", "/guests", "", 403, false},
		{closed, gameOrigin, "OPTIONS", "/rooms", "POST", 405, false},
	} {
		got := fromPage(c.server, c.origin, c.method, c.path, c.intended)
		readable := got.Header.Get("Access-Control-Allow-Origin") != ""
		touchesCookie := got.Header["Set-Cookie"] != nil || got.Header["Access-Control-Allow-Credentials"] != nil
		if got.Status != c.status || readable != c.readable || touchesCookie {
			t.Errorf("%s %s from %s: %d with %v", c.method, c.path, c.origin, got.Status, got.Header)
		}
	}

	visitor.Call(http.MethodPost, "/api/v1/rooms", coins("https://other.example/")).Decode(422, nil)
	roomID := visitor.OpenRoom(coins(gameOrigin))
	for _, c := range []struct {
		origin, header, value string
		closeCode             int
	}{
		{gameOrigin, "Authorization", "Bearer " + token, 0},
		{gameOrigin, "Cookie", "gunheat_token=" + token, 4401},
		{"https://other.example", "Authorization", "Bearer " + token, room.CloseRefused},
	} {
		address := "ws" + strings.TrimPrefix(open.URL, "http") + "/ws/rooms/" + roomID
		header := http.Header{"Origin": {c.origin}, c.header: {c.value}}
		conn, response, err := websocket.DefaultDialer.Dial(address, header)
		check(t, err)
		_, _, err = conn.ReadMessage()
		if (err == nil) != (c.closeCode == 0) || err != nil && !websocket.IsCloseError(err, c.closeCode) {
			t.Errorf("a socket from %s with its %s got %v, want %d", c.origin, c.header, err, c.closeCode)
		}
		check(t, errors.Join(conn.Close(), response.Body.Close()))
	}
}
