package api_test

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/replay"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestImpossibleSettingsAreNamed(t *testing.T) {
	user := e2e.NewLocal(t, storetest.PostgresURL(t)).Gateway().Guest()
	for says, change := range map[string]e2e.JSON{
		"rounds must be":         {"rounds": 0},
		"seed must be":           {"seed": -1},
		"pace must be":           {"pace": -1},
		"from 0 to 2000":         {"pace": 2001},
		"field width":            {"width": 10},
		"at most 50000000":       {"fuelPerTick": 50_000_001},
		"overlap":                {"starts": []e2e.JSON{{"x": 50, "y": 50, "heading": 0}, {"x": 60, "y": 50, "heading": 0}}},
		"number of bots":         {"bots": []string{"sample/walls"}},
		"two sides":              {"bots": [][]string{{"sample/walls", "sample/duck"}}},
		`no bot \"sample/nope\"`: {"bots": []string{"sample/walls", "sample/nope"}},
		`no bot \"a\\x00`:        {"bots": []string{"sample/walls", "a\x00/b"}},
		"body.bots[1]":           {"bots": []any{"sample/walls", 7}},
		"body.round":             {"round": 1},
	} {
		settings := e2e.Duel(1, 1)
		for name, value := range change {
			settings[name] = value
		}
		refused(t, user.Call(http.MethodPost, "/api/v1/battles", settings), 422, says)
	}
	refused(
		t,
		user.Call(http.MethodPost, "/api/v1/batches", e2e.JSON{"battles": []e2e.JSON{e2e.Duel(1, 1), e2e.Duel(1, 0)}}),
		422,
		"battles[1]: rounds",
	)
	refused(t, user.Get("/api/v1/battles/%00"), 404, "no battle")
	for _, queue := range user.Status().Queues[:2] {
		if queue.Waiting > 0 {
			t.Errorf("a refused battle was queued: %+v", queue)
		}
	}
}

func TestBattleWaitsForItsBuildsAndEndsInTheMailbox(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		user := local.Gateway().Guest()
		var good, broken api.Bot
		user.Put("good", "bot.ts", bot("this.ahead(5 as number);"), false).Decode(http.StatusCreated, &good)
		user.Put("broken", "bot.js", "(", false).Decode(http.StatusCreated, &broken)
		teams := user.Play(
			e2e.JSON{"bots": []any{[]string{good.ID, good.ID}, "sample/walls"}, "rounds": 1, "seed": 0},
			0,
		)
		doomed := user.Play(e2e.JSON{"bots": []string{broken.ID, "sample/walls"}}, 0)
		if want := user.URL + "/watch/" + teams.WatchToken; teams.WatchURL != want || len(teams.WatchToken) < 26 {
			t.Errorf("the link is %+v", teams)
		}

		local.Worker()
		result := user.Result(teams.ID)
		if len(result.Teams) != 2 || result.Bots[1].Name != "good (2)" ||
			result.Seed != 0 {
			t.Errorf("the result is %+v", result)
		}
		if failure := user.Await(
			doomed.ID,
			store.Failed,
		).Failure; !strings.Contains(
			failure,
			broken.ID+" cannot fight",
		) {
			t.Errorf("the failure is %q", failure)
		}
		refused(
			t,
			user.Call(http.MethodPost, "/api/v1/battles", e2e.JSON{"bots": []string{broken.ID, good.ID}}),
			422,
			"did not build",
		)

		place := user.Result(teams.ID).Teams[0].Rank
		walls := []string{"sample/walls"}
		var got []store.Message
		for _, m := range user.Messages() {
			m.Seq, m.Reason, m.At = 0, "", time.Time{}
			got = append(got, m)
		}
		for _, want := range []store.Message{
			{Type: "build", Bot: good.ID, Version: 1, State: store.Ready}, {Type: "build", Bot: broken.ID, Version: 1, State: store.Failed},
			{Type: "result", Battle: teams.ID, Bot: good.ID, Version: 1, Place: place, Of: 2, Rivals: walls},
			{Type: "failed", Battle: doomed.ID, Bot: broken.ID, Version: 1, Rivals: walls},
		} {
			if !slices.ContainsFunc(got, func(m store.Message) bool { return reflect.DeepEqual(m, want) }) ||
				len(got) != 4 {
				t.Errorf("the mailbox is %+v, and should have %+v among 4", got, want)
			}
		}
	})
}

func TestRematchKeepsAllButTheSeed(t *testing.T) {
	local := e2e.NewLocal(t, storetest.PostgresURL(t))
	user := local.Gateway().Guest()
	local.Worker()
	first := user.Play(e2e.JSON{
		"bots": []any{
			[]string{"sample/duck", "sample/duck"},
			"sample/duck",
		},
		"rounds": 1,
		"seed":   1,
		"width":  500,
		"height": 400,
		"starts": []e2e.JSON{
			{"x": 50, "y": 60, "heading": 70},
		},
		"gunCoolingRate":  0.5,
		"inactivityTicks": 1,
		"fuelPerTick":     3_000_000,
	}, 0)
	var second api.BattleLink
	user.Call(http.MethodPost, "/api/v1/watch/"+first.WatchToken+"/rematch", nil).Decode(http.StatusCreated, &second)

	played := func(b api.BattleLink) recipe.Recipe {
		user.Result(b.ID)
		player, err := replay.Open(user.Get("/api/v1/watch/" + b.WatchToken + "/replay").Body)
		if err != nil {
			t.Fatal(err)
		}
		return player.Recipe()
	}
	want, got := played(first), played(second)
	if got.Seed == want.Seed {
		t.Error("the seed is the same")
	}
	if got.Seed = want.Seed; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestQueuedBattleShowsItsPlaceAndOnlyItsOwnerCancelsIt(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	owner := nobody.Guest()
	first, second := owner.Play(e2e.Duel(1, 1), 1), owner.Play(e2e.Duel(1, 1), 1)
	spectator := nobody.Watch(second.WatchToken)
	spectator.Until(func() bool { return spectator.Battle.Place == 2 })
	got := owner.Battle(second.ID)
	if got.State != store.Queued || got.Place != 2 ||
		nobody.Battle(second.ID).WatchToken != "" {
		t.Errorf("the second battle is %+v", got)
	}
	cancel := func(user *e2e.Client, b api.BattleLink) e2e.Answer {
		return user.Call(http.MethodPost, "/api/v1/battles/"+b.ID+"/cancel", nil)
	}
	refused(t, cancel(nobody, first), 401, "token")
	refused(t, cancel(nobody.Guest(), first), 403, "who started")
	cancel(owner, first).Decode(http.StatusOK, nil)
	cancel(owner, first).Decode(http.StatusOK, nil)
	spectator.Until(func() bool { return spectator.Battle.Place == 1 })

	local.Worker()
	spectator.UntilFrame(0)
	cancel(owner, second).Decode(http.StatusOK, nil)
	if spectator.ToEnd(); spectator.Battle.State != store.Cancelled ||
		!strings.Contains(spectator.Failure, "cancelled") {
		t.Errorf("the spectator was left with %+v, %q", spectator.Battle, spectator.Failure)
	}
	e2e.Eventually(
		t,
		"the worker has let go",
		func() bool { w := owner.Status().Workers; return len(w) == 1 && w[0].MemoryUsed == 0 },
	)

	done := owner.Play(e2e.Duel(1, 1), 0)
	owner.Result(done.ID)
	refused(t, cancel(owner, done), 409, "ended")
	refused(t, nobody.Get("/api/v1/watch/"+first.WatchToken+"/replay"), 409, "cancelled")
}

// unpack returns all that a replay holds, as JSON and text.
func unpack(t *testing.T, file []byte) (all []byte) {
	t.Helper()
	player, err := replay.Open(file)
	for f := (frame.Frame{}); err == nil; {
		if err = player.Next(&f); err == nil {
			all, err = f.AppendJSON(all)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	for _, fault := range player.Result().Bots[0].Faults {
		all = append(all, fault.Message...)
	}
	return all
}

func TestLogsAndFaultTextsReachOnlyTheBotsOwner(t *testing.T) {
	nobody := e2e.InProcess(t, storetest.SQLiteURL(t))
	author, challenger := nobody.Guest(), nobody.Guest()
	id := author.Upload("leaky", bot(`console.log("SECRET-LOG"); this.ahead(10); throw new Error("SECRET-FAULT");`))
	battle := challenger.Batch(e2e.JSON{"bots": []string{id, "sample/duck"}, "rounds": 1})[0]
	challenger.Result(battle.ID)

	for who, user := range map[string]*e2e.Client{"author": author, "challenger": challenger, "nobody": nobody} {
		download := user.Get("/api/v1/watch/" + battle.WatchToken + "/replay?logs=true")
		download.Decode(http.StatusOK, nil)
		file, status := unpack(t, download.Body), user.Get("/api/v1/battles/"+battle.ID).Body
		for what, shown := range map[string]bool{
			"the log in the replay":   bytes.Contains(file, []byte("SECRET-LOG")),
			"the fault in the replay": bytes.Contains(file, []byte("SECRET-FAULT")),
			"the fault in the result": bytes.Contains(status, []byte("SECRET-FAULT")),
		} {
			if shown != (who == "author") {
				t.Errorf("%s sees %s: %v", who, what, shown)
			}
		}
	}
}

func TestEndlessLoopAndRunawayRecursionAreFaultsThatNameTheirCause(t *testing.T) {
	user := e2e.InProcess(t, storetest.SQLiteURL(t)).Guest()
	loop, deep := user.Upload("loop", bot("for (;;) {}")), user.Upload("deep", bot("const f = () => f() + 1; f();"))
	result := user.Result(
		user.Play(e2e.JSON{"bots": []string{loop, deep, "sample/duck"}, "rounds": 1, "fuelPerTick": 100_000}, 0).ID,
	)
	for seat, says := range []string{"fuel", "stack"} {
		if faults := result.Bots[seat].Faults; len(faults) == 0 || !strings.Contains(faults[0].Message, says) {
			t.Errorf("%s has the faults %+v", result.Bots[seat].Name, faults)
		}
	}
}
