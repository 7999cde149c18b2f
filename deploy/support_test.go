//go:build linux

// Package deploy_test runs the files in this folder, and docker-compose.yml, as far as that can
// be done without Docker, systemd or root: as local processes on loopback.
package deploy_test

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestMain(m *testing.M) { e2e.Main(m) }

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func write(t *testing.T, path, text string) string {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

// captures returns the first group of each match.
func captures(pattern, text string) (all []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, match[1])
	}
	return all
}

func need(t *testing.T, program, install string) string {
	t.Helper()
	// Debian keeps the programs of Postgres off the PATH.
	others, _ := filepath.Glob("/usr/lib/postgresql/*/bin/" + program)
	for _, candidate := range append([]string{program, "../.tools/conda/bin/" + program}, others...) {
		if path, err := exec.LookPath(candidate); err == nil {
			path, err = filepath.Abs(path)
			check(t, err)
			return path
		}
	}
	t.Skipf("this test needs %s: %s", program, install)
	return ""
}

func needFromConda(t *testing.T, program string) string {
	t.Helper()
	return need(t, program, "scripts/install-tools "+program+":"+program)
}

// output runs a command to its end, and returns its standard output.
func output(dir string, env []string, program string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.Command(program, args...)
	command.Dir, command.Env, command.Stderr = dir, slices.Concat(os.Environ(), env), &complaints
	printed, err := command.Output()
	if err != nil {
		err = fmt.Errorf("%s: %w: %s", filepath.Base(program), err, &complaints)
	}
	return string(printed), err
}

func natsServer(t *testing.T) string {
	t.Helper()
	path, err := output("", nil, "go", "tool", "-n", "nats-server")
	check(t, err)
	return strings.TrimSpace(path)
}

// copyNATSFolder puts the NATS files in a folder, with their addresses and paths made local.
func copyNATSFolder(t *testing.T, dir string, local *strings.Replacer) {
	t.Helper()
	paths, _ := filepath.Glob("nats/*")
	for _, path := range paths {
		write(t, filepath.Join(dir, filepath.Base(path)), local.Replace(read(t, path)))
	}
}

func portOf(address string) string {
	_, port, _ := net.SplitHostPort(address)
	return port
}

// loopbackCertificate is its own authority.
func loopbackCertificate(t *testing.T) (certificate, key string) {
	t.Helper()
	private, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	check(t, err)
	template := &x509.Certificate{
		IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
		NotAfter:    time.Now().Add(24 * time.Hour),
	}
	template.Subject.CommonName = "test"
	signed, err := x509.CreateCertificate(rand.Reader, template, template, private.Public(), private)
	check(t, err)
	encoded, err := x509.MarshalPKCS8PrivateKey(private)
	check(t, err)
	return string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})),
		string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: encoded}))
}

// playsABattle uses all that a worker's account must allow: a build, blobs both ways, and frames.
func playsABattle(t *testing.T, user *e2e.Client) {
	t.Helper()
	walls, _ := bots.Find("walls")
	duel := e2e.JSON{
		"bots":   []string{user.Upload("mine", string(walls.Upload.Content)), "sample/duck"},
		"rounds": 1,
		"seed":   1,
	}
	if s := user.Watch(user.Play(duel, 2000).WatchToken).ToEnd(); s.Result == nil || len(s.Frames) != s.Result.Ticks {
		t.Fatalf("%d frames, and then the result %v and the failure %q", len(s.Frames), s.Result, s.Failure)
	}
}
