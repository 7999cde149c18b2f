//go:build unix

package e2e

import (
	"regexp"
	"slices"
	"testing"
)

// Cluster starts gateways and workers as processes, on one NATS and one database.
type Cluster struct {
	NATS        *NATS
	DatabaseURL string
	// Program is the binary. Env is added to each process's environment.
	Program string
	Env     []string

	t       testing.TB
	workers []*Process
}

// NewCluster starts NATS, and as yet no gateway or worker. Its workers have no compilers, and
// their jobs come round again a second after they fall silent.
func NewCluster(t testing.TB, natsNodes int, databaseURL string) *Cluster {
	t.Helper()
	return &Cluster{
		NATS:        startNATS(t, natsNodes),
		DatabaseURL: databaseURL,
		Program:     Gunheat(t, ""),
		t:           t,
		Env: slices.Concat(
			NoToolchains,
			[]string{"GUNHEAT_ACK_WAIT=1s", "GUNHEAT_STARTUP_TIMEOUT=" + Patience.String()},
		),
	}
}

// Gateway starts a gateway, which keeps its address when restarted. Its Client waits until it serves.
func (c *Cluster) Gateway(flags ...string) *Process {
	c.t.Helper()
	env := slices.Concat(c.Env, c.NATS.Env("gateway"), []string{"GUNHEAT_DATABASE_URL=" + c.DatabaseURL})
	return Start(c.t, env, c.Program, append([]string{"gateway", "--listen", FreeAddress(c.t)}, flags...)...)
}

// Worker starts a worker, and does not wait for it.
func (c *Cluster) Worker(flags ...string) *Process {
	c.t.Helper()
	worker := Start(c.t, slices.Concat(c.Env, c.NATS.Env("worker")), c.Program, append([]string{"worker"}, flags...)...)
	c.workers = append(c.workers, worker)
	return worker
}

// WorkerOf waits until a running worker, other than some, has started a live battle, and returns it.
func (c *Cluster) WorkerOf(battleID string, except ...*Process) (found *Process) {
	c.t.Helper()
	started := regexp.MustCompile(`battle=` + battleID + ` owner=\w+ lane=`)
	Eventually(c.t, "a worker has battle "+battleID, func() bool {
		for _, found = range c.workers {
			if !found.Exited() && !slices.Contains(except, found) &&
				started.MatchString(found.Output()) {
				return true
			}
		}
		return false
	})
	return found
}
