package lobby

import (
	"fmt"
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

const (
	// silenceTime is how long a member counts as connected after their gateway last said so.
	silenceTime = 12 * time.Second
	// hostGrace outlasts a reload, and memberGrace a change of network.
	hostGrace   = 20 * time.Second
	memberGrace = 2 * time.Minute
	maxBarred   = 200
	// maxWaiting keeps strangers at the door from filling the room.
	maxWaiting = room.MaxMembers / 2
)

// Bar keeps a user out.
type Bar struct {
	UserID string `json:"userId"`
	Kicked bool   `json:"kicked,omitempty"`
}

// ErrNoRoom is for someone who asks for a room that does not exist.
var ErrNoRoom = refusal.New(refusal.NotFound, "there is no such room: it may have closed, or the link was not copied whole")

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
	if err := l.barrier(userID); err != nil {
		return 0, err
	}
	m := l.User(userID)
	if m == nil {
		if waiting := len(l.Members) - l.Listing().Members; len(l.Members) >= room.MaxMembers || waiting >= maxWaiting {
			return 0, errFull
		}
		if m = l.add(userID, name); l.Playing() && l.Match.Leavers[userID] != 0 {
			m.ID = l.Match.Leavers[userID]
			l.admit(m)
		} else if l.Settings.Approval {
			l.logAbout(m, "asks to join")
		} else {
			l.admit(m)
		}
	}
	l.followAccount(m, name)
	l.LastSocket++
	m.Socket, m.Connected, m.SeenAt = l.LastSocket, true, l.Now
	return m.Socket, nil
}

// At returns the member behind a socket, or the refusal with which to close that socket.
func (l *Lobby) At(userID string, socket int) (*Member, error) {
	switch m := l.User(userID); {
	case m != nil && m.Socket == socket:
		return m, nil
	case m != nil:
		return nil, errReplaced
	case l.barrier(userID) != nil:
		return nil, l.barrier(userID)
	}
	return nil, errDropped
}

func (l *Lobby) barrier(userID string) error {
	switch i := slices.IndexFunc(l.Barred, func(b Bar) bool { return b.UserID == userID }); {
	case i < 0:
		return nil
	case l.Barred[i].Kicked:
		return errKicked
	}
	return errRefused
}

// Hear notes whether a member is still there, and their ping.
func (l *Lobby) Hear(m *Member, connected bool, ping time.Duration) {
	m.Connected, m.SeenAt, m.Ping = connected, l.Now, int((ping+time.Millisecond-1)/time.Millisecond)
}

func (l *Lobby) add(userID, name string) *Member {
	l.LastMember++
	l.Members = append(l.Members, Member{Member: room.Member{ID: l.LastMember, Name: name, Admission: room.Waiting}, UserID: userID, SeenAt: l.Now})
	return &l.Members[len(l.Members)-1]
}

func (l *Lobby) admit(m *Member) {
	m.Admission = room.Admitted
	l.logAbout(m, "joined")
	_ = l.sit(m, 0) // Without a free seat, they watch.
}

// answerDoor carries out the host's word on another member.
func (l *Lobby) answerDoor(word string, m *Member) error {
	switch aboutInsider := word == "kick" || word == "host"; {
	case m == nil:
		return refuse("that member is no longer here")
	case m.ID == l.Host:
		return refuse("that member is you")
	case aboutInsider && m.Admission != room.Admitted:
		return refuse("%s has not been let in", m.Name)
	case !aboutInsider && m.Admission == room.Admitted:
		return refuse("%s is in the room already", m.Name)
	}
	switch word {
	case "approve":
		l.admit(m)
	case "hold":
		m.Admission = room.Held
	case "host":
		l.promote(m)
	default:
		l.Barred = append(l.Barred[max(0, len(l.Barred)+1-maxBarred):], Bar{m.UserID, word == "kick"})
		l.remove(m, map[string]string{"kick": "was removed by the host", "refuse": "was not let in"}[word])
	}
	return nil
}

func (l *Lobby) promote(m *Member) {
	l.Host = m.ID
	l.logAbout(m, "is now the host")
}

func (l *Lobby) leave(m *Member) {
	if l.Drives(m) {
		if l.Match.Leavers == nil {
			l.Match.Leavers = map[string]int{}
		}
		l.Match.Leavers[m.UserID] = m.ID
	}
	l.remove(m, "left")
}

// remove takes the member's seats along, and their name if the room bears it.
func (l *Lobby) remove(m *Member, how string) {
	l.logAbout(m, how)
	id, namesake := m.ID, l.Settings.Name == NameAfter(m.Name)
	l.Seats = slices.DeleteFunc(l.Seats, func(s room.Seat) bool { return s.Member == id })
	l.Members = slices.DeleteFunc(l.Members, func(m Member) bool { return m.ID == id })
	if id == l.Host {
		l.passOn()
	}
	if namesake && !l.Closed {
		l.Settings.Name = NameAfter(l.member(l.Host).Name)
	}
}

// passOn finds the next host, and closes a room that has nobody left to be one.
func (l *Lobby) passOn() {
	heir := l.find(present)
	if heir == nil {
		heir = l.find(func(m Member) bool { return m.Admission == room.Admitted })
	}
	if l.Closed = heir == nil; !l.Closed {
		l.promote(heir)
	}
}

func present(m Member) bool { return m.Connected && m.Admission == room.Admitted }

// Erase removes a user whose account has gone.
func (l *Lobby) Erase(userID string) {
	m := l.User(userID)
	if m == nil {
		return
	}
	for i := 0; l.Match != nil && i < len(l.Match.Seats); i++ {
		if seat := &l.Match.Seats[i]; seat.Member == m.ID {
			seat.Name = "deleted-user"
		}
	}
	l.remove(m, "left")
}

// Tidy does what the passing of time calls for.
func (l *Lobby) Tidy() {
	for i := range l.Members {
		// Their grace starts now, because it may be the database that was away.
		if m := &l.Members[i]; m.Connected && l.Now.Sub(m.SeenAt) > silenceTime {
			m.Connected, m.SeenAt = false, l.Now
		}
	}
	goneFor := func(m Member, grace time.Duration) bool { return !m.Connected && l.Now.Sub(m.SeenAt) > grace }
	if heir := l.find(present); heir != nil && goneFor(*l.member(l.Host), hostGrace) {
		l.promote(heir)
	}
	for _, m := range slices.Clone(l.Members) {
		if goneFor(m, memberGrace) && m.ID != l.Host && !l.Drives(&m) {
			l.remove(&m, "has been away too long, and lost their place")
		}
	}
	if l.Playing() && !l.Match.PausedUntil.IsZero() && !l.Paused() {
		l.Match.PausedUntil = time.Time{}
		l.log(fmt.Sprintf("The pause has lasted %.0f minutes, so the battle goes on", maxPause.Minutes()))
	}
}
