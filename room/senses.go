package room

import (
	"slices"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
)

// Senses follows a battle as one seat's side does in fog. All that it says of other sides comes
// from the events that a bot in those seats would get.
type Senses struct {
	Seat int
	dead []int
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

// Note remembers the deaths that the side has heard of in this round. Call it after every tick.
func (s *Senses) Note(w *engine.World) {
	if w.Tick == 1 {
		s.dead = nil
	}
	s.events(w, func(_ int, e *engine.Event) {
		if e.Type == engine.RobotDeath && !slices.Contains(s.dead, e.Seat) {
			s.dead = append(s.dead, e.Seat)
		}
	})
}

// Report describes the latest tick, given every seat's input for it.
func (s *Senses) Report(r *referee.Referee, inputs []drive.Input) Sensed {
	w := r.World()
	sensed := Sensed{Snapshot: r.SeenBy(s.Seat).Snapshot(), Inputs: make([]drive.Input, len(inputs)), Dead: s.dead}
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
			// The exact position gives nothing away: a bot could work it out from the scan's bearing and distance.
			at := &w.Tanks[e.Seat]
			sensed.Sightings = append(sensed.Sightings, Sighting{
				e.Seat,
				frame.Round(at.X),
				frame.Round(at.Y),
				degrees(e.Heading),
				frame.Round(e.Velocity),
				frame.Round(e.Energy),
			})
		}
	})
	return sensed
}

func degrees(radians float64) float64 { return frame.Round(engine.Deg(radians)) }
