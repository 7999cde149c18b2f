package job

import "time"

// Running is a job on a worker, with what it costs there.
type Running struct {
	Job
	// Owner is a user's id. Users who work from one address have the same Network.
	Owner   string `json:"owner"`
	Network string `json:"network"`
	// Memory is what has been set aside for it, in bytes.
	Memory int64 `json:"memory"`
	// CPU is what this attempt has used so far.
	CPU time.Duration `json:"cpu,omitempty"`
	// Long says that it has outlasted its lane's Patience.
	Long bool `json:"long,omitempty"`
	// Resumed says that an earlier attempt began the battle.
	Resumed bool `json:"resumed,omitempty"`
}

// Load is what a worker has, and what runs there.
type Load struct {
	Slots        int       `json:"slots"`
	MemoryBudget int64     `json:"memoryBudget"`
	Jobs         []Running `json:"jobs,omitempty"`
}

// MemoryUsed is what has been set aside for all the jobs.
func (l Load) MemoryUsed() int64 {
	return l.memoryOf(func(Running) bool { return true })
}

func (l Load) memoryOf(matches func(Running) bool) (bytes int64) {
	for _, j := range l.Jobs {
		if matches(j) {
			bytes += j.Memory
		}
	}
	return bytes
}

func (l Load) count(matches func(Running) bool) (count int) {
	for _, j := range l.Jobs {
		if matches(j) {
			count++
		}
	}
	return count
}
