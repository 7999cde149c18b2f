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
	return c.Input.append(binary.AppendUvarint(binary.AppendUvarint(b, uint64(c.Seq)), uint64(c.Seat)))
}

// ReadChanges reads a run of changes to a battle with some seats, and reports whether it was whole.
func ReadChanges(encoded []byte, seats int) (changes []Change, ok bool) {
	for in := (wire.Cursor{Rest: encoded}); len(in.Rest) > 0; {
		seq, seat, input := in.Varint(), in.Varint(), readInput(&in)
		if in.Overrun || seq >= 1<<31 || seat >= uint64(seats) {
			return nil, false
		}
		changes = append(changes, Change{int(seq), int(seat), input})
	}
	return changes, true
}
