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
}
