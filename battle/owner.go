package battle

import "github.com/gunheat/gunheat/battle/pilot"

// Tell gives a seat's bot a message from its owner, with the events of the next tick that it sees.
// To play the battle again, repeat the call between the same two Steps. A seat with no bot ignores it.
func (b *Battle) Tell(seat int, m pilot.Message) {
	if p := b.pilots[seat]; p != nil {
		p.Tell(m)
	}
}

// ToOwner returns, in order, all that a seat's bot has sent its owner so far.
func (b *Battle) ToOwner(seat int) []pilot.Message {
	if p := b.pilots[seat]; p != nil {
		return p.ToOwner()
	}
	return nil
}
