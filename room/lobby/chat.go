package lobby

import (
	"slices"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

func (l *Lobby) chat(m *Member, r room.Request) error {
	text, err := room.CleanText("a line", r.Text, room.MaxChatLength)
	if err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	line := Line{Line: room.Line{Kind: room.Chat, From: m.Name, Text: text}, UserID: m.UserID}
	if r.ToTeam {
		line.Kind = room.TeamChat
		line.Audience, err = l.teammates(m)
		if err != nil {
			return err
		}
		// The teams may have changed while the line was being typed, or was on its way.
		unexpected := func(member int) bool { return !slices.Contains(r.Readers, member) }
		if r.Readers != nil && slices.ContainsFunc(line.Audience, unexpected) {
			return refuse("your team has changed since you began this line, so it was not sent")
		}
	}
	l.say(line)
	return nil
}

// teammates lists the members of a member's team, themselves included. During a battle, its teams count.
func (l *Lobby) teammates(m *Member) ([]int, error) {
	seats := l.Seats
	if l.Playing() {
		seats = l.Match.Seats
	} else if l.Settings.RandomTeams > 0 {
		return nil, refuse("you are in no team until the teams are dealt, at the start")
	}
	own := slices.IndexFunc(seats, func(s room.Seat) bool { return s.Member == m.ID && s.Team != 0 })
	if own < 0 {
		return nil, refuse("you are in no team")
	}
	team := seats[own].Team
	// Whatever such a member gets, the enemy at their keyboard reads too.
	sitsWithEnemy := func(member int) bool {
		return slices.ContainsFunc(seats, func(s room.Seat) bool { return s.Member == member && s.Team != team })
	}
	if sitsWithEnemy(m.ID) {
		return nil, refuse("two sides share your screen, so you have no team chat")
	}
	var members []int
	for _, seat := range seats {
		if seat.Member != 0 && seat.Team == team && !sitsWithEnemy(seat.Member) {
			members = append(members, seat.Member)
		}
	}
	return members, nil
}
