package room_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/room"
)

func TestAGameIsCheckedOnBothSidesOfEachLimit(t *testing.T) {
	for game, good := range map[room.Game]bool{
		{Name: "a"}: true, {Name: " "}: false,
		{Name: "a", Step: 25}: true, {Name: "a", Step: 24}: false,
		{Name: "a", Step: 100}: true, {Name: "a", Step: 101}: false,
		{Name: "a", MaxPlayers: 16}: true, {Name: "a", MaxPlayers: 17}: false,
		{Name: "a", MinPlayers: 2, MaxPlayers: 2}: true, {Name: "a", MinPlayers: 3, MaxPlayers: 2}: false,
		{Name: "a", URL: "https://games.example/a?b"}: true, {Name: "a", URL: "/a"}: false,
		{Name: "a", URL: "https://games.example/#a"}: false, {Name: "a", URL: "https://me@games.example"}: false,
	} {
		if _, err := room.Defaults("a room").WithGame(game); (err == nil) != good {
			t.Errorf("%+v: %v", game, err)
		}
	}
}

func TestAPlayIsCheckedOnBothSidesOfEachLimit(t *testing.T) {
	actions := func(count, size int) *room.Play {
		play := &room.Play{}
		for range count {
			play.Actions = append(play.Actions, room.Action{Data: strings.Repeat("a", size)})
		}
		return play
	}
	for play, refusal := range map[*room.Play]string{
		actions(4, 1024): "",
		actions(64, 1):   "",
		actions(1, 1025): "the bytes of an action",
		actions(5, 1000): "the bytes of all actions",
		actions(65, 1):   "the number of actions",
		nil:              "needs a play",
		{From: -1}:       "from",
		{Ending: &room.Ending{Scores: []float64{1e16}}}: "a score",
	} {
		text, _ := json.Marshal(room.Request{Type: "play", Play: play})
		_, err := room.Parse(text)
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("got %v, want %q", err, refusal)
		}
	}
}
