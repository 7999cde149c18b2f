// Package steps is the log of a game that the server knows nothing about: what happened in each step.
// Pages get it in the form in which it is stored. A step in which nothing happened takes no room.
package steps

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"

	"github.com/gunheat/gunheat/battle/wire"
)

// Kind says what an Event is.
type Kind byte

// The kinds of Event. Stored games depend on their numbers.
const (
	// Action is one that might have been lost, and NumberedAction one that had to arrive.
	Action Kind = iota
	NumberedAction
	// Away and Back say that a seat's player has gone, and has returned.
	Away
	Back
	// Desync says that two seats' checksums differ, and Agreed that they are equal again.
	Desync
	Agreed
)

// Event is something that happened in a step.
type Event struct {
	Step int
	Kind Kind
	Seat int
	// Detail is the sender of a NumberedAction, and the other seat of a Desync or an Agreed.
	Detail int
	Data   []byte
}

// Append writes the event as four varints, and then its data after its length.
func (e Event) Append(b []byte) []byte {
	for _, number := range []int{e.Step, int(e.Kind), e.Seat, e.Detail} {
		b = binary.AppendUvarint(b, uint64(number))
	}
	return wire.AppendBytes(b, e.Data)
}

// ErrDamaged is for a log that Read cannot read.
var ErrDamaged = errors.New("the game's stored actions are damaged")

// Log is a game's events, in the order of their steps.
type Log struct {
	encoded []byte
	// starts has the place in encoded of each step that has events.
	starts []start
}

type start struct{ step, offset int }

// Read returns the log of a game with some seats, and calls visit with each event and its size.
func Read(encoded []byte, seats int, visit func(e Event, size int)) (*Log, error) {
	l := &Log{}
	in := wire.Cursor{Rest: encoded}
	var previous uint64
	for len(in.Rest) > 0 {
		step := in.Varint()
		kind := in.Varint()
		seat := in.Varint()
		detail := in.Varint()
		data := in.Bytes()
		inRange := max(step, detail) < 1<<31 && kind <= uint64(Agreed) && seat < uint64(seats)
		if in.Overrun || !inRange || step < previous {
			return nil, ErrDamaged
		}
		previous = step
		e := Event{Step: int(step), Kind: Kind(kind), Seat: int(seat), Detail: int(detail), Data: data}
		visit(e, len(l.Add(e)))
	}
	return l, nil
}

// Add appends an event, and returns it as it is stored.
func (l *Log) Add(e Event) []byte {
	offset := len(l.encoded)
	if len(l.starts) == 0 || l.starts[len(l.starts)-1].step < e.Step {
		l.starts = append(l.starts, start{e.Step, offset})
	}
	l.encoded = e.Append(l.encoded)
	return l.encoded[offset:]
}

// Between returns the events of the steps from one up to another.
func (l *Log) Between(from, to int) []byte {
	return l.encoded[l.offsetOf(from):l.offsetOf(to)]
}

// PageEnd returns the step before which a page that begins at from ends, which is head at the most.
// A page has whole steps, and ends with the step that brings it to a size.
func (l *Log) PageEnd(from, head, size int) int {
	byOffset := func(s start, offset int) int { return cmp.Compare(s.offset, offset) }
	i, _ := slices.BinarySearchFunc(l.starts, l.offsetOf(from)+size, byOffset)
	if i == len(l.starts) {
		return head
	}
	return min(l.starts[i].step, head)
}

func (l *Log) offsetOf(step int) int {
	byStep := func(s start, step int) int { return cmp.Compare(s.step, step) }
	i, _ := slices.BinarySearchFunc(l.starts, step, byStep)
	if i == len(l.starts) {
		return len(l.encoded)
	}
	return l.starts[i].offset
}
