//go:build linux

package deploy_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestTheWorkersAccountIsThatOfTheEmbeddedServer(t *testing.T) {
	for verb, want := range map[string][]string{"publish": bus.WorkerPublishes, "subscribe": bus.WorkerSubscribes} {
		got := captures(`"(.*?)"`, captures(`(?s)`+verb+`: \[(.*?)\]`, read(t, "nats/common.conf"))[0])
		if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Errorf("nats/common.conf lets a worker %s %q, want %q", verb, got, want)
		}
	}
}

// startNATSCluster returns the nodes' URLs, with commas between, and the file of their authority.
func startNATSCluster(t *testing.T, env ...string) (urls, authority string) {
	certificate, key := loopbackCertificate(t)
	var clients, routes, renames []string
	for node := range 3 {
		clients, routes = append(clients, e2e.FreeAddress(t)), append(routes, e2e.FreeAddress(t))
		renames = append(renames, fmt.Sprintf("nats%d.example.org:6222", node+1), routes[node])
	}
	for node := range clients {
		dir := t.TempDir()
		copyNATSFolder(
			t,
			dir,
			strings.NewReplacer(append(renames, "0.0.0.0:4222", clients[node], "0.0.0.0:6222", routes[node],
				"127.0.0.1:8222", e2e.FreeAddress(t), "/etc/nats", dir, "/var/lib/nats", dir)...),
		)
		authority = write(t, filepath.Join(dir, "ca.pem"), certificate)
		write(t, filepath.Join(dir, "node.pem"), certificate)
		write(t, filepath.Join(dir, "node-key.pem"), key)
		e2e.Start(
			t,
			append(env, fmt.Sprint("NATS_NAME=nats", node)),
			natsServer(t),
			"--config",
			filepath.Join(dir, "cluster.conf"),
		)
	}
	return "tls://" + strings.Join(clients, ",tls://"), authority
}

func TestTheGatewayAndWorkerUnitsRunOnTheThreeNodeConfiguration(t *testing.T) {
	t.Parallel()
	host := newMachine(t)
	urls, authority := startNATSCluster(t, `NATS_GATEWAY_PASSWORD="1a"`, `NATS_WORKER_PASSWORD="2b"`)
	shared := fmt.Sprintf(
		"GUNHEAT_NATS_URL=%s\nGUNHEAT_NATS_CA=%s\nGUNHEAT_STARTUP_TIMEOUT=%v\n",
		urls,
		authority,
		e2e.Patience,
	)
	host.write(
		"/etc/gunheat/gateway.env",
		shared+"GUNHEAT_LISTEN=127.0.0.1:0\nGUNHEAT_DATABASE_URL="+storetest.PostgresURL(t),
	)
	host.write("/etc/gunheat/gateway.credentials", "gateway:1a\n")
	host.write("/etc/gunheat/worker.env", shared)
	host.write("/etc/gunheat/worker.credentials", "worker:2b\n")
	host.start("gunheat-worker.service")
	playsABattle(t, host.start("gunheat-gateway.service").Client().Guest())
}
