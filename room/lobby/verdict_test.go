package lobby_test

import (
	"testing"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/room"
)

func TestTheLogGivesTheVerdictThatTheResultShows(t *testing.T) {
	for _, c := range []struct {
		name     string
		bosTeam  int
		ada, bo  float64
		wantLine string
	}{
		{name: "the higher score wins", ada: 10, bo: 60, wantLine: "Battle 1 was won by bo"},
		{name: "equal scores tie", wantLine: "Battle 1 was a tie"},
		{name: "a team of one is a team", bosTeam: 3, bo: 60, wantLine: "Battle 1 was won by team C"},
		{name: "teams tie too", bosTeam: 3, ada: 5, bo: 5, wantLine: "Battle 1 was a tie"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := newTable(t, "ada", "bo")
			l.do("bo", room.Request{Type: "team", Seat: 2, Team: c.bosTeam}, ready)
			l.start()
			result := &frame.Result{Bots: []frame.BotResult{
				{Rank: 2, Score: frame.Score{Total: c.ada}},
				{Rank: 1, Score: frame.Score{Total: c.bo}},
			}}
			if c.bosTeam != 0 {
				result.Teams = []frame.TeamResult{
					{Rank: 2, Seats: []int{0}, Score: result.Bots[0].Score},
					{Rank: 1, Seats: []int{1}, Score: result.Bots[1].Score},
				}
			}
			l.End(result, "")
			if got := l.Said[len(l.Said)-1].Text; got != c.wantLine {
				t.Errorf("the log says %q, want %q", got, c.wantLine)
			}
		})
	}
}
