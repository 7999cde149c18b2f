package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

var errNoRoom = lobby.Dismissal{Code: frame.CloseUnknown, Reason: "there is no such room: it may have closed, or the link was not copied whole"}

// RoomMember is a visitor in a room, through one socket. Its methods return a lobby.Dismissal
// once that socket must end.
type RoomMember struct {
	*Visitor
	RoomID string
	Socket int
}

// Enter joins a room, or comes back to it in place of any earlier socket.
func (v *Visitor) Enter(ctx context.Context, roomID string) (*RoomMember, error) {
	if v.User.ID == "" {
		return nil, lobby.Dismissal{Code: frame.CloseSignedOut, Reason: "sign in, if only as a guest, to join a room"}
	}
	if err := v.api.admit(v.asCaller(ctx), v.api.rates.messages); err != nil {
		problem, _ := v.api.explain(ctx, err)
		if problem.GetStatus() == http.StatusForbidden {
			return nil, lobby.Dismissal{Code: room.CloseRefused, Reason: problem.Error()}
		}
		return nil, lobby.Dismissal{Code: frame.CloseTryLater, Reason: problem.Error()}
	}
	m := &RoomMember{Visitor: v, RoomID: roomID}
	_, err := v.api.Dispatcher.ChangeRoom(ctx, roomID, nil, func(l *lobby.Lobby) (err error) {
		m.Socket, err = l.Connect(v.User.ID, v.User.Name)
		return err
	})
	return m, missingAs(err, errNoRoom)
}

func (m *RoomMember) as(edit func(*lobby.Lobby, *lobby.Member) error) func(*lobby.Lobby) error {
	return func(l *lobby.Lobby) error {
		self, err := l.At(m.User.ID, m.Socket)
		if err != nil {
			return err
		}
		return edit(l, self)
	}
}

// Report tells the room that the socket is still open, or no longer is. Only a goodbye wakes the
// other sockets, which see a ping at their next look.
func (m *RoomMember) Report(ctx context.Context, connected bool, ping time.Duration) error {
	change := m.api.Store.ChangeRoom
	if !connected {
		change = m.api.Dispatcher.ChangeRoom
	}
	_, err := change(ctx, m.RoomID, nil, m.as(func(l *lobby.Lobby, self *lobby.Member) error {
		l.Hear(self, connected, ping)
		return nil
	}))
	return missingAs(err, lobby.ErrClosed)
}

// RoomSight is what a member sees at one moment.
type RoomSight struct {
	Room  room.Room
	Lines []room.Line
	// LastLine is the seq up to which lines have been read.
	LastLine int
	// Driving is the id of the battle under way, if the member has a tank in it.
	Driving string
}

// Look returns the room, and its lines after a seq.
func (m *RoomMember) Look(ctx context.Context, afterLine int) (sight RoomSight, err error) {
	l, self, err := m.find(ctx)
	if err != nil {
		return sight, err
	}
	if sight.Room = l.SeenBy(self); self.Admission != room.Admitted {
		return sight, nil
	}
	if sight.LastLine = l.LastLine; l.LastLine > afterLine {
		sight.Lines, err = m.api.Store.RoomLines(ctx, l.ID, self.ID, afterLine, l.LastLine)
	}
	if err != nil || l.Match == nil {
		return sight, err
	}
	if l.Drives(self) {
		sight.Driving = l.Match.BattleID
	}
	b, err := m.api.Store.Battle(ctx, l.Match.BattleID)
	if err != nil {
		// It may have been deleted with the host who started it.
		return sight, missingAs(err, nil)
	}
	sight.Room.Battle = &room.Battle{
		Number: l.Match.Number, State: b.State, WatchToken: b.WatchToken, Paused: l.Paused(),
		Seats: l.Match.Seats, Result: ViewOf(b, m.User).Result(b), Failure: b.Failure,
	}
	return sight, nil
}

func (m *RoomMember) find(ctx context.Context) (*lobby.Lobby, *lobby.Member, error) {
	l, err := m.api.Store.Room(ctx, m.RoomID)
	if err != nil {
		return nil, nil, missingAs(err, lobby.ErrClosed)
	}
	self, err := l.At(m.User.ID, m.Socket)
	return &l, self, err
}

// Ask carries out a request about the lobby. Any error but a Dismissal is a lobby.Refusal.
func (m *RoomMember) Ask(ctx context.Context, r room.Request) error {
	err := missingAs(m.carryOut(m.asCaller(ctx), r), lobby.ErrClosed)
	_, refused := errors.AsType[lobby.Refusal](err)
	if _, dismissed := errors.AsType[lobby.Dismissal](err); err == nil || refused || dismissed {
		return err
	}
	problem, _ := m.api.explain(ctx, err)
	return lobby.Refusal(problem.Error())
}

func (m *RoomMember) carryOut(ctx context.Context, r room.Request) error {
	switch r.Type {
	case "start":
		return m.start(ctx)
	case "addBot":
		bot, err := m.api.findBot(ctx, r.Bot)
		if err != nil {
			return err
		}
		r.Bot = bot.FullName()
	}
	l, err := m.api.Dispatcher.ChangeRoom(ctx, m.RoomID, nil, m.as(func(l *lobby.Lobby, self *lobby.Member) error { return l.Apply(self, r) }))
	switch {
	case err == nil && r.Type == "stop":
		return m.api.Dispatcher.StopMatch(ctx, &l)
	case err == nil && r.Type == "leave":
		return lobby.ErrLeft
	}
	return err
}

// start plans the battle before it takes the room's lock, since that means looking bots up.
func (m *RoomMember) start(ctx context.Context) error {
	planned, self, err := m.find(ctx)
	if err != nil {
		return err
	}
	match, err := planned.LineUp(self)
	if err != nil {
		return err
	}
	if err := m.api.admitBattles(ctx, 1); err != nil {
		return err
	}
	b := battleOf(planned, match)
	b.OwnerID, b.Recipe.FuelPerTick = m.User.ID, min(b.Recipe.FuelPerTick, m.api.MaxFuelPerTick)
	if err := m.api.seatBots(ctx, &b, map[string]store.Bot{}); err != nil {
		return err
	}
	for i, name := range b.Recipe.CallSigns() {
		match.Seats[i].Name = name
		for _, member := range planned.Members {
			if member.ID == match.Seats[i].Member {
				b.Seats[i].DriverID = member.UserID
			}
		}
	}
	_, err = m.api.Dispatcher.ChangeRoom(ctx, m.RoomID, &b, m.as(func(l *lobby.Lobby, self *lobby.Member) error { return l.Begin(self, match, planned) }))
	return err
}

// battleOf names each bot's seat by the bot's id, as seatBots expects.
func battleOf(l *lobby.Lobby, match *lobby.Match) store.Battle {
	s := l.Settings
	b := store.Battle{Recipe: recipe.Default(), Pace: s.Pace, Room: &job.Room{
		ID: l.ID, Number: match.Number, Lockstep: s.Sync == room.Lockstep, Fog: s.Fog, LogStates: s.LogStates && !s.Fog, Countdown: s.Countdown,
	}}
	b.Recipe.Seed, b.Recipe.Rounds, b.Recipe.Width, b.Recipe.Height = recipe.RandomSeed(), s.Rounds, s.Width, s.Height
	// A recipe numbers its teams without gaps.
	teams := map[int]int{0: 0}
	for _, seat := range match.Seats {
		if _, known := teams[seat.Team]; !known {
			teams[seat.Team] = len(teams)
		}
		b.Recipe.Seats = append(b.Recipe.Seats, recipe.Seat{Name: seat.Name, Team: teams[seat.Team], Driver: seat.Member != 0})
		b.Room.Drivers = append(b.Room.Drivers, seat.Member)
	}
	return b
}
