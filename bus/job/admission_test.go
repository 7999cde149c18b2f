package job

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const (
	duel     = 104
	javaDuel = 420
	melee    = 2130
	// largest is three quarters of the 3 GiB that these tests' workers have.
	largest = 2304
)

// running describes a job of some MiB. who is USER@ADDRESS, and is also the job's id.
func running(lane Lane, who string, mebibytes int64) Running {
	_, network, _ := strings.Cut(who, "@")
	return Running{Job: Job{Lane: lane, ID: who}, Owner: who, Network: network, Memory: mebibytes << 20}
}

func live(who string, mebibytes int64) Running  { return running(Live, who, mebibytes) }
func batch(who string, mebibytes int64) Running { return running(Batch, who, mebibytes) }
func build(who string) Running                  { return running(BuildLane("c"), who, 384) }

func long(j Running) Running {
	j.Long = true
	return j
}

func resumed(j Running) Running {
	j.Resumed = true
	return j
}

// crowd gives each of some users at one address a job.
func crowd(users int, j Running) (jobs []Running) {
	for i := range users {
		jobs = append(jobs, j)
		jobs[i].Owner = fmt.Sprint(i, j.Owner)
	}
	return slices.Clip(jobs)
}

func worker(jobs ...Running) Load { return Load{Slots: 2, MemoryBudget: 3 << 30, Jobs: jobs} }

func TestAdmission(t *testing.T) {
	const waits, runs = "waits", ""
	slowBatch := long(batch("a@home", duel))
	class := crowd(25, live("student@school", duel))
	fullClass := crowd(24, live("student@school", 112))
	roomy := Load{Slots: 2, MemoryBudget: 64 << 30, Jobs: crowd(12, long(build("a@home")))}
	for name, c := range map[string]struct {
		load Load
		next Running
		// want is waits, runs, or the ids of the battles that give way.
		want string
	}{
		"a melee of ten champions fits":     {worker(), live("a@home", melee), runs},
		"no battle has the whole worker":    {worker(), live("a@home", largest+1), waits},
		"a second battle spares a quarter":  {worker(live("a@home", largest-duel+1)), live("a@home", duel), waits},
		"unless it has lost its worker":     {worker(live("a@home", largest)), resumed(live("a@home", duel)), runs},
		"a first battle uses that quarter":  {worker(live("a@home", largest)), live("b@home", duel), runs},
		"a class spares an eighth":          {worker(class...), live("late@school", duel), waits},
		"which is for another address":      {worker(class...), live("a@home", duel), runs},
		"whose batch may use half of it":    {worker(class...), batch("a@home", duel), runs},
		"but not the other half":            {worker(class...), batch("a@home", 3*duel), waits},
		"and the class's batch none":        {worker(class...), batch("late@school", duel), waits},
		"a class's melee waits its turn":    {worker(class...), live("a@home", melee), waits},
		"a full worker still builds":        {worker(crowd(29, live("a@home", duel))...), build("b@home"), runs},
		"but only one bot at a time":        {worker(append(class, long(build("a@home")))...), build("b@home"), waits},
		"a batch has a place to spare":      {worker(crowd(2, batch("a@home", duel))...), batch("b@home", duel), runs},
		"and no more than that":             {worker(crowd(3, batch("a@home", duel))...), batch("b@home", duel), waits},
		"long batches keep their owner out": {worker(slowBatch, slowBatch, slowBatch), batch("a@home", duel), waits},
		"and nobody else":                   {worker(slowBatch, slowBatch, slowBatch), batch("b@home", duel), runs},
		"a long build keeps its owner out":  {worker(long(build("a@home"))), build("a@home"), waits},
		"and lets a classmate in":           {worker(long(build("a@home"))), build("b@home"), runs},
		"an address has twelve builds": {
			roomy, build("b@home"), waits,
		},
		"and leaves the lane open to others": {
			roomy, build("b@school"), runs,
		},
		"guests who fill the worker give way, the largest first": {
			worker(live("b@home", 384), live("a@home", largest)), live("c@home", duel), "a@home",
		},
		"not to a battle of their own size": {worker(live("a@home", largest)), live("b@home", 1200), waits},
		"nor to anyone's second battle": {
			worker(live("a@home", largest), live("b@home", duel)), live("b@home", duel), waits,
		},
		"nor to a batch": {worker(live("a@home", largest), live("b@home", 384)), batch("c@home", duel), waits},
		"a class gives way to a duel from elsewhere that needs more than is left": {
			worker(fullClass...), live("a@home", javaDuel), "student@school",
		},
		"and does not take the room back": {
			worker(append(fullClass[2:], live("a@home", javaDuel))...), resumed(live("late@school", 112)), waits,
		},
		"a class does not give way to a classmate": {worker(fullClass...), live("late@school", javaDuel), waits},
		"nor to an address that has a job there": {
			worker(append(class, live("a@home", duel))...), live("b@home", javaDuel), waits,
		},
		"a ladder keeps one battle beside a melee": {
			worker(batch("ladder@", 500), batch("ladder@", 500), batch("ladder@", 500)),
			live("a@home", melee),
			"ladder@ ladder@",
		},
	} {
		displaced, ok := c.load.Admit(c.next)
		var ids []string
		for _, j := range displaced {
			ids = append(ids, j.ID)
		}
		got := strings.Join(ids, " ")
		if !ok {
			got = waits
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSixGuestsOfOneAddressNeverKeepANewcomerOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		load := worker()
		for i := range 60 {
			lane := Lanes()[random.IntN(6)]
			size := 1 + random.Int64N(largest>>random.IntN(6))
			if lane.Builds() {
				size = lane.BuildMemory() >> 20
			}
			next := long(running(lane, fmt.Sprint(random.IntN(6), "@home"), size))
			next.ID = fmt.Sprint(i)
			displaced, ok := load.Admit(next)
			if ok {
				load.Jobs = slices.DeleteFunc(load.Jobs, func(j Running) bool { return slices.Contains(displaced, j) })
				load.Jobs = append(load.Jobs, next)
			}
			if ok && !lane.Builds() && load.MemoryUsed() > load.MemoryBudget {
				t.Fatalf("a battle took the worker over its budget: %+v", load)
			}
		}
		for _, newcomer := range []string{"new@home", "new@school"} {
			_, plays := load.Admit(live(newcomer, duel))
			_, builds := load.Admit(running(BuildLane("javascript"), newcomer, 128))
			if !plays || !builds {
				t.Fatalf("%s is kept out by %+v", newcomer, load)
			}
		}
	}
}

func TestOneAddressesLiveBattlesNeverKeepAnotherAddressOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		load := worker()
		for guest := range 40 {
			next := live(fmt.Sprint(guest, "@home"), 1+random.Int64N(largest>>random.IntN(6)))
			if displaced, ok := load.Admit(next); ok && len(displaced) == 0 {
				load.Jobs = append(load.Jobs, next)
			}
		}
		for _, newcomer := range []Running{batch("new@school", duel), live("new@school", javaDuel)} {
			if _, plays := load.Admit(newcomer); !plays {
				t.Fatalf("%+v is kept out by %+v", newcomer, load)
			}
		}
	}
}

func TestBattlesNeverDisplaceEachOtherForEver(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var waiting []Running
		for user := range 40 {
			// Most users are at the first address.
			address := random.IntN(1 + random.IntN(1+random.IntN(5)))
			size := 1 + random.Int64N(largest>>random.IntN(6))
			waiting = append(waiting, live(fmt.Sprint(user, "@", address), size))
		}
		load := worker()
		// Offer the waiting battles in turn, until all of them have been refused.
		for offers, refusals := 0, 0; refusals < len(waiting); offers++ {
			if offers > 10_000 {
				t.Fatalf("the worker does not settle: %+v", load)
			}
			next := waiting[0]
			waiting = waiting[1:]
			displaced, ok := load.Admit(next)
			if !ok {
				waiting = append(waiting, next)
				refusals++
				continue
			}
			refusals = 0
			load.Jobs = slices.DeleteFunc(load.Jobs, func(j Running) bool { return slices.Contains(displaced, j) })
			load.Jobs = append(load.Jobs, next)
			for _, j := range displaced {
				waiting = append(waiting, resumed(j))
			}
		}
	}
}
