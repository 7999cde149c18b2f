package lobby_test

import (
	"fmt"
	"testing"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
)

func TestABotThatIsAWholeTeamTakesATankForEachMemberUpToALimit(t *testing.T) {
	seat := func(members int) (*lobby.Match, error) {
		match := &lobby.Match{Seats: []room.Seat{{Bot: "coach/pack"}, {Member: 1, Team: 2}}}
		seated, _ := recipe.Recipe{Seats: []recipe.Seat{{}, {Team: 1}}}.WithTeams([]int{members, 0})
		return match, match.SeatTeams(seated.Seats)
	}
	match, err := seat(2)
	var teams []int
	for _, seat := range match.Seats {
		teams = append(teams, seat.Team)
	}
	if err != nil || fmt.Sprint(teams) != "[3 3 2]" {
		t.Errorf("the tanks are in the teams %v: %v", teams, err)
	}
	_, err = seat(32)
	table{t: t}.refuses(err, "up to 32 tanks")
}
