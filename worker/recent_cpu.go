package worker

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"
)

// reportedUsers is how many of the heaviest users a report names.
const reportedUsers = 100

// recentCPU adds up each user's CPU time in the last hour, minute by minute.
type recentCPU struct {
	mu sync.Mutex
	// minutes has the oldest first.
	minutes []cpuMinute
}

type cpuMinute struct {
	began time.Time
	users map[string]time.Duration
}

func (r *recentCPU) add(userID string, cpu time.Duration) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.minutes) == 0 || time.Since(r.minutes[len(r.minutes)-1].began) >= time.Minute {
		r.minutes = append(r.minutes, cpuMinute{time.Now(), map[string]time.Duration{}})
	}
	r.minutes[len(r.minutes)-1].users[userID] += cpu
}

// heaviest returns the totals of the users who have taken the most, and forgets what is over an hour old.
func (r *recentCPU) heaviest() map[string]time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.minutes = slices.DeleteFunc(r.minutes, func(m cpuMinute) bool { return time.Since(m.began) > time.Hour })
	totals := map[string]time.Duration{}
	for _, minute := range r.minutes {
		for id, cpu := range minute.users {
			totals[id] += cpu
		}
	}
	ids := slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Compare(totals[b], totals[a]) })
	for _, id := range ids[min(len(ids), reportedUsers):] {
		delete(totals, id)
	}
	return totals
}
