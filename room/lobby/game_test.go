package lobby_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/steps"
)

func TestAGameSaysHowManyPlayItAndTheyMayBeOneTeam(t *testing.T) {
	l := newTable(t, "ada")
	var err error
	l.Settings, err = l.Settings.WithGame(room.Game{Name: "Coins", MinPlayers: 2, MaxPlayers: 2})
	l.check(err)
	_, err = l.lineUp()
	l.refuses(err, "this game needs 2 seats")
	l.refuses(l.Apply(l.User("ada"), room.Request{Type: "addBot", Bot: "sample/walls"}), "bots play only tanks")
	otherGame := room.SetupChanges{Game: &room.Game{Name: "Chess"}}
	l.refuses(l.Apply(l.User("ada"), room.Request{Type: "settings", Settings: otherGame}), "cannot change")

	l.check(l.connect("bob"))
	l.check(l.connect("eve"))
	l.refuses(l.Apply(l.User("eve"), room.Request{Type: "sit"}), "all 2 seats are taken")
	for _, seat := range l.Seats {
		l.do("ada", room.Request{Type: "team", Seat: seat.ID, Team: 1})
	}
	team := recipe.Recipe{Seats: []recipe.Seat{{Name: "ada", Team: 1}, {Name: "bob", Team: 1}}}
	for want, scores := range map[string][]float64{"ended with a score of 5": {2, 3}, "ended without scores": nil} {
		l.do("bob", room.Request{Type: "ready", Ready: true})
		l.start()
		l.End(new(steps.Result(team, room.Ending{Scores: scores}, nil)), "")
		if got := l.Said[len(l.Said)-1].Text; got[len("Battle 1 "):] != want {
			t.Errorf("the log says %q, want %q", got, want)
		}
	}
}
