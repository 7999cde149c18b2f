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
		{name: "the writer drives for both teams", changes: []room.Request{{Type: "sit", Team: 2}}, refusal: "two sides"},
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

func TestATeamsLineDoesNotReachAScreenThatAnEnemyShares(t *testing.T) {
	l := newTable(t, "ada", "bo", "cy")
	for seat := 1; seat <= 3; seat++ {
		l.do("ada", room.Request{Type: "team", Seat: seat, Team: 1})
	}
	l.do("bo", sit)
	plan := room.Request{Type: "chat", Text: "the plan", ToTeam: true}
	l.do("ada", plan)
	if audience := l.Said[len(l.Said)-1].Audience; !slices.Equal(audience, []int{1, 3}) {
		t.Errorf("the line goes to %v", audience)
	}
	l.refuses(l.Apply(l.User("bo"), plan), "two sides")
}

func TestWithRandomTeamsALineFollowsTheDealAndNotTheChosenTeams(t *testing.T) {
	names := []string{"ada", "bo", "cy", "di"}
	for range 20 {
		l := newTable(t, names...)
		l.Settings.RandomTeams = 2
		for i, name := range names {
			l.do(name, room.Request{Type: "team", Seat: i + 1, Team: 1}, ready)
		}
		l.start()
		first, second := l.Match.Seats[0], l.Match.Seats[1]
		// A move changes the next battle's line-up, and not this one's.
		l.do("ada", room.Request{Type: "team", Seat: second.ID, Team: 2})
		l.do(first.Name, room.Request{Type: "chat", Text: "the plan", ToTeam: true})
		if audience := l.Said[len(l.Said)-1].Audience; !slices.Equal(audience, []int{first.Member, second.Member}) {
			t.Fatalf("the line goes to %v, and the deal is %+v", audience, l.Match.Seats)
		}
	}
}
