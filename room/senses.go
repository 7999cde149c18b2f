package room

import (
	"slices"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
)

// Senses follows a battle as one seat's side does in fog. All that it says of other sides comes
// from the events that a bot in those seats would get, until the round is decided.
type Senses struct {
	Seat int
	dead []int
	// sightings has the latest of each enemy, by seat.
	sightings map[int]PastSighting
}

func (s *Senses) ours(w *engine.World, seat int) bool { return w.Tanks[s.Seat].Allied(&w.Tanks[seat]) }

// events visits the side's events of the latest tick, each with the seat that got it.
func (s *Senses) events(w *engine.World, visit func(seat int, e *engine.Event)) {
	for seat := range w.Tanks {
		if !s.ours(w, seat) {
			continue
		}
		events := w.Events(seat)
		for i := range events {
			visit(seat, &events[i])
		}
	}
}

// Note remembers what the side has sensed in this round. Call it after every tick.
func (s *Senses) Note(w *engine.World) {
	if w.Tick == 1 {
		s.dead = nil
		s.sightings = map[int]PastSighting{}
	}
	s.events(w, func(_ int, e *engine.Event) {
		past, seen := s.sightings[e.Seat]
		switch {
		case e.Type == engine.RobotDeath && !slices.Contains(s.dead, e.Seat):
			s.dead = append(s.dead, e.Seat)
		case e.Type == engine.ScannedRobot && !s.ours(w, e.Seat):
			s.sightings[e.Seat] = PastSighting{sightingOf(w, e), w.TotalTicks - 1}
		case seen && (e.Type == engine.HitRobot || e.Type == engine.BulletHit):
			past.Energy = frame.Round(e.Energy)
			s.sightings[e.Seat] = past
		}
	})
	// A side that is out hears of no more deaths, but a decided round has nothing left to hide.
	if w.DecidedAt != 0 {
		s.dead = seatsWhere(w, func(t *engine.Tank) bool { return !t.Alive() })
	}
}

func seatsWhere(w *engine.World, holds func(*engine.Tank) bool) (seats []int) {
	for seat := range w.Tanks {
		if holds(&w.Tanks[seat]) {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Memory returns all that the side still knows of this round's enemies.
func (s *Senses) Memory(w *engine.World) Memory {
	if w.Tick == 0 {
		return Memory{}
	}
	memory := Memory{Dead: s.dead}
	for seat := range w.Tanks {
		past, seen := s.sightings[seat]
		if seen && !slices.Contains(s.dead, seat) {
			memory.Sightings = append(memory.Sightings, past)
		}
	}
	return memory
}

// Report describes the latest tick, given every seat's input for it.
func (s *Senses) Report(r *referee.Referee, inputs []drive.Input) Sensed {
	w := r.World()
	sensed := Sensed{Snapshot: r.SeenBy(s.Seat).Snapshot(), Inputs: make([]drive.Input, len(inputs)), Dead: s.dead}
	sensed.Winners = seatsWhere(w, func(t *engine.Tank) bool { return t.Winner })
	for seat, input := range inputs {
		if s.ours(w, seat) {
			sensed.Inputs[seat] = input
		}
	}
	sighted := func(seat int) bool {
		return slices.ContainsFunc(sensed.Sightings, func(earlier Sighting) bool { return earlier.Seat == seat })
	}
	s.events(w, func(seat int, e *engine.Event) {
		switch {
		case e.Type == engine.HitByBullet, e.Type == engine.HitRobot, e.Type == engine.BulletHit:
			sensed.Events = append(
				sensed.Events,
				Felt{e.Type.String(), seat, e.Seat, degrees(e.Bearing), frame.Round(e.Energy)},
			)
		case e.Type == engine.ScannedRobot && !s.ours(w, e.Seat) && !sighted(e.Seat):
			sensed.Sightings = append(sensed.Sightings, sightingOf(w, e))
		}
	})
	return sensed
}

func sightingOf(w *engine.World, scan *engine.Event) Sighting {
	// The exact position gives nothing away: a bot could work it out from the scan's bearing and distance.
	at := &w.Tanks[scan.Seat]
	return Sighting{
		Seat:     scan.Seat,
		X:        frame.Round(at.X),
		Y:        frame.Round(at.Y),
		Heading:  degrees(scan.Heading),
		Velocity: frame.Round(scan.Velocity),
		Energy:   frame.Round(scan.Energy),
	}
}

func degrees(radians float64) float64 { return frame.Round(engine.Deg(radians)) }
