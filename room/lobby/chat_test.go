package lobby_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/room"
)

func TestATeamsLineReachesThoseItWasMeantForOrNobody(t *testing.T) {
	move := func(seat, team int) room.Request { return room.Request{Type: "team", Seat: seat, Team: team} }
	randomTeams := room.Request{Type: "settings", Settings: room.SetupChanges{RandomTeams: new(2)}}
	// Ada and Bo, members 1 and 2, begin in one team, and Cy in another. Ada is the host, and writes the line.
	for _, c := range []struct {
		name     string
		changes  []room.Request
		readers  []int
		audience []int
		refusal  string
	}{
		{name: "nothing has changed", readers: []int{1, 2}, audience: []int{1, 2}},
		{name: "the client names no readers", audience: []int{1, 2}},
		{name: "a teammate has gone", changes: []room.Request{move(2, 2)}, readers: []int{1, 2}, audience: []int{1}},
		{name: "the writer is alone now", changes: []room.Request{move(1, 0)}, readers: []int{1, 2}, refusal: "no team"},
		{name: "the writer has changed sides", changes: []room.Request{move(1, 2)}, readers: []int{1, 2}, refusal: "changed"},
		{name: "an enemy has joined", changes: []room.Request{move(3, 1)}, readers: []int{1, 2}, refusal: "changed"},
		{name: "the teams are yet to be dealt", changes: []room.Request{randomTeams}, refusal: "no team"},
		{name: "the writer drives for both teams", changes: []room.Request{{Type: "sit", Team: 2}}, refusal: "two teams"},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := newTable(t, "ada", "bo", "cy")
			l.do("ada", move(1, 1), move(2, 1), move(3, 2))
			l.do("ada", c.changes...)
			l.Said = nil
			err := l.Apply(
				l.User("ada"),
				room.Request{Type: "chat", Text: "the plan", ToTeam: true, Readers: c.readers},
			)
			if c.refusal != "" {
				l.refuses(err, c.refusal)
				if len(l.Said) > 0 {
					t.Errorf("the line was kept: %+v", l.Said)
				}
				return
			}
			l.check(err)
			if !slices.Equal(l.Said[0].Audience, c.audience) {
				t.Errorf("the line goes to %v, want %v", l.Said[0].Audience, c.audience)
			}
		})
	}
}
