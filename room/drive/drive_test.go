package drive_test

import (
	"bytes"
	"encoding/hex"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
)

// field has a driver at 400, 100 who faces up, and a tank that is out of the way.
func field() *referee.Referee {
	r := recipe.Default()
	r.Seats, r.Starts = make([]recipe.Seat, 2), []recipe.Start{{X: 400, Y: 100}, {X: 50, Y: 550}}
	ref := referee.New(r, []engine.Kind{{Advanced: true}, {}})
	ref.NextRound()
	return ref
}

func hold(r *referee.Referee, input drive.Input, ticks int) *engine.Tank {
	tank := &r.World().Tanks[0]
	for range ticks {
		r.Step([]engine.Orders{input.Orders(tank), {}})
	}
	return tank
}

func TestKeysSteerTheTank(t *testing.T) {
	// Each case is held for 8 ticks, and gives the velocity and the three headings in degrees.
	for name, c := range map[string]struct {
		input drive.Input
		want  [4]float64
	}{
		"ahead reaches full speed":          {drive.Input{Keys: drive.Ahead}, [4]float64{8, 0, 0, 0}},
		"opposite keys cancel out":          {drive.Input{Keys: drive.Ahead | drive.Back | drive.Left | drive.Right}, [4]float64{}},
		"the body carries gun and radar":    {drive.Input{Keys: drive.Right}, [4]float64{0, 80, 80, 80}},
		"the gun carries the radar":         {drive.Input{Keys: drive.GunLeft}, [4]float64{0, 0, 320, 320}},
		"fine turns are a degree a tick":    {drive.Input{Keys: drive.Right | drive.GunRight | drive.Fine}, [4]float64{0, 8, 16, 16}},
		"the mouse holds the gun on a spot": {drive.Input{Keys: drive.Right | drive.Aim, X: 500, Y: 200}, [4]float64{0, 80, 45, 45}},
	} {
		tank := hold(field(), c.input, 8)
		got := [4]float64{
			tank.Velocity,
			engine.Deg(tank.Heading),
			engine.Deg(tank.GunHeading),
			engine.Deg(tank.RadarHeading),
		}
		if !slices.EqualFunc(got[:], c.want[:], func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestReleasedKeysStopTheTankAndBringTheRadarBack(t *testing.T) {
	r := field()
	hold(r, drive.Input{Keys: drive.Ahead | drive.RadarRight}, 10)
	stopped := *hold(r, drive.Input{}, 4)
	later := hold(r, drive.Input{}, 20)
	if stopped.Velocity != 0 || later.Y != stopped.Y ||
		math.Abs(engine.WrapRel(later.RadarHeading)) > 1e-9 {
		t.Errorf("the tank went from %+v to %+v", stopped.Readings, later.Readings)
	}
}

func TestFireWaitsForTheGunAndTakesItsPower(t *testing.T) {
	for power, want := range map[uint8]float64{0: 1, 1: 0.1, 30: 3} {
		r := field()
		hold(r, drive.Input{Keys: drive.Fire, Power: power}, 35)
		if bullets := r.World().Bullets; len(bullets) != 1 || bullets[0].Power != want {
			t.Errorf("power %d fired %+v", power, bullets)
		}
	}
}

func TestATickPlaysOnceInTurnAndCarriesNoMessage(t *testing.T) {
	server, input := field(), drive.Input{Keys: drive.Ahead | drive.Aim, Power: 7, X: 5000, Y: 3}
	client, strayed := server.Clone(), server.Clone()
	orders := []engine.Orders{input.Orders(&server.World().Tanks[0]), {Messages: []engine.Message{{Text: "secret"}}}}
	server.Step(orders)
	encoded := drive.EncodeTick(server, []drive.Input{input, {}}, orders)
	tick, err := drive.DecodeTick(encoded)
	if err != nil || tick.Inputs[0] != input || bytes.Contains(encoded, []byte("secret")) {
		t.Fatalf("%q decodes as %+v, %v", encoded, tick, err)
	}
	strayed.World().Tanks[1].X++
	got := []error{tick.Play(client), tick.Play(client), tick.Play(strayed)}
	if want := []error{nil, drive.ErrOutOfTurn, drive.ErrDesync}; !slices.EqualFunc(got, want, errors.Is) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// Battles are played again from their stored changes, so neither the bytes nor their effect may drift.
func TestStoredChangesKeepTheirMeaning(t *testing.T) {
	stored, _ := hex.DecodeString("00006928008686c4e0ab804b5000900b")
	changes, whole := drive.ReadChanges(stored, 2)
	if !whole || len(changes) != 3 {
		t.Fatalf("read %+v", changes)
	}
	r := field()
	var again []byte
	for _, change := range changes {
		hold(r, change.Input, 40)
		again = change.Append(again)
	}
	if got := r.World().Checksum(); got != 0xe18ce69f4f96f660 || !bytes.Equal(again, stored) {
		t.Errorf("the changes lead to %#x, and are written as %x", got, again)
	}
}

func FuzzDecode(f *testing.F) {
	r := field()
	f.Add(drive.EncodeTick(r, make([]drive.Input, 2), []engine.Orders{drive.Input{}.Orders(&r.World().Tanks[0]), {}}))
	f.Add(drive.Change{Seq: 300, Seat: 1, Input: drive.Input{Keys: drive.Fire}}.Append(nil))
	f.Fuzz(func(t *testing.T, encoded []byte) {
		if tick, err := drive.DecodeTick(encoded); err == nil {
			_ = tick.Play(field())
		}
		changes, _ := drive.ReadChanges(encoded, 2)
		for _, change := range changes {
			if change.Seat < 0 || change.Seat >= 2 || change.Seq < 0 {
				t.Errorf("read %+v", change)
			}
		}
	})
}
