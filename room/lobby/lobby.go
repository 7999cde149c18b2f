// Package lobby is the rules of a room's lobby. It does no I/O: the store loads a Lobby under a
// lock, a gateway changes it, and the store writes it back.
package lobby

import (
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

// Lobby is all of a room but its old lines. It is stored as JSON, so fields can only be added.
type Lobby struct {
	ID       string      `json:"-"`
	Settings room.Setup  `json:"settings"`
	Host     int         `json:"host"`
	Members  []Member    `json:"members"`
	Seats    []room.Seat `json:"seats"`
	Barred   []Bar       `json:"barred,omitempty"`
	Match    *Match      `json:"match,omitempty"`
	Leavers  []Leaver    `json:"leavers,omitempty"`
	// These are the last numbers given out.
	LastMember int `json:"lastMember"`
	LastSeat   int `json:"lastSeat"`
	LastSocket int `json:"lastSocket"`
	LastLine   int `json:"lastLine"`

	// ChangedAt is when the room was last written.
	ChangedAt time.Time `json:"-"`
	// These describe the change under way. Now is its time, and Said the lines that it adds.
	// If it sets Closed, the store deletes the room.
	Now    time.Time `json:"-"`
	Said   []Line    `json:"-"`
	Closed bool      `json:"-"`
}

// Member is a user in the room.
type Member struct {
	room.Member
	UserID string `json:"userId"`
	// Account is the user's own name, while Name is a nickname.
	Account string `json:"account,omitempty"`
	// Socket is the number of their newest socket, which is the only one that counts.
	Socket int `json:"socket"`
	// SeenAt is when they were last heard from, or found to have gone.
	SeenAt time.Time `json:"seenAt"`
}

// Line is a line to be stored.
type Line struct {
	room.Line
	// UserID wrote the line or is named in it. Erasing that user erases the line.
	UserID string
	// Audience lists the members who may read it. If it is empty, all may.
	Audience []int
}

// refuse turns down a request that the state of the room rules out.
func refuse(format string, values ...any) error {
	return refusal.Newf(refusal.Conflict, format, values...)
}

// New returns a room whose host has a seat, and has yet to connect.
func New(settings room.Setup, userID, name string, now time.Time) *Lobby {
	l := &Lobby{Settings: settings, Seats: []room.Seat{}, Now: now}
	host := l.add(userID, name)
	l.Host = host.ID
	l.admit(host)
	return l
}

// User returns the member that a user is, or nil.
func (l *Lobby) User(userID string) *Member {
	return l.find(func(m Member) bool { return m.UserID == userID })
}

func (l *Lobby) member(id int) *Member { return l.find(func(m Member) bool { return m.ID == id }) }

func (l *Lobby) find(wanted func(Member) bool) *Member {
	if i := slices.IndexFunc(l.Members, wanted); i >= 0 {
		return &l.Members[i]
	}
	return nil
}

// known is find, but looks among the leavers too.
func (l *Lobby) known(wanted func(Member) bool) *Member {
	leaver := l.findLeaver(wanted)
	if leaver != nil {
		return &leaver.Member
	}
	return l.find(wanted)
}

// host returns the host, who is a leaver only if everyone has left.
func (l *Lobby) host() *Member { return l.known(func(m Member) bool { return m.ID == l.Host }) }

// seatsOf returns a member's seats in the next battle.
func (l *Lobby) seatsOf(m *Member) []room.Seat {
	return slices.DeleteFunc(slices.Clone(l.Seats), func(s room.Seat) bool { return s.Member != m.ID })
}

func (l *Lobby) say(line Line) {
	l.LastLine++
	line.Seq = l.LastLine
	line.At = l.Now
	l.Said = append(l.Said, line)
}

func (l *Lobby) log(text string) { l.say(Line{Line: room.Line{Kind: room.Log, Text: text}}) }

func (l *Lobby) logAbout(m *Member, what string) {
	l.say(Line{Line: room.Line{Kind: room.Log, Text: m.Name + " " + what}, UserID: m.UserID})
}

// SeenBy returns the room for one of its members, without its battle.
func (l *Lobby) SeenBy(viewer *Member) room.Room {
	seen := room.Room{ID: l.ID, Settings: l.Settings, You: viewer.ID, Host: l.Host, Seats: []room.Seat{}}
	admitted := viewer.Admission == room.Admitted
	for _, m := range l.Members {
		if admitted || m.ID == viewer.ID || m.ID == l.Host {
			seen.Members = append(seen.Members, m.Member)
		}
	}
	if admitted {
		seen.Seats = l.Seats
	}
	return seen
}

// Listing returns what anyone may know, without the URL.
func (l *Lobby) Listing() room.Listing {
	listing := room.Listing{ID: l.ID, Settings: l.Settings, Seats: len(l.Seats), Playing: l.Playing()}
	for _, m := range l.Members {
		if m.Admission == room.Admitted {
			listing.Members++
		}
	}
	host := l.host()
	if host != nil {
		listing.Host = host.Name
	}
	return listing
}
