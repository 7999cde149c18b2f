//go:build linux

package chaos_test

import (
	"fmt"
	"hash/crc64"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/test/e2e"
)

const (
	users           = 4
	battlesPerFault = 3
	// targetLength is how long each fault's target battle takes undisturbed.
	targetLength = 3 * time.Second
	// Of a plan's faults, one in roomEvery has a room under way, and one in javaEvery a Java bot in its target.
	roomEvery = 4
	javaEvery = 3
)

var samples = []string{"walls", "spinner", "tracker", "rammer"}

// java stands among a battle's samples for its owner's copy of a Java robot.
const java = "java"

// step is one fault, and the battles that it falls among. The first of them is the fault's
// target, and is running when it comes. The others are asked for while it lasts.
type step struct {
	Fault fault
	// Choice picks the gateway or the node.
	Choice  int
	Battles []order
	// Room, unless nil, is under way too. Its user drives against its first sample.
	Room *order
}

// order is a battle as planned.
type order struct {
	User, Rounds int
	Seed         int64
	Samples      []string
	// Upload is the name under which the first sample is uploaded anew for this battle, or "".
	Upload string
	Batch  bool
	// Length is how long a paced battle takes, or 0.
	Length time.Duration
	// Delay is when it is asked for, and each of Spectators when one joins after that.
	Delay      time.Duration
	Spectators []time.Duration
}

// plan deals the faults like cards, so that every kind comes before any comes again.
func plan(seed uint64, a arena, s size) (steps []step) {
	random := rand.New(rand.NewPCG(seed, digest([]byte(a.name))))
	var deck []int
	roomDue := false
	for i := range max(s.faults*a.percent/100, len(a.faults)) {
		if len(deck) == 0 {
			deck = random.Perm(len(a.faults))
		}
		next := step{Fault: a.faults[deck[0]], Choice: random.IntN(6)}
		deck = deck[1:]
		for j := range battlesPerFault {
			next.Battles = append(
				next.Battles,
				planBattle(random, targetLength, j == 0, fmt.Sprintf("fresh-%d-%d", i, j)),
			)
		}
		if i%javaEvery == javaEvery-1 {
			next.Battles[0].Samples[1] = java
		}
		roomDue = roomDue || i%roomEvery == 0
		if roomDue && !next.Fault.endsRooms {
			roomDue = false
			opponent := []string{"rammer", java}[random.IntN(2)]
			next.Room = &order{User: random.IntN(users), Samples: []string{opponent}}
		}
		steps = append(steps, next)
	}
	return steps
}

func planBattle(random *rand.Rand, length time.Duration, target bool, uploadName string) order {
	within := func(d time.Duration) time.Duration { return time.Duration(random.Int64N(int64(d))) }
	o := order{
		User:       random.IntN(users),
		Rounds:     1 + random.IntN(5)/4,
		Seed:       random.Int64N(1 << 32),
		Spectators: []time.Duration{0},
	}
	for _, sample := range random.Perm(len(samples))[:2+random.IntN(4)/3] {
		o.Samples = append(o.Samples, samples[sample])
	}
	if target {
		o.Length, o.Spectators = length, append(o.Spectators, within(length))
		return o
	}
	o.Delay = within(length / 2)
	if random.IntN(4) == 0 {
		o.Upload = uploadName
	}
	if random.IntN(6) == 0 {
		o.Samples[1] = java
	}
	switch random.IntN(4) {
	case 0:
		o.Length, o.Spectators = length/4+within(length/2), append(o.Spectators, within(length))
	case 1:
		o.Batch, o.Spectators = true, nil
	case 2:
		// Its spectator has it played again.
		o.Batch = true
	}
	return o
}

// undisturbed is a battle as this process plays it, with no server at all.
type undisturbed struct {
	result frame.Result
	// frames has the digest of each frame's public JSON.
	frames []uint64
}

var digestTable = crc64.MakeTable(crc64.ISO)

func digest(text []byte) uint64 { return crc64.Checksum(text, digestTable) }

// referee plays battles undisturbed.
type referee struct {
	runner  *battle.Runner
	modules map[string][]byte
}

func newReferee(t *testing.T) referee {
	runner, err := battle.NewRunner(battle.Config{})
	check(t, err)
	t.Cleanup(func() { runner.Close() })
	r := referee{runner, map[string][]byte{}}
	for _, name := range samples {
		sample, _ := bots.Find(name)
		built, err := runner.Build(t.Context(), sample.Upload)
		check(t, err)
		r.modules[name] = built.Module
	}
	built, err := runner.Build(t.Context(), e2e.JavaJar(t))
	check(t, err)
	if built.Unavailable {
		t.Skipf("this test needs Java: %v", built.Diagnostics)
	}
	if built.Module == nil {
		t.Fatalf("the Java bot did not build: %v", built.Diagnostics)
	}
	r.modules[java] = built.Module
	return r
}

func (r referee) play(t *testing.T, o order) (u undisturbed) {
	settings := recipe.Default()
	settings.Seed, settings.Rounds = o.Seed, o.Rounds
	var modules [][]byte
	for _, name := range o.Samples {
		settings.Seats, modules = append(settings.Seats, recipe.Seat{Name: name}), append(modules, r.modules[name])
	}
	if o.Upload != "" {
		settings.Seats[0].Name = o.Upload
	}
	b, err := r.runner.Start(t.Context(), settings, modules, battle.Options{})
	check(t, err)
	defer b.Close()
	var f frame.Frame
	var text []byte
	for b.Step() {
		b.Frame(&f)
		text, err = f.AppendJSON(text[:0])
		check(t, err)
		u.frames = append(u.frames, digest(text))
	}
	check(t, b.Err())
	u.result = b.Result()
	return u
}

func TestASeedFixesThePlanAndEveryPlanHasEveryFault(t *testing.T) {
	byName := cmp.Comparer(func(a, b fault) bool { return a.name == b.name })
	for _, a := range arenas {
		long := size{faults: 100}
		again := cmp.Equal(plan(7, a, long), plan(7, a, long), byName)
		if !again || cmp.Equal(plan(7, a, long), plan(8, a, long), byName) {
			t.Errorf("the plan for a %s does not follow the seed", a.name)
		}
		kinds := map[string]bool{}
		for _, s := range plan(7, a, size{}) {
			kinds[s.Fault.name] = true
		}
		if len(kinds) != len(a.faults) {
			t.Errorf("the short run of a %s has only %v", a.name, kinds)
		}
	}
}
