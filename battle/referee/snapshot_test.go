package referee_test

import (
	"bytes"
	"reflect"
	"slices"
	"testing"

	"github.com/gunheat/gunheat/battle/engine"
	"github.com/gunheat/gunheat/battle/engine/enginetest"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/referee"
)

func restore(t *testing.T, snapshot []byte) *referee.Referee {
	t.Helper()
	r, err := referee.Restore(snapshot)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func frameOf(r *referee.Referee) (f frame.Frame) {
	r.Frame(&f)
	return f
}

// midBrawl is a battle of two teams with bullets in flight.
func midBrawl() *referee.Referee {
	ref, brawl := newReferee(recipeFor(1, 1, 1, 2, 2)), enginetest.NewBrawl(1)
	ref.NextRound()
	for len(ref.World().Bullets) < 3 {
		ref.Step(brawl.Orders(ref.World()))
	}
	return ref
}

func TestARestoredOrClonedBattlePlaysOnLikeTheOriginal(t *testing.T) {
	for seed := range uint64(2) {
		live, brawl := newReferee(recipeFor(2, 1, 1, 0, 2, 2)), enginetest.NewBrawl(seed)
		brawl.Wild = seed%2 == 1
		for live.NextRound() {
			early := restore(t, live.Snapshot())
			for w := live.World(); !live.RoundOver(); {
				twins := []*referee.Referee{early, restore(t, live.Snapshot()), live.Clone()}
				if w.Tick > 0 && !reflect.DeepEqual(frameOf(twins[1]), frameOf(live)) {
					t.Fatalf(
						"seed %d, tick %d: the restored frame is %+v, want %+v",
						seed,
						w.Tick,
						frameOf(twins[1]),
						frameOf(live),
					)
				}
				orders := brawl.Orders(w)
				for _, r := range append(twins, live) {
					r.SetColors(0, frame.Colors{Gun: "#00ff00"})
					r.Step(orders)
				}
				for i, twin := range twins {
					if twin.World().Checksum() != w.Checksum() {
						t.Fatalf("seed %d, tick %d: twin %d differs in %q", seed, w.Tick, i, referee.Diff(live, twin))
					}
				}
			}
		}
	}
}

func TestDiffNamesTheFirstFieldThatDiffers(t *testing.T) {
	ours := midBrawl()
	theirs := ours.Clone()
	theirs.World().Tanks[2].Velocity, ours.World().Tanks[2].Velocity = 0.1, 8
	theirs.World().Bullets[1].ID, ours.World().Bullets[1].ID = 4, 5
	if got, want := referee.Diff(
		ours,
		theirs,
	), []string{
		"tanks[2].velocity: 8, 0.1",
		"bullets[1].id: 5, 4",
	}; !slices.Equal(
		got,
		want,
	) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestWhatASideSeesDoesNotDependOnItsEnemies(t *testing.T) {
	ref := midBrawl()
	other := ref.Clone()
	w := other.World()
	w.Tanks[2].Readings, w.Tanks[3].Record.Score.Survival, w.Tanks[3].State = engine.Readings{X: 1}, 50, engine.Dead
	w.Bullets = slices.DeleteFunc(w.Bullets, func(b engine.FlyingBullet) bool { return b.Seat >= 2 })
	w.Impacts = append(
		w.Impacts,
		engine.Impact{Type: engine.Shot, Seat: 2, Other: engine.NoSeat},
		engine.Impact{Type: engine.TankOnTank, Seat: 2, Other: 0},
	)
	differences := referee.Diff(ref.SeenBy(1), other.SeenBy(1))
	if !bytes.Equal(
		ref.SeenBy(1).Snapshot(),
		other.SeenBy(1).Snapshot(),
	) {
		t.Errorf("the side can tell: %q", differences)
	}
	ref.SetColors(2, frame.Colors{Body: "#123456"})
	ref.Step(make([]engine.Orders, 4))
	seen := restore(t, ref.SeenBy(1).Snapshot())
	if seen.World().Tanks[0].Readings != ref.World().Tanks[0].Readings || seen.Colors(2).Body != "" {
		t.Errorf(
			"the side sees its leader as %+v, and the enemy's colours %+v",
			seen.World().Tanks[0].Readings,
			seen.Colors(2),
		)
	}
}

func FuzzRestore(f *testing.F) {
	whole := midBrawl().Snapshot()
	f.Add(whole)
	f.Add(whole[:len(whole)/2])
	f.Add([]byte{9, 9})
	f.Fuzz(func(t *testing.T, snapshot []byte) {
		if r, err := referee.Restore(snapshot); err == nil {
			frameOf(r)
			if differences := referee.Diff(r, restore(t, r.Snapshot())); differences != nil {
				t.Errorf("saved again, it differs in %q", differences)
			}
		}
	})
}
