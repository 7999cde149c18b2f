package lobby

import (
	"cmp"
	"slices"

	"github.com/gunheat/gunheat/room"
)

// Leaver is a driver who has left during their battle. Until it ends they can come back as they were,
// and the room stays open for them.
type Leaver struct {
	Member
	// Seats are those that they had in the next battle's line-up.
	Seats []room.Seat `json:"seats"`
}

func (l *Lobby) leave(m *Member) {
	if l.Drives(m) {
		l.Leavers = append(l.Leavers, Leaver{Member: *m, Seats: l.seatsOf(m)})
	}
	l.remove(m, "left")
}

func (l *Lobby) findLeaver(wanted func(Member) bool) *Leaver {
	i := slices.IndexFunc(l.Leavers, func(leaver Leaver) bool { return wanted(leaver.Member) })
	if i < 0 {
		return nil
	}
	return &l.Leavers[i]
}

// bringBack makes a leaver a member again, and returns them. It returns nil for any other user.
func (l *Lobby) bringBack(userID string) *Member {
	found := l.findLeaver(func(m Member) bool { return m.UserID == userID })
	if found == nil {
		return nil
	}
	leaver := *found
	l.Leavers = slices.DeleteFunc(l.Leavers, func(other Leaver) bool { return other.UserID == userID })
	l.Members = append(l.Members, leaver.Member)
	free := room.MaxSeats - len(l.Seats)
	l.Seats = append(l.Seats, leaver.Seats[:min(free, len(leaver.Seats))]...)
	slices.SortFunc(l.Seats, func(a, b room.Seat) int { return cmp.Compare(a.ID, b.ID) })
	return l.User(userID)
}

// forgetLeavers follows the end of a battle. It closes a room that was open only for them.
func (l *Lobby) forgetLeavers() {
	l.Leavers = nil
	l.Closed = l.member(l.Host) == nil
}

// UserIDs lists the members, and the leavers who may come back.
func (l *Lobby) UserIDs() (ids []string) {
	for _, m := range l.Members {
		ids = append(ids, m.UserID)
	}
	for _, leaver := range l.Leavers {
		ids = append(ids, leaver.UserID)
	}
	return ids
}
