// Package predict plays a room's battle as one browser knows it: the ticks that the server has
// confirmed, and guesses at those that follow. It runs in the browser, as the module in wasm.
package predict

import (
	"maps"
	"slices"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
)

// Seats is a set of seats, with a bit for each.
type Seats uint32

func (s Seats) has(seat int) bool { return s>>seat&1 != 0 }

// Predictor holds two copies of a battle. It must be given a snapshot before anything but Give.
type Predictor struct {
	// Own are the seats that are steered from here, and Drivers all that people steer.
	Own, Drivers Seats
	// Fog says that only the own tanks are shown ahead of what is confirmed.
	Fog bool
	// Show is given each frame as it is played. A later frame with the same seq replaces it.
	Show func(*frame.Frame)

	confirmed *referee.Referee
	// ahead is confirmed played on through guesses, or nil after a guess has proved wrong.
	ahead   *referee.Referee
	guesses []guess
	// latest are the inputs of the last confirmed tick.
	latest []drive.Input
	given  map[seatTick]drive.Input

	confirmedFrame, guessedFrame frame.Frame
}

type guess struct {
	inputs   []drive.Input
	checksum uint64
}

type seatTick struct{ seat, seq int }

// Give schedules an own seat's input for a tick that has not been guessed at yet.
func (p *Predictor) Give(seat, seq int, input drive.Input) {
	if p.given == nil {
		p.given = map[seatTick]drive.Input{}
	}
	p.given[seatTick{seat, seq}] = input
}

// Restore replaces what is confirmed.
func (p *Predictor) Restore(snapshot []byte) error {
	restored, err := referee.Restore(snapshot)
	if err != nil {
		return err
	}
	p.confirmed = restored
	p.ahead = nil
	p.settle(make([]drive.Input, len(restored.World().Tanks)))
	return nil
}

// Confirm plays a tick from the server. If it returns drive.ErrDesync, the tick has still been played.
func (p *Predictor) Confirm(encoded []byte) error {
	tick, err := drive.DecodeTick(encoded)
	if err != nil {
		return err
	}
	before := p.confirmed.World().TotalTicks
	err = tick.Play(p.confirmed)
	if p.confirmed.World().TotalTicks == before {
		return err
	}
	if p.guessedRight(&tick) {
		p.guesses = p.guesses[1:]
	} else {
		p.ahead = nil
	}
	p.settle(tick.Inputs)
	return err
}

// guessedRight reports whether the later guesses can stand after the tick that has just been confirmed.
// The checksum alone is not enough. A wrong input may leave no trace, as when a hot gun is told to
// fire, and yet later guesses repeat it.
func (p *Predictor) guessedRight(tick *drive.Tick) bool {
	if len(p.guesses) == 0 || len(p.confirmed.Recolored()) > 0 {
		return false
	}
	guessed := p.guesses[0]
	return guessed.checksum == tick.Checksum && slices.Equal(guessed.inputs, tick.Inputs)
}

// settle forgets what the confirmed state has made useless, and shows its frame.
func (p *Predictor) settle(inputs []drive.Input) {
	p.latest = inputs
	maps.DeleteFunc(p.given, func(t seatTick, _ drive.Input) bool { return t.seq < p.confirmed.World().TotalTicks })
	if p.ahead == nil {
		p.guesses = nil
	}
	p.confirmed.Frame(&p.confirmedFrame)
	p.Show(&p.confirmedFrame)
}

// Predict guesses at every tick before end, or to the end of the round. After a wrong guess it
// begins again from what is confirmed.
func (p *Predictor) Predict(end int) {
	if p.ahead == nil {
		p.ahead = p.confirmed.Clone()
	}
	for p.ahead.World().TotalTicks < end && !p.ahead.RoundOver() {
		p.guess()
		p.ahead.Frame(&p.guessedFrame)
		for seat := range p.guessedFrame.Tanks {
			if p.Fog && !p.Own.has(seat) {
				p.guessedFrame.Tanks[seat] = p.confirmedFrame.Tanks[seat]
			}
		}
		p.Show(&p.guessedFrame)
	}
}

// guess plays a tick in which other drivers hold what they held, and bots give no new orders.
func (p *Predictor) guess() {
	world := p.ahead.World()
	inputs := slices.Clone(p.latest)
	orders := make([]engine.Orders, len(world.Tanks))
	if len(p.guesses) > 0 {
		copy(inputs, p.guesses[len(p.guesses)-1].inputs)
	}
	for seat := range orders {
		if input, ok := p.given[seatTick{seat, world.TotalTicks}]; ok {
			inputs[seat] = input
		}
		if p.Drivers.has(seat) {
			orders[seat] = inputs[seat].Orders(&world.Tanks[seat])
		}
	}
	p.ahead.Step(orders)
	p.guesses = append(p.guesses, guess{inputs, world.Checksum()})
}

// Snapshot is the confirmed state, for the server to compare with its own after a desync.
func (p *Predictor) Snapshot() []byte { return p.confirmed.Snapshot() }
