//go:build linux

package cluster_test

import (
	"os"
	"slices"
	"time"

	"github.com/prometheus/procfs"

	"github.com/gunheat/gunheat/test/e2e"
)

// clockTick is the unit of the CPU times in /proc.
const clockTick = 10 * time.Millisecond

// usage is the CPU time of each part, in user and kernel mode. own is this process's.
type usage struct{ own, gateway, postgres, nats, workers time.Duration }

func (r *rig) cpu() (u usage) {
	processes, err := procfs.AllProcs()
	r.check(err)
	var stats []procfs.ProcStat
	postmaster := -1
	for _, process := range processes {
		// One may have ended since it was listed.
		if stat, err := process.Stat(); err == nil {
			if stats = append(stats, stat); stat.PPID == os.Getpid() && stat.Comm == "postgres" {
				postmaster = stat.PID
			}
		}
	}
	for _, stat := range stats {
		used := time.Duration(stat.UTime+stat.STime) * clockTick
		switch {
		case stat.PID == os.Getpid():
			u.own = used
		case stat.PID == r.gateway.PID():
			u.gateway = used
		case stat.PID == r.cluster.NATS.Nodes[0].PID():
			u.nats = used
		case stat.PID == postmaster || stat.PPID == postmaster:
			u.postgres += used + time.Duration(stat.CUTime+stat.CSTime)*clockTick
		case slices.ContainsFunc(r.workers, func(w *e2e.Process) bool { return w.PID() == stat.PID }):
			u.workers += used
		}
	}
	return u
}

// since returns each battle's share of what was used after an earlier reading.
func (u usage) since(before usage, battles int) usage {
	n := time.Duration(battles)
	return usage{
		own:      (u.own - before.own) / n,
		gateway:  (u.gateway - before.gateway) / n,
		postgres: (u.postgres - before.postgres) / n,
		nats:     (u.nats - before.nats) / n,
		workers:  (u.workers - before.workers) / n,
	}
}
