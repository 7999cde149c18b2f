package lobby

import (
	"cmp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

const (
	maxNicknameLength = 24
	// nicknameMark cannot begin the name of an account or a bot, so nobody can pose as one.
	nicknameMark = "~"
	// secondDriver follows a member's name on the seat of whoever shares their keyboard.
	secondDriver = " +1"
)

// NameAfter is the name of a room whose host has not chosen one.
func NameAfter(host string) string { return host + "'s room" }

// nickname gives a member a name for this room alone.
func (l *Lobby) nickname(m *Member, text string) error {
	text, err := room.CleanText("a name", strings.TrimLeft(text, nicknameMark+" "), maxNicknameLength)
	if err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	name := nicknameMark + text
	look := lookOf(name)
	if look == nicknameMark {
		return refuse("a name needs a character that can be seen")
	}
	if l.known(func(other Member) bool { return other.ID != m.ID && lookOf(other.Name) == look }) != nil {
		return refuse("someone here is called %s already", name)
	}
	m.Account = cmp.Or(m.Account, m.Name)
	l.rename(m, name)
	return nil
}

// lookOf is equal for names that people would take for the same member's.
func lookOf(name string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) ||
			unicode.In(r, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector) {
			return -1
		}
		return r
	}, name)
	return strings.TrimSuffix(cases.Fold().String(norm.NFKC.String(visible)), strings.TrimSpace(secondDriver))
}

// followAccount renames a member who has signed up or been renamed since their last socket.
func (l *Lobby) followAccount(m *Member, name string) {
	if name != cmp.Or(m.Account, m.Name) {
		m.Account = ""
		l.rename(m, name)
	}
}

// rename renames a member, their seats, and a room that is named after them.
// A battle under way keeps the names that it began with.
func (l *Lobby) rename(m *Member, name string) {
	if name == m.Name {
		return
	}
	// Someone who waits for approval must not be able to flood the log.
	if m.Admission == room.Admitted {
		l.logAbout(m, "is now "+name)
	}
	for i := range l.Seats {
		seat := &l.Seats[i]
		if seat.Member == m.ID {
			seat.Name = name + strings.TrimPrefix(seat.Name, m.Name)
		}
	}
	if m.ID == l.Host && l.Settings.Name == NameAfter(m.Name) {
		l.Settings.Name = NameAfter(name)
	}
	m.Name = name
}
