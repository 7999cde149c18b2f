package job

import (
	"cmp"
	"slices"
	"time"

	"github.com/gunheat/gunheat/internal/source"
)

const (
	// maxJobs bounds a worker's jobs, so that the list of them fits in one message.
	maxJobs = 2000
	// These bound a language's builds, so that they do not slow each other down until they time out.
	buildsPerPlace        = 16
	addressBuildsPerPlace = 12
)

// Places is how many of a lane's jobs a worker takes at a time. Live battles mostly sleep, so memory alone
// bounds them. The batch lane has a place to spare, so that the next battle is at hand when one ends.
func (l Lane) Places(slots int) int {
	switch l {
	case Live:
		return maxJobs
	case Batch:
		return slots + 1
	}
	return max(1, slots/2)
}

// Patience is how long a job's place is closed to other users. After that it counts only against its owner.
func (l Lane) Patience() time.Duration {
	if l.Builds() {
		return 250 * time.Millisecond
	}
	return 2 * time.Second
}

// BuildMemory is what a large build in a lane takes.
func (l Lane) BuildMemory() int64 {
	switch l {
	case BuildLane(""), BuildLane(source.JavaScript), BuildLane(source.TypeScript), BuildLane(source.Python):
		return 128 << 20
	}
	return 384 << 20
}

// LargestBattle is the most memory that one battle may need, on a worker with that budget.
func LargestBattle(budget int64) int64 { return budget - budget/4 }

// Admit decides whether a worker takes a job now, and which jobs it must hand back to make room.
// A gateway asks it before a claim, and the worker again when it sets the memory aside.
func (l Load) Admit(next Running) (displaced []Running, ok bool) {
	if !l.hasPlace(next) {
		return nil, false
	}
	if !next.Lane.Builds() && next.Memory > LargestBattle(l.MemoryBudget) {
		return nil, false
	}
	short := l.MemoryUsed() + next.Memory + l.memoryToSpare(next) - l.MemoryBudget
	// One build can always run, or a worker full of long battles could take no upload.
	onlyBuild := next.Lane.Builds() && l.count(func(j Running) bool { return j.Lane.Builds() }) == 0
	switch {
	case short <= 0 || onlyBuild:
		return nil, true
	case next.Lane == Batch || !l.isOwnersFirst(next):
		return nil, false
	}
	return l.Displace(next, short)
}

func (l Load) hasPlace(next Running) bool {
	var taken, inLane, fromNetwork int
	for _, j := range l.Jobs {
		if j.Lane != next.Lane {
			continue
		}
		inLane++
		if j.Network == next.Network {
			fromNetwork++
		}
		if !j.Long || j.Owner == next.Owner {
			taken++
		}
	}
	places := next.Lane.Places(l.Slots)
	crowded := next.Lane.Builds() && (inLane >= places*buildsPerPlace || fromNetwork >= places*addressBuildsPerPlace)
	return taken < places && !crowded && len(l.Jobs) < maxJobs
}

// memoryToSpare is what a job must leave free for others. The less its owner has running, the less that is.
func (l Load) memoryToSpare(next Running) int64 {
	fromNetwork := l.count(func(j Running) bool {
		return j.Network == next.Network && j.Lane.Builds() == next.Lane.Builds()
	})
	heldByNetwork := l.memoryOf(func(j Running) bool { return j.Network == next.Network })
	first := l.isOwnersFirst(next)
	switch {
	case first && fromNetwork == 0 && next.Lane != Batch:
		return 0
	case first && next.Lane == Batch && heldByNetwork < l.MemoryBudget/8:
		// Another address's live battles can fill all but an eighth of the worker for hours, and they
		// never give way to a batch. So a batch may use half of that eighth.
		return l.MemoryBudget / 16
	case first || next.Resumed:
		return l.MemoryBudget / 8
	}
	return l.MemoryBudget / 4
}

// isOwnersFirst reports whether a job would be its owner's only live battle, only batch battle or only build.
func (l Load) isOwnersFirst(next Running) bool {
	return !slices.ContainsFunc(l.Jobs, func(j Running) bool { return j.kind() == next.kind() })
}

// kind is one user's live battles, their batch battles, or their builds.
type kind struct {
	owner       string
	live, batch bool
}

func (r Running) kind() kind { return kind{r.Owner, r.Lane == Live, r.Lane == Batch} }

// Displace picks jobs to hand back, so as to free the bytes that the next job is short of.
// It picks none unless they are enough.
func (l Load) Displace(next Running, short int64) (displaced []Running, ok bool) {
	l.Jobs = slices.Clone(l.Jobs)
	// Those that have used the least time lose the least by starting again.
	slices.SortStableFunc(l.Jobs, func(a, b Running) int { return cmp.Compare(a.CPU, b.CPU) })
	for short > 0 {
		i := l.nextToDisplace(next)
		if i < 0 {
			return nil, false
		}
		displaced = append(displaced, l.Jobs[i])
		short -= l.Jobs[i].Memory
		l.Jobs = slices.Delete(l.Jobs, i, i+1)
	}
	return displaced, true
}

// nextToDisplace returns the index of the first job that can give way to the next one, or -1.
func (l Load) nextToDisplace(next Running) int {
	counts := map[kind]int{}
	byUser := map[string]int64{}
	byNetwork := map[string]int64{}
	for _, j := range l.Jobs {
		counts[j.kind()]++
		byUser[j.Owner] += j.Memory
		byNetwork[j.Network] += j.Memory
	}
	// First go the batch battles and builds whose owners have another.
	for i, j := range l.Jobs {
		if j.Lane != Live && counts[j.kind()] > 1 {
			return i
		}
	}
	// Then go the largest user's battles, but never to an address that would hold more than that user's does.
	i := l.battleOfLargestHolder(next.Memory, func(j Running) int64 {
		if j.Network != next.Network && byNetwork[j.Network] <= byNetwork[next.Network]+next.Memory {
			return 0
		}
		return byUser[j.Owner]
	})
	if i >= 0 || byNetwork[next.Network] > 0 {
		return i
	}
	// Many guests can fill a worker though each holds little. Their address gives way to one that has nothing here.
	return l.battleOfLargestHolder(next.Memory, func(j Running) int64 { return byNetwork[j.Network] })
}

// battleOfLargestHolder returns the index of the first battle whose user or address holds the most, or -1.
// That must be a large part of the worker, and over twice what the new job needs, so that two jobs never displace
// each other in turn.
func (l Load) battleOfLargestHolder(needs int64, held func(Running) int64) int {
	chosen := -1
	most := max(2*needs, l.MemoryBudget/8)
	for i, j := range l.Jobs {
		if !j.Lane.Builds() && held(j) > most {
			chosen = i
			most = held(j)
		}
	}
	return chosen
}
