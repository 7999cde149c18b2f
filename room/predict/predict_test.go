package predict_test

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/enginetest"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/battle/referee"
	"github.com/gunheat/gunheat/room/drive"
	"github.com/gunheat/gunheat/room/predict"
)

// round is one round as a server played it. The first seats are drivers', and the rest are bots'.
type round struct {
	// Snapshots has the state before each tick.
	Snapshots [][]byte
	Ticks     [][]byte
	Inputs    [][]drive.Input
	frames    []frame.Frame
}

type lineup struct {
	teams   []int
	drivers int
	// restless is how many of the drivers ever change their input.
	restless int
}

func play(seed uint64, who lineup, ticks int) round {
	settings := recipe.Default()
	settings.Seed, settings.Rounds = int64(seed), 1
	for _, team := range who.teams {
		settings.Seats = append(settings.Seats, recipe.Seat{Team: team})
	}
	server := referee.New(settings, slices.Repeat([]engine.Kind{{Advanced: true}}, len(who.teams)))
	server.NextRound()
	chance, bots, inputs := rand.New(
		rand.NewPCG(seed, 1),
	), enginetest.NewBrawl(
		seed,
	), make(
		[]drive.Input,
		len(who.teams),
	)
	var played round
	for len(played.Ticks) < ticks && !server.RoundOver() {
		played.Snapshots = append(played.Snapshots, server.Snapshot())
		orders := bots.Orders(server.World())
		for seat := range who.drivers {
			if seat < who.restless && chance.IntN(8) == 0 {
				inputs[seat] = drive.Input{
					Keys:  drive.Keys(chance.IntN(2048)),
					Power: uint8(chance.IntN(31)),
					X:     uint16(chance.IntN(800)),
					Y:     uint16(chance.IntN(600)),
				}
			}
			orders[seat] = inputs[seat].Orders(&server.World().Tanks[seat])
		}
		server.Step(orders)
		var shown frame.Frame
		server.Frame(&shown)
		played.Ticks, played.Inputs = append(
			played.Ticks,
			drive.EncodeTick(server, inputs, orders),
		), append(
			played.Inputs,
			slices.Clone(inputs),
		)
		played.frames = append(played.frames, shown)
	}
	return played
}

// browser steers seat 0, and keeps the latest version of each frame.
type browser struct {
	predict.Predictor
	frames map[int][]frame.Tank
	shown  int
}

func join(t *testing.T, played round, drivers int) *browser {
	t.Helper()
	b := &browser{Predictor: predict.Predictor{Own: 1, Drivers: 1<<drivers - 1}, frames: map[int][]frame.Tank{}}
	b.Show = func(f *frame.Frame) { b.frames[f.Seq], b.shown = slices.Clone(f.Tanks), b.shown+1 }
	for seq, inputs := range played.Inputs {
		b.Give(0, seq, inputs[0])
	}
	if err := b.Restore(played.Snapshots[0]); err != nil {
		t.Fatal(err)
	}
	return b
}

const lag = 8

func TestRightGuessesAreNeverPlayedAgain(t *testing.T) {
	played := play(1, lineup{teams: []int{0, 0}, drivers: 2, restless: 1}, 300)
	b := join(t, played, 2)
	for seq, tick := range played.Ticks[:300-lag] {
		b.Predict(seq + lag)
		if newest := seq + lag - 1; !reflect.DeepEqual(b.frames[newest], played.frames[newest].Tanks) {
			t.Fatalf("the guess at tick %d is %v, want %v", newest, b.frames[newest], played.frames[newest].Tanks)
		}
		if err := b.Confirm(tick); err != nil {
			t.Fatal(err)
		}
	}
	if want := 1 + (300 - lag) + (300 - 1); b.shown != want {
		t.Errorf("showed %d frames, want %d: the snapshot, each confirmed tick, and each guess once", b.shown, want)
	}
}

func TestARollbackLeavesNoTraceOfWrongGuesses(t *testing.T) {
	for seed := range uint64(6) {
		// Without bots some guesses are right, and are kept.
		who := lineup{teams: make([]int, 2+seed%2*2), drivers: 2, restless: 2}
		played := play(seed, who, 200)
		b := join(t, played, 2)
		for seq, tick := range played.Ticks {
			// This one starts from the tick, with no guesses behind it.
			fresh := join(t, played, 2)
			err := errors.Join(b.Confirm(tick), fresh.Restore(played.Snapshots[seq]), fresh.Confirm(tick))
			if err != nil {
				t.Fatalf("seed %d, tick %d: %v", seed, seq, err)
			}
			b.Predict(seq + lag)
			fresh.Predict(seq + lag)
			if got, want := b.frames[seq+lag-1], fresh.frames[seq+lag-1]; !reflect.DeepEqual(got, want) {
				t.Fatalf("seed %d: after tick %d the guess is %v, want %v", seed, seq, got, want)
			}
		}
	}
}

func TestADesyncIsFoundAndASnapshotMendsIt(t *testing.T) {
	who := lineup{teams: []int{0, 0}, drivers: 1, restless: 1}
	played, other := play(1, who, 3), play(2, who, 1)
	b := join(t, other, 1)
	if err := b.Confirm(played.Ticks[0]); !errors.Is(err, drive.ErrDesync) {
		t.Errorf("a tick of another battle gave %v", err)
	}
	if err := b.Confirm(played.Ticks[2]); !errors.Is(err, drive.ErrOutOfTurn) {
		t.Errorf("a tick after a gap gave %v", err)
	}
	err := errors.Join(b.Restore(played.Snapshots[1]), b.Confirm(played.Ticks[1]))
	if err != nil ||
		!slices.Equal(b.Snapshot(), played.Snapshots[2]) {
		t.Errorf("after a snapshot the state is not the server's: %v", err)
	}
}

func TestGuessesStopAtTheEndOfTheRound(t *testing.T) {
	played := play(3, lineup{teams: []int{0, 0}, drivers: 1}, 100_000)
	b, last := join(t, played, 1), len(played.Ticks)-1
	if err := b.Restore(played.Snapshots[last]); err != nil {
		t.Fatal(err)
	}
	if b.Predict(last + lag); b.frames[last] == nil || b.frames[last+1] != nil {
		t.Errorf("the round's last tick is %v, and the one after it %v", b.frames[last], b.frames[last+1])
	}
}

func TestInFogOnlyTheOwnTankRunsAhead(t *testing.T) {
	played := play(4, lineup{teams: []int{1, 1, 0}, drivers: 1, restless: 1}, 60)
	server, err := referee.Restore(played.Snapshots[40])
	if err != nil {
		t.Fatal(err)
	}
	b := join(t, played, 1)
	b.Fog = true
	if err := b.Restore(server.SeenBy(0).Snapshot()); err != nil {
		t.Fatal(err)
	}
	b.Predict(40 + lag)
	before, guessed, truth := b.frames[39], b.frames[39+lag], played.frames[39+lag].Tanks
	if guessed[0] == before[0] || guessed[0].X != truth[0].X || guessed[0].GunHeading != truth[0].GunHeading {
		t.Errorf("the own tank went from %v to %v, and on the server to %v", before[0], guessed[0], truth[0])
	}
	if guessed[1] != before[1] || truth[1] == before[1] {
		t.Errorf("the teammate went from %v to %v, and on the server to %v", before[1], guessed[1], truth[1])
	}
}
