//go:build unix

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
)

const users = 4

var samples = []string{"walls", "spinner", "tracker", "rammer"}

// step is one fault, and the battles that it falls among. The first of them is the fault's
// target, and is running when it comes. The others are asked for while it lasts.
type step struct {
	Fault string
	// Choice picks the gateway or the node.
	Choice  int
	Battles []order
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
func plan(seed uint64, s size) (steps []step) {
	random := rand.New(rand.NewPCG(seed, 0))
	var deck []int
	for i := range s.faults {
		if len(deck) == 0 {
			deck = random.Perm(len(faults))
		}
		next := step{Fault: faults[deck[0]].name, Choice: random.IntN(6)}
		for j := range s.battlesPerFault {
			next.Battles = append(next.Battles, planBattle(random, s.length, j == 0, fmt.Sprintf("fresh-%d-%d", i, j)))
		}
		steps, deck = append(steps, next), deck[1:]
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
	if o.Delay = within(length / 2); random.IntN(4) == 0 {
		o.Upload = uploadName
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
	t       *testing.T
	runner  *battle.Runner
	modules map[string][]byte
}

func newReferee(t *testing.T) referee {
	runner, err := battle.NewRunner(battle.Config{})
	check(t, err)
	t.Cleanup(func() { runner.Close() })
	r := referee{t, runner, map[string][]byte{}}
	for _, name := range samples {
		sample, _ := bots.Find(name)
		built, err := runner.Build(t.Context(), sample.Upload)
		check(t, err)
		r.modules[name] = built.Module
	}
	return r
}

func (r referee) play(o order) (u undisturbed) {
	settings := recipe.Default()
	settings.Seed, settings.Rounds = o.Seed, o.Rounds
	var modules [][]byte
	for _, name := range o.Samples {
		settings.Seats, modules = append(settings.Seats, recipe.Seat{Name: name}), append(modules, r.modules[name])
	}
	if o.Upload != "" {
		settings.Seats[0].Name = o.Upload
	}
	b, err := r.runner.Start(r.t.Context(), settings, modules, battle.Options{})
	check(r.t, err)
	defer b.Close()
	var f frame.Frame
	var text []byte
	for b.Step() {
		b.Frame(&f)
		text, err = f.AppendJSON(text[:0])
		check(r.t, err)
		u.frames = append(u.frames, digest(text))
	}
	check(r.t, b.Err())
	u.result = b.Result()
	return u
}

func TestASeedFixesThePlanAndEveryPlanHasEveryFault(t *testing.T) {
	if !cmp.Equal(plan(7, full), plan(7, full)) || cmp.Equal(plan(7, full), plan(8, full)) {
		t.Error("the plan does not follow the seed")
	}
	kinds := map[string]bool{}
	for _, s := range plan(7, short) {
		kinds[s.Fault] = true
	}
	if len(kinds) != len(faults) {
		t.Errorf("the short run has only %v", kinds)
	}
}
