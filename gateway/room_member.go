package gateway

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

var errOtherOrigin = refusal.New(refusal.NotAdmitted, "this server does not allow games on this page's origin")

// roomMember is a visitor in a room, through one socket. It reads and changes the room's lobby in the database.
// Once the socket must close, its methods return a refusal whose kind ends the stay.
type roomMember struct {
	gate    *access.Gate
	visitor *access.Visitor
	roomID  string
	// socket is the number that the lobby gave this socket. Only a member's newest socket counts.
	socket int
}

// enterRoom joins a room, or comes back to it in place of any earlier socket.
func enterRoom(ctx context.Context, gate *access.Gate, visitor *access.Visitor, roomID string) (*roomMember, error) {
	if visitor.ID == "" {
		return nil, refusal.New(refusal.SignedOut, "sign in, if only as a guest, to join a room")
	}
	if err := gate.Admit(ctx, visitor.Caller, gate.Rates.Messages); err != nil {
		refused := gate.Explain(ctx, err)
		if refused.Kind == refusal.Forbidden {
			return nil, refusal.New(refusal.NotAdmitted, refused.Reason)
		}
		return nil, refusal.TryLater(refused.Reason)
	}
	m := &roomMember{gate: gate, visitor: visitor, roomID: roomID}
	_, err := gate.Dispatcher.ChangeRoom(ctx, roomID, nil, func(l *lobby.Lobby) (err error) {
		if l.Settings.ForGame() && visitor.OtherOrigin && !visitor.MayHostGames {
			return errOtherOrigin
		}
		m.socket, err = l.Connect(visitor.ID, visitor.Name)
		return err
	})
	return m, store.MissingAs(err, lobby.ErrNoRoom)
}

// asMember returns a change to the lobby that is made only if this socket is still the member's.
func (m *roomMember) asMember(edit func(*lobby.Lobby, *lobby.Member) error) func(*lobby.Lobby) error {
	return func(l *lobby.Lobby) error {
		self, err := l.At(m.visitor.ID, m.socket)
		if err != nil {
			return err
		}
		return edit(l, self)
	}
}

// reportConnected tells the room that the socket is still open. It does not wake the other
// sockets, which see the new ping at their next look.
func (m *roomMember) reportConnected(ctx context.Context, ping time.Duration) error {
	err := m.gate.Store.ChangeRoomQuietly(ctx, m.roomID, m.notePresence(true, ping))
	return store.MissingAs(err, lobby.ErrClosed)
}

// reportGone tells the room, and at once its other sockets, that the socket has closed.
func (m *roomMember) reportGone(ctx context.Context) error {
	_, err := m.gate.Dispatcher.ChangeRoom(ctx, m.roomID, nil, m.notePresence(false, 0))
	return err
}

func (m *roomMember) notePresence(connected bool, ping time.Duration) func(*lobby.Lobby) error {
	return m.asMember(func(l *lobby.Lobby, self *lobby.Member) error {
		l.Hear(self, connected, ping)
		return nil
	})
}

// roomView is what a member sees at one moment.
type roomView struct {
	room  room.Room
	lines []room.Line
	// lastLine is the seq up to which lines have been read.
	lastLine int
	// driving is the id of the battle under way, if the member has a tank in it or it is another game's.
	driving string
}

// look returns the room, and its lines after a seq.
func (m *roomMember) look(ctx context.Context, afterLine int) (roomView, error) {
	l, self, err := m.find(ctx)
	if err != nil {
		return roomView{}, err
	}
	view := roomView{room: l.SeenBy(self)}
	if self.Admission != room.Admitted {
		return view, nil
	}
	view.lastLine = l.LastLine
	if l.LastLine > afterLine {
		view.lines, err = m.gate.Store.RoomLines(ctx, l.ID, self.ID, afterLine, l.LastLine)
	}
	if err != nil || l.Match == nil {
		return view, err
	}
	// The steps of another game go to those who watch it, too.
	if l.Drives(self) || l.Playing() && l.Settings.ForGame() {
		view.driving = l.Match.BattleID
	}
	b, err := m.gate.Store.Battle(ctx, l.Match.BattleID)
	if err != nil {
		// The battle may have been deleted with the host who started it.
		return view, store.MissingAs(err, nil)
	}
	view.room.Battle = &room.Battle{
		Number: l.Match.Number, State: b.State, WatchToken: b.WatchToken, Paused: l.Paused(),
		Seats: l.Match.Seats, Result: access.ViewOf(b, m.visitor.User).Result(b), Failure: b.Failure,
	}
	if b.Room.ForGame() {
		view.room.Battle.Seed = uint32(b.Recipe.Seed)
	}
	return view, nil
}

func (m *roomMember) find(ctx context.Context) (*lobby.Lobby, *lobby.Member, error) {
	l, err := m.gate.Store.Room(ctx, m.roomID)
	if err != nil {
		return nil, nil, store.MissingAs(err, lobby.ErrClosed)
	}
	self, err := l.At(m.visitor.ID, m.socket)
	return &l, self, err
}

// carryOut does what a request about the lobby asks.
func (m *roomMember) carryOut(ctx context.Context, r room.Request) error {
	switch r.Type {
	case "start":
		return m.start(ctx)
	case "addBot":
		bot, err := m.gate.FindBot(ctx, m.visitor.Caller, r.Bot)
		if err != nil {
			return err
		}
		version, _ := m.gate.FightingVersion(bot, m.visitor.ID) // The start explains any problem.
		r.Bot = bot.FullName()
		r.TeamSize = version.TeamSize
	}
	apply := func(l *lobby.Lobby, self *lobby.Member) error { return l.Apply(self, r) }
	l, err := m.gate.Dispatcher.ChangeRoom(ctx, m.roomID, nil, m.asMember(apply))
	switch {
	case err != nil:
		return err
	case r.Type == "stop":
		return m.gate.Dispatcher.StopMatch(ctx, &l)
	case r.Type == "leave":
		return lobby.ErrLeft
	}
	return nil
}

// start plans the battle before it takes the room's lock, because planning looks bots up in the database.
func (m *roomMember) start(ctx context.Context) error {
	planned, self, err := m.find(ctx)
	if err != nil {
		return err
	}
	match, err := planned.LineUp(self)
	if err != nil {
		return err
	}
	if err := m.gate.AdmitBattles(ctx, m.visitor.Caller, 1); err != nil {
		return err
	}
	b := battleOf(planned, match)
	b.OwnerID = m.visitor.ID
	b.Recipe.FuelPerTick = min(b.Recipe.FuelPerTick, m.gate.MaxFuelPerTick)
	if planned.Settings.ForGame() {
		seatPlayers(&b, planned.Settings.Game)
	} else if err := m.gate.SeatBots(ctx, m.visitor.Caller, &b, map[string]store.Bot{}); err != nil {
		return err
	}
	if err := match.SeatTeams(b.Recipe.Seats); err != nil {
		return err
	}
	for i, name := range b.Recipe.CallSigns() {
		b.Room.Drivers = append(b.Room.Drivers, match.Seats[i].Member)
		b.Recipe.Seats[i].RoomTeam = match.Seats[i].Team
		match.Seats[i].Name = name
		for _, member := range planned.Members {
			if member.ID == match.Seats[i].Member {
				b.Seats[i].DriverID = member.UserID
			}
		}
	}
	begin := func(l *lobby.Lobby, self *lobby.Member) error { return l.Begin(self, match, planned) }
	_, err = m.gate.Dispatcher.ChangeRoom(ctx, m.roomID, &b, m.asMember(begin))
	return err
}

// battleOf returns a match's battle. It names each bot's seat by the bot's id, as SeatBots expects.
func battleOf(l *lobby.Lobby, match *lobby.Match) store.Battle {
	s := l.Settings
	chosen := recipe.Overrides{Rounds: &s.Rounds, Width: &s.Width, Height: &s.Height}
	b := store.Battle{Recipe: recipe.ServerDefault().With(chosen), Pace: s.Pace, Room: &room.Rules{
		ID:        l.ID,
		Number:    match.Number,
		Lockstep:  s.Sync == room.Lockstep,
		Fog:       s.Fog,
		LogStates: s.LogStates && !s.Fog,
		Countdown: s.Countdown,
	}}
	// A recipe numbers its teams without gaps.
	teams := map[int]int{0: 0}
	for _, seat := range match.Seats {
		if _, known := teams[seat.Team]; !known {
			teams[seat.Team] = len(teams)
		}
		b.Recipe.Seats = append(
			b.Recipe.Seats,
			recipe.Seat{Name: seat.Name, Team: teams[seat.Team], Driver: seat.Member != 0},
		)
	}
	return b
}
