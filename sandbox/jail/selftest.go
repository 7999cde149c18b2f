package jail

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// probe tries what a confined program must and must not be able to do, and prints what worked.
var probe = NewTask("probe", func([]byte) ([]byte, error) {
	own, _ := os.ReadFile(os.Args[2])
	canary, _ := os.ReadFile(os.Args[3])
	return json.Marshal(probed{string(own), string(canary), connects(os.Args[4], false) || connects(os.Args[4], true)})
})

// connects may use multipath TCP, which reaches any TCP listener, and which Landlock's rules for TCP can miss.
func connects(address string, multipath bool) bool {
	dialer := net.Dialer{Timeout: 5 * time.Second}
	dialer.SetMultipathTCP(multipath)
	connection, err := dialer.Dial("tcp", address)
	if err == nil {
		connection.Close()
	}
	return err == nil
}

type probed struct {
	Own, Canary string
	Connected   bool
}

// SelfTest confines a program and has it try to read a fresh canary and to connect to a listener
// of our own. It describes the confinement that held, or says why there is none.
func SelfTest(ctx context.Context) (string, error) {
	version, err := landlockVersion()
	if err != nil {
		return "", err
	}
	secret := rand.Text()
	found, err := runProbe(ctx, secret, false)
	switch {
	case err != nil:
		return "", fmt.Errorf("test the confinement: %w", err)
	case found.Own != secret:
		return "", errors.New("a confined program could not read its own files")
	case found.Canary != "":
		return "", errors.New("a confined program read a file that Landlock should have kept from it")
	case found.Connected:
		return "", errors.New("a confined program opened a connection that should have been forbidden")
	}
	return fmt.Sprintf("Landlock %d: only its toolchain and the bot's files; no network", version), nil
}

func runProbe(ctx context.Context, secret string, unconfined bool) (found probed, err error) {
	scratch, err := os.MkdirTemp("", "gunheat-probe-")
	if err != nil {
		return found, err
	}
	defer os.RemoveAll(scratch)
	job := filepath.Join(scratch, "job")
	own, canary := filepath.Join(job, "own"), filepath.Join(scratch, "canary")
	err = errors.Join(
		os.Mkdir(job, 0o700),
		os.WriteFile(own, []byte(secret), 0o600),
		os.WriteFile(canary, []byte(secret), 0o600),
	)
	if err != nil {
		return found, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return found, err
	}
	defer listener.Close()
	result, err := Run(ctx, Command{
		Path: ownPath(), Args: []string{"{}", own, canary, listener.Addr().String()},
		Dir: job, Env: []string{roleVariable + "=" + probe.name},
		Read: []string{ownPath()}, Write: []string{job},
		Limits: Limits{Wall: time.Minute}, Unconfined: unconfined,
	})
	if err == nil && json.Unmarshal(result.Output, &found) != nil {
		err = fmt.Errorf("the probe failed: %.500s", strings.TrimSpace(string(result.Output)))
	}
	return found, err
}
