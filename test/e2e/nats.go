//go:build unix

package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store/storetest"
)

// NATS is one node or a cluster, as processes, with TLS and an account each for gateways and workers.
type NATS struct {
	Nodes []*Process
	// URL lists every node.
	URL string
	t   testing.TB
	dir string
}

// startNATS starts the nodes, and waits until each listens.
func startNATS(t testing.TB, nodes int) *NATS {
	t.Helper()
	n := &NATS{t: t, dir: t.TempDir()}
	n.writeCertificate()
	passwords := map[string]string{"gateway": rand.Text(), "worker": rand.Text()}
	for user, password := range passwords {
		n.write(user+".credentials", []byte(user+":"+password+"\n"))
	}
	var addresses, routes []string
	for range nodes {
		addresses = append(addresses, FreeAddress(t))
		routes = append(routes, "nats://"+FreeAddress(t))
	}
	n.URL = "tls://" + strings.Join(addresses, ",tls://")
	type object = map[string]any
	for i := range nodes {
		config := object{
			"server_name": fmt.Sprint("node", i), "listen": addresses[i],
			"jetstream": object{"store_dir": n.storeOf(i), "max_file_store": 8 << 30},
			"tls":       object{"cert_file": n.path("certificate.pem"), "key_file": n.path("key.pem"), "timeout": 10},
			"authorization": object{"timeout": 10, "users": []object{
				{"user": "gateway", "password": passwords["gateway"]},
				{"user": "worker", "password": passwords["worker"], "permissions": object{
					"publish": bus.WorkerPublishes, "subscribe": bus.WorkerSubscribes, "allow_responses": true,
				}},
			}},
		}
		if nodes > 1 {
			config["cluster"] = object{
				"name":   "arena",
				"listen": strings.TrimPrefix(routes[i], "nats://"),
				"routes": routes,
			}
		}
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", " ")
		check(t, encoder.Encode(config))
		file := n.write(fmt.Sprintf("node%d.conf", i), []byte(text.String()))
		n.Nodes = append(
			n.Nodes,
			Start(t, nil, build(t, "nats-server", "github.com/nats-io/nats-server/v2", ""), "-c", file),
		)
	}
	n.awaitNodes()
	return n
}

// Env is the environment in which a "gateway" or a "worker" finds this NATS.
func (n *NATS) Env(role string) []string {
	return []string{
		"GUNHEAT_NATS_URL=" + n.URL, "GUNHEAT_NATS_CA=" + n.path("certificate.pem"),
		"GUNHEAT_NATS_CREDENTIALS=" + n.path(role+".credentials"),
	}
}

// Wipe kills every node, deletes all that they stored, and starts them again.
func (n *NATS) Wipe() {
	n.t.Helper()
	for i, node := range n.Nodes {
		node.Kill()
		check(n.t, os.RemoveAll(filepath.Join(n.storeOf(i), "jetstream")))
	}
	for _, node := range n.Nodes {
		node.Restart()
	}
	n.awaitNodes()
}

// MoveStore restarts a node with an empty store in another folder.
func (n *NATS) MoveStore(node int, dir string) {
	n.t.Helper()
	n.Nodes[node].Kill()
	check(n.t, os.RemoveAll(n.storeOf(node)))
	check(n.t, os.Symlink(dir, n.storeOf(node)))
	n.Nodes[node].Restart()
	n.awaitNodes()
}

func (n *NATS) awaitNodes() {
	n.t.Helper()
	for _, node := range n.Nodes {
		node.Await("Server is ready")
	}
}

func (n *NATS) path(name string) string { return filepath.Join(n.dir, name) }

func (n *NATS) storeOf(node int) string { return n.path(fmt.Sprint("store", node)) }

func (n *NATS) write(name string, content []byte) string {
	check(n.t, os.WriteFile(n.path(name), content, 0o600))
	return n.path(name)
}

func (n *NATS) writeCertificate() {
	public, private, err := ed25519.GenerateKey(nil)
	check(n.t, err)
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	template.Subject.CommonName = "test"
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	check(n.t, err)
	key, err := x509.MarshalPKCS8PrivateKey(private)
	check(n.t, err)
	n.write("certificate.pem", pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))
	n.write("key.pem", pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))
}

// FreeAddress returns a HOST:PORT on loopback, for a process that must come back on the same one.
func FreeAddress(t testing.TB) string {
	t.Helper()
	port, err := storetest.FreePort()
	check(t, err)
	return fmt.Sprint("127.0.0.1:", port)
}
