package room_test

import (
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

// fogBattle has three drivers. Seat 0 looks north at seat 1, and seat 2 stands to the east.
type fogBattle struct {
	*referee.Referee
	senses room.Senses
	inputs []drive.Input
}

func newFogBattle() *fogBattle {
	r := recipe.Default()
	r.Seats = []recipe.Seat{{Name: "ada"}, {Name: "bo"}, {Name: "cy"}}
	r.Starts = []recipe.Start{{X: 100, Y: 100}, {X: 100, Y: 200}, {X: 200, Y: 100}}
	b := &fogBattle{Referee: referee.New(r, make([]engine.Kind, 3)), inputs: make([]drive.Input, 3)}
	b.NextRound()
	return b
}

func (b *fogBattle) playUntil(done func(*engine.World) bool) {
	w := b.World()
	for !done(w) {
		orders := make([]engine.Orders, len(b.inputs))
		for seat, input := range b.inputs {
			orders[seat] = input.Orders(&w.Tanks[seat])
		}
		b.Step(orders)
		b.senses.Note(w)
	}
}

func TestASideThatIsOutLearnsWhoTookTheRoundAndNothingSooner(t *testing.T) {
	b := newFogBattle()
	b.inputs[2] = drive.Input{Keys: drive.Aim | drive.Fire, Power: 30, X: 100, Y: 100}
	b.playUntil(func(w *engine.World) bool { return !w.Tanks[0].Alive() })
	if sensed := b.senses.Report(b.Referee, b.inputs); sensed.Winners != nil {
		t.Errorf("before the round is decided, its winners are %v", sensed.Winners)
	}
	b.inputs[2].Y = 200
	b.playUntil(func(w *engine.World) bool { return w.DecidedAt != 0 })
	sensed := b.senses.Report(b.Referee, b.inputs)
	if !slices.Equal(sensed.Winners, []int{2}) || !slices.Equal(sensed.Dead, []int{0, 1}) {
		t.Errorf("the winners are %v, and the dead %v", sensed.Winners, sensed.Dead)
	}
}

func TestASideRemembersItsSightingsUntilTheRoundEnds(t *testing.T) {
	b := newFogBattle()
	b.playUntil(func(w *engine.World) bool { return w.Tick == 3 })
	b.inputs[0] = drive.Input{Keys: drive.GunLeft}
	b.playUntil(func(w *engine.World) bool { return w.Tick == 20 })
	b.inputs[0] = drive.Input{}
	b.inputs[1] = drive.Input{Keys: drive.Ahead}
	b.playUntil(func(w *engine.World) bool { return w.Tick == 40 })
	seen := b.senses.Memory(b.World()).Sightings
	if len(seen) != 1 || seen[0].Seat != 1 || seen[0].Y != 200 || seen[0].Seq < 2 || seen[0].Seq > 10 {
		t.Errorf("the side remembers %+v", seen)
	}
	b.playUntil((*engine.World).RoundOver)
	b.NextRound()
	if memory := b.senses.Memory(b.World()); memory.Sightings != nil || memory.Dead != nil {
		t.Errorf("in the next round it remembers %+v", memory)
	}
}
