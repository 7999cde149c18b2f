package lobby

// Transfer gives a guest's place in the room to the account that they have signed in to.
// If the account has a place of its own, the guest leaves.
func (l *Lobby) Transfer(guestID, accountID string) {
	m := l.User(guestID)
	switch {
	case m == nil:
		// The guest is not in this room.
	case l.User(accountID) != nil:
		l.leave(m)
	default:
		m.UserID = accountID
	}
}
