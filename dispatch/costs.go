package dispatch

import (
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// RunningJobs returns the builds and battles of the live workers' latest reports, by their ids.
func (d *Dispatcher) RunningJobs() map[string]job.Running {
	jobs := map[string]job.Running{}
	for _, report := range d.Workers() {
		for _, running := range report.Jobs {
			jobs[running.ID] = running
		}
	}
	return jobs
}

// CPUByUser returns the CPU time that users' builds and battles have taken on the live workers in the last hour,
// by the users' ids. Each worker names only its heaviest users.
func (d *Dispatcher) CPUByUser() map[string]time.Duration {
	users := map[string]time.Duration{}
	for _, report := range d.Workers() {
		for id, cpu := range report.CPUByUser {
			users[id] += cpu
		}
	}
	return users
}
