package lobby

// Transfer gives a guest's place in the room to the account that they have signed in to.
// If the account has a place of its own, the guest leaves.
func (l *Lobby) Transfer(guestID, accountID string) {
	m := l.known(func(m Member) bool { return m.UserID == guestID })
	switch {
	case m == nil:
		// The guest is not in this room.
	case l.known(func(m Member) bool { return m.UserID == accountID }) == nil:
		m.UserID = accountID
	case l.User(guestID) != nil:
		l.leave(m)
	}
}
