package lobby

import (
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

const (
	maxBarred = 200
	// maxWaiting keeps strangers who wait for approval from filling the room.
	maxWaiting = room.MaxMembers / 2
)

// Bar keeps a user out.
type Bar struct {
	UserID string `json:"userId"`
	Kicked bool   `json:"kicked,omitempty"`
}

// ErrNoRoom is for someone who asks for a room that does not exist.
var ErrNoRoom = refusal.New(
	refusal.NotFound,
	"there is no such room: it may have closed, or the link was not copied whole",
)

// These refusals close a member's socket.
var (
	ErrLeft     = refusal.New(refusal.Left, "you have left the room")
	ErrClosed   = refusal.New(refusal.RoomClosed, "the room was closed")
	errRefused  = refusal.New(refusal.NotAdmitted, "the host did not let you in")
	errKicked   = refusal.New(refusal.Kicked, "the host removed you from the room")
	errReplaced = refusal.New(refusal.Replaced, "you opened this room in another tab, or on another device")
	errFull     = refusal.New(refusal.RoomFull, "the room is full")
	errDropped  = refusal.New(refusal.Silent, "you were away for too long, and lost your place")
)

// Connect lets a user in or brings them back, and returns the number of their new socket.
func (l *Lobby) Connect(userID, name string) (socket int, err error) {
	if err := l.checkBarred(userID); err != nil {
		return 0, err
	}
	if l.Closed {
		return 0, ErrClosed
	}
	m := l.User(userID)
	if m == nil {
		m, err = l.join(userID, name)
	}
	if err != nil {
		return 0, err
	}
	l.followAccount(m, name)
	l.LastSocket++
	m.Socket = l.LastSocket
	m.Connected = true
	m.SeenAt = l.Now
	return m.Socket, nil
}

// join adds a member: a newcomer, or a driver who left during this battle.
func (l *Lobby) join(userID, name string) (*Member, error) {
	m := l.bringBack(userID)
	if m != nil {
		l.welcome(m, "came back")
		return m, nil
	}
	waiting := len(l.Members) - l.Listing().Members
	if len(l.Members)+len(l.Leavers) >= room.MaxMembers || waiting >= maxWaiting {
		return nil, errFull
	}
	m = l.add(userID, name)
	if l.Settings.Approval {
		l.logAbout(m, "asks to join")
	} else {
		l.admit(m)
	}
	return m, nil
}

// At returns the member behind a socket, or the refusal with which to close that socket.
func (l *Lobby) At(userID string, socket int) (*Member, error) {
	m := l.User(userID)
	switch {
	case m != nil && m.Socket == socket:
		return m, nil
	case m != nil:
		return nil, errReplaced
	case l.checkBarred(userID) != nil:
		return nil, l.checkBarred(userID)
	}
	return nil, errDropped
}

// checkBarred returns the refusal for a user whom the host has kicked or turned away, or nil.
func (l *Lobby) checkBarred(userID string) error {
	i := slices.IndexFunc(l.Barred, func(b Bar) bool { return b.UserID == userID })
	switch {
	case i < 0:
		return nil
	case l.Barred[i].Kicked:
		return errKicked
	}
	return errRefused
}

// Hear notes whether a member is still there, and their ping.
func (l *Lobby) Hear(m *Member, connected bool, ping time.Duration) {
	m.Connected = connected
	m.SeenAt = l.Now
	// It is rounded up, because 0 means that it is not known.
	m.Ping = int((ping + time.Millisecond - 1) / time.Millisecond)
}

func (l *Lobby) add(userID, name string) *Member {
	l.LastMember++
	l.Members = append(
		l.Members,
		Member{
			Member: room.Member{ID: l.LastMember, Name: name, Admission: room.Waiting},
			UserID: userID,
			SeenAt: l.Now,
		},
	)
	return &l.Members[len(l.Members)-1]
}

func (l *Lobby) admit(m *Member) {
	m.Admission = room.Admitted
	l.welcome(m, "joined")
	_ = l.sit(m, 0) // Without a free seat, they watch.
}

// welcome logs a member's coming. If everyone else has left, they become the host.
func (l *Lobby) welcome(m *Member, how string) {
	l.logAbout(m, how)
	if l.member(l.Host) != nil {
		return
	}
	if l.Settings.Name == NameAfter(l.host().Name) {
		l.Settings.Name = NameAfter(m.Name)
	}
	l.promote(m)
}

// decideOnMember carries out the host's request about another member: approve, hold, refuse, kick or host.
func (l *Lobby) decideOnMember(r room.Request) error {
	m := l.member(r.Member)
	needsAdmitted := r.Type == "kick" || r.Type == "host"
	switch {
	case m == nil:
		return refuse("that member is no longer here")
	case m.ID == l.Host:
		return refuse("that member is you")
	case needsAdmitted && m.Admission != room.Admitted:
		return refuse("%s has not been let in", m.Name)
	case !needsAdmitted && m.Admission == room.Admitted:
		return refuse("%s is in the room already", m.Name)
	}
	switch r.Type {
	case "approve":
		l.admit(m)
	case "hold":
		m.Admission = room.Held
	case "host":
		l.promote(m)
	case "kick":
		l.bar(Bar{UserID: m.UserID, Kicked: true})
		l.remove(m, "was removed by the host")
	case "refuse":
		l.bar(Bar{UserID: m.UserID})
		l.remove(m, "was not let in")
	}
	return nil
}

// bar keeps a user out. If the list is full, it forgets the oldest.
func (l *Lobby) bar(b Bar) {
	expired := max(0, len(l.Barred)+1-maxBarred)
	l.Barred = append(l.Barred[expired:], b)
}

func (l *Lobby) promote(m *Member) {
	l.Host = m.ID
	l.logAbout(m, "is now the host")
}

// remove takes a member and their seats out. A room that was named after them is named after its host.
func (l *Lobby) remove(m *Member, how string) {
	l.logAbout(m, how)
	id := m.ID
	namedAfterThem := l.Settings.Name == NameAfter(m.Name)
	l.Seats = slices.DeleteFunc(l.Seats, func(s room.Seat) bool { return s.Member == id })
	l.Members = slices.DeleteFunc(l.Members, func(m Member) bool { return m.ID == id })
	if id == l.Host {
		l.replaceHost()
	}
	if namedAfterThem && !l.Closed {
		l.Settings.Name = NameAfter(l.host().Name)
	}
}

// replaceHost finds the next host, and closes a room that has nobody left to be one.
func (l *Lobby) replaceHost() {
	next := l.find(present)
	if next == nil {
		next = l.find(func(m Member) bool { return m.Admission == room.Admitted })
	}
	switch {
	case next != nil:
		l.promote(next)
	case len(l.Leavers) > 0:
		// The last to leave keeps the role until somebody comes.
		l.Host = l.Leavers[len(l.Leavers)-1].ID
	default:
		l.Closed = true
	}
}

func present(m Member) bool { return m.Connected && m.Admission == room.Admitted }

// Erase removes a user whose account has gone.
func (l *Lobby) Erase(userID string) {
	l.bringBack(userID)
	m := l.User(userID)
	if m == nil {
		return
	}
	if l.Match != nil {
		for i, seat := range l.Match.Seats {
			if seat.Member == m.ID {
				l.Match.Seats[i].Name = "deleted-user"
			}
		}
	}
	l.remove(m, "left")
}
