package drive

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/battle/wire"
)

var errBadTick = errors.New("the tick is damaged")

// Errors of Play.
var (
	ErrOutOfTurn = errors.New("the tick is not the one that comes next")
	ErrDesync    = errors.New("the tick led to another checksum than the server's")
)

// Tick is a tick as the server played it. Its lists have an entry for each seat.
type Tick struct {
	Seq int
	// Inputs are those that counted, sent or filled in. A bot's is zero.
	Inputs []Input
	// Orders hold no team messages, which are their bots' secret.
	Orders []engine.Orders
	// Colors is nil for a seat whose colours stayed the same.
	Colors []*frame.Colors
	// Checksum is the world's after the tick.
	Checksum uint64
}

// EncodeTick describes the tick that a referee has just played.
func EncodeTick(r *referee.Referee, inputs []Input, orders []engine.Orders) []byte {
	w := r.World()
	b := binary.AppendUvarint(nil, uint64(w.TotalTicks-1))
	b = binary.AppendUvarint(b, uint64(len(orders)))
	for seat := range orders {
		var colors *frame.Colors
		if slices.Contains(r.Recolored(), seat) {
			colors = new(r.Colors(seat))
		}
		b = inputs[seat].append(b)
		b = wire.AppendOrders(b, &orders[seat], colors)
	}
	return binary.LittleEndian.AppendUint64(b, w.Checksum())
}

// DecodeTick reads what EncodeTick wrote.
func DecodeTick(encoded []byte) (Tick, error) {
	in := wire.Cursor{Rest: encoded}
	seq := in.Varint()
	seats := in.Varint()
	if seq >= 1<<31 || seats > recipe.MaxSeats {
		return Tick{}, errBadTick
	}
	t := Tick{
		Seq:    int(seq),
		Inputs: make([]Input, seats),
		Orders: make([]engine.Orders, seats),
		Colors: make([]*frame.Colors, seats),
	}
	for seat := range t.Orders {
		t.Inputs[seat] = readInput(&in)
		t.Colors[seat] = wire.ReadOrders(&in, &t.Orders[seat])
	}
	t.Checksum = in.Uint64()
	if in.Overrun || len(in.Rest) > 0 {
		return Tick{}, errBadTick
	}
	return t, nil
}

// Play steps a referee through the tick, and checks that it arrives where the server did.
// It never starts a round: each begins with a snapshot.
func (t *Tick) Play(r *referee.Referee) error {
	w := r.World()
	if t.Seq != w.TotalTicks || r.RoundOver() || len(t.Orders) != len(w.Tanks) {
		return ErrOutOfTurn
	}
	for seat, colors := range t.Colors {
		if colors != nil {
			r.SetColors(seat, *colors)
		}
	}
	r.Step(t.Orders)
	if w.Checksum() != t.Checksum {
		return ErrDesync
	}
	return nil
}
