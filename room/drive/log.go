package drive

import (
	"encoding/binary"

	"github.com/gunheat/gunheat/battle/wire"
)

// Change is a seat's input from a tick on. A battle's changes are all that it stores of its drivers.
type Change struct {
	Seq, Seat int
	Input     Input
}

// Append writes the change. Stored battles depend on this form.
func (c Change) Append(b []byte) []byte {
	b = binary.AppendUvarint(b, uint64(c.Seq))
	b = binary.AppendUvarint(b, uint64(c.Seat))
	return c.Input.append(b)
}

// ReadChanges reads a run of changes to a battle with some seats, and reports whether it was whole.
func ReadChanges(encoded []byte, seats int) (changes []Change, ok bool) {
	in := wire.Cursor{Rest: encoded}
	for len(in.Rest) > 0 {
		seq := in.Varint()
		seat := in.Varint()
		input := readInput(&in)
		if in.Overrun || seq >= 1<<31 || seat >= uint64(seats) {
			return nil, false
		}
		changes = append(changes, Change{int(seq), int(seat), input})
	}
	return changes, true
}
