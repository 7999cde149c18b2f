package lobby

import (
	"cmp"
	"slices"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

var errNotHost = refusal.New(refusal.Forbidden, "only the host can do that")

// Apply carries out a member's request, or returns a refusal. The caller has checked that an
// added bot exists, starts battles through LineUp and Begin, and cancels one after a stop.
func (l *Lobby) Apply(m *Member, r room.Request) error {
	switch {
	case r.Type == "leave":
		l.leave(m)
		return nil
	case r.Type == "nickname":
		return l.nickname(m, r.Text)
	case m.Admission != room.Admitted:
		return refuse("the host has not let you in yet")
	}
	switch r.Type {
	case "chat":
		return l.chat(m, r)
	case "ready":
		m.Ready = r.Ready
		return nil
	case "sit":
		return l.sit(m, r.Team)
	case "stand", "team":
		return l.changeSeat(m, r)
	}
	carryOut, known := hostRequests[r.Type]
	switch {
	case !known:
		return refuse("this server knows no request of type %.40q", r.Type)
	case m.ID != l.Host:
		return errNotHost
	}
	return carryOut(l, r)
}

// hostRequests are those that only the host may make.
var hostRequests = map[string]func(*Lobby, room.Request) error{
	"addBot": func(l *Lobby, r room.Request) error {
		if l.Settings.ForGame() {
			return refuse("bots play only tanks, and this room is for another game")
		}
		return l.addSeat(room.Seat{Name: r.Bot, Bot: r.Bot, Team: r.Team, TeamSize: r.TeamSize})
	},
	"settings": (*Lobby).changeSettings,
	"approve":  (*Lobby).decideOnMember,
	"hold":     (*Lobby).decideOnMember,
	"refuse":   (*Lobby).decideOnMember,
	"kick":     (*Lobby).decideOnMember,
	"host":     (*Lobby).decideOnMember,
	"pause":    (*Lobby).interrupt,
	"resume":   (*Lobby).interrupt,
	"stop":     (*Lobby).interrupt,
	"close":    (*Lobby).close,
}

func (l *Lobby) close(room.Request) error {
	l.Closed = true
	return nil
}

func (l *Lobby) sit(m *Member, team int) error {
	seat := room.Seat{Name: m.Name, Member: m.ID, Team: team}
	own := l.seatsOf(m)
	if len(own) >= room.SeatsPerMember {
		return refuse("one keyboard has room for %d drivers", room.SeatsPerMember)
	}
	if len(own) > 0 && own[0].Name == m.Name {
		seat.Name += secondDriver
	}
	return l.addSeat(seat)
}

func (l *Lobby) addSeat(seat room.Seat) error {
	most := cmp.Or(l.Settings.Game.MaxPlayers, room.MaxSeats)
	if len(l.Seats) >= most {
		return refuse("all %d seats are taken", most)
	}
	if err := checkTeam(seat.Team); err != nil {
		return err
	}
	l.LastSeat++
	seat.ID = l.LastSeat
	l.Seats = append(l.Seats, seat)
	return nil
}

func checkTeam(team int) error {
	if team < 0 || team > room.MaxTeams {
		return refuse("a team must be from 1 to %d, or 0 to fight alone, not %d", room.MaxTeams, team)
	}
	return nil
}

func (l *Lobby) changeSeat(m *Member, r room.Request) error {
	i := slices.IndexFunc(l.Seats, func(s room.Seat) bool { return s.ID == r.Seat })
	switch {
	case i < 0:
		return refuse("that seat is no longer there")
	case l.Seats[i].Member != m.ID && m.ID != l.Host:
		return refuse("only the host can change another's seat")
	case r.Type == "stand":
		l.Seats = slices.Delete(l.Seats, i, i+1)
		return nil
	}
	l.Seats[i].Team = r.Team
	return checkTeam(r.Team)
}

func (l *Lobby) changeSettings(r room.Request) error {
	if r.Settings.Game != nil && *r.Settings.Game != l.Settings.Game {
		return refuse("a room's game cannot change: open another room")
	}
	changed, err := l.Settings.With(r.Settings)
	if err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	// These three are not rules of the battle, so they can change at any time.
	sameRules := l.Settings
	sameRules.Name = changed.Name
	sameRules.Listed = changed.Listed
	sameRules.Approval = changed.Approval
	if changed != sameRules {
		if l.Playing() {
			return refuse("the rules cannot change during a battle")
		}
		l.clearReady()
	}
	l.Settings = changed
	for i := range l.Members {
		m := &l.Members[i]
		if !changed.Approval && m.Admission != room.Admitted {
			l.admit(m)
		}
	}
	return nil
}

func (l *Lobby) clearReady() {
	for i := range l.Members {
		l.Members[i].Ready = false
	}
}
