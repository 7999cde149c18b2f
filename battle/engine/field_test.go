package engine

import (
	"slices"
	"testing"
)

const (
	north = 0
	east  = pi / 2
	south = pi
	west  = 3 * pi / 2
)

// field is a world with a helm for each tank, played in seat order.
type field struct {
	*World
	helms  []Helm
	orders []Orders
	// heard gathers each seat's events over all ticks.
	heard [][]Event
}

// newField starts advanced tanks on Robocode's default field, after any changes to that setup.
func newField(starts []Start, changes ...func(*Setup)) *field {
	n := len(starts)
	setup := Setup{Width: 800, Height: 600, Rounds: 1, GunCoolingRate: 0.1, InactivityTicks: 450}
	setup.Seats = slices.Repeat([]Seat{{Kind: Kind{Advanced: true}}}, n)
	for _, change := range changes {
		change(&setup)
	}
	f := &field{New(setup), make([]Helm, n), make([]Orders, n), make([][]Event, n)}
	f.start(starts)
	return f
}

func inTeams(teams ...int) func(*Setup) {
	return func(s *Setup) {
		for seat, team := range teams {
			s.Seats[seat].Team = team
		}
	}
}

// facingOff is two tanks, with the first one's gun on the second.
var facingOff = []Start{{100, 300, east}, {300, 300, north}}

// start begins a round with cold guns, which spares most tests a wait.
func (f *field) start(starts []Start) {
	f.StartRound(starts)
	for seat := range f.helms {
		f.Tanks[seat].GunHeat = 0
		f.helms[seat].Reset()
	}
}

func (f *field) helm(seat int) *Helm {
	f.helms[seat].Observe(&f.Tanks[seat])
	return &f.helms[seat]
}

func (f *field) play(ticks int) {
	for range ticks {
		for seat := range f.helms {
			f.helms[seat].HandIn(&f.orders[seat])
		}
		f.step(f.orders...)
	}
}

// step plays one tick with the first seats' orders given directly.
func (f *field) step(orders ...Orders) {
	all, order := make([]Orders, len(f.Tanks)), make([]int, len(f.Tanks))
	copy(all, orders)
	for seat := range order {
		order[seat] = seat
	}
	f.Step(all, order)
	for seat := range f.heard {
		f.heard[seat] = append(f.heard[seat], f.Events(seat)...)
	}
}

func (f *field) eventsOf(seat int, kind EventType) []Event {
	return slices.DeleteFunc(slices.Clone(f.heard[seat]), func(e Event) bool { return e.Type != kind })
}

func (f *field) count(seat int, kind EventType) int { return len(f.eventsOf(seat, kind)) }

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
