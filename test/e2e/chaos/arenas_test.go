//go:build linux

package chaos_test

import (
	"fmt"
	"slices"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// arena is one way to run gunheat, with the faults that it can have.
type arena struct {
	name   string
	start  func(*run)
	faults []fault
	// percent is its part of a seed's faults.
	percent int
}

var arenas = []arena{
	{"cluster", (*run).startCluster, clusterFaults, 75},
	{"serve", (*run).startServe, serveFaults, 25},
}

func (r *run) environment() []string {
	return slices.Concat(e2e.NoToolchains, []string{
		"GUNHEAT_NO_LIMITS=true",
		"GUNHEAT_STALL_TIMEOUT=1s",
		"GUNHEAT_STARTUP_TIMEOUT=" + e2e.Patience.String(),
		"GUNHEAT_ACK_WAIT=" + ackWait.String(),
		fmt.Sprint("GUNHEAT_MAX_DEATHS=", r.size.maxDeaths),
		"GUNHEAT_SLOTS=1",
		// Memory is set aside for worst cases, which these bots are far from.
		"GUNHEAT_MEMORY=64GiB",
	})
}

func (r *run) program() string {
	if *unfenced {
		return e2e.Gunheat(r.t, "unfenced")
	}
	return e2e.Gunheat(r.t, "")
}

// startCluster starts two gateways and three workers, on three NATS nodes and a Postgres with a standby.
func (r *run) startCluster() {
	r.postgres = storetest.StartPostgresPair(r.t)
	cluster := e2e.NewCluster(r.t, 3, r.postgres.NewDatabase())
	cluster.Env = r.environment()
	cluster.Program = r.program()
	r.databaseURL = cluster.DatabaseURL
	r.nats = cluster.NATS
	r.disk = e2e.NewSmallDisk(r.t, 96<<20)
	r.nats.MoveStore(0, r.disk.Outside())
	r.gateways = []*e2e.Process{cluster.Gateway(), cluster.Gateway()}
	r.workers = []*e2e.Process{cluster.Worker(), cluster.Worker(), cluster.Worker()}
	r.processes = slices.Concat(r.gateways, r.workers, r.nats.Nodes)
	// NATS must have its streams first.
	r.gateways[0].Client()
	r.auditor.connect(r.nats)
}

// startServe starts one serve, whose SQLite and NATS share a small disk. Only the process itself
// can hear all that its NATS stores, so this arena has no audit of chunks.
func (r *run) startServe() {
	r.disk = e2e.NewSmallDisk(r.t, 192<<20)
	serve := r.disk.Start(
		r.environment(),
		r.program(),
		"serve",
		"--listen",
		e2e.FreeAddress(r.t),
		"--data",
		r.disk.Path,
	)
	r.gateways = []*e2e.Process{serve}
	r.processes = r.gateways
}
