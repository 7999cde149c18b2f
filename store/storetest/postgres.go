// Package storetest gives tests real databases: SQLite files, and a throw-away Postgres.
package storetest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	mathrand "math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

var errNoPostgres = errors.New("this test needs Postgres: sudo apt-get install postgresql")

// Postgres is a server on loopback, with a folder of its own.
type Postgres struct {
	programs, dir, password string
	port                    int
	server                  *exec.Cmd
}

// StartPostgres starts a server that lasts as long as the test, for one that wants to stop it.
func StartPostgres(t testing.TB) *Postgres {
	t.Helper()
	p, err := newPostgres()
	need(t, err)
	t.Cleanup(p.remove)
	return p
}

func need(t testing.TB, err error) {
	t.Helper()
	if errors.Is(err, errNoPostgres) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func findPrograms() (string, error) {
	initdb, err := exec.LookPath("initdb")
	if err == nil {
		// Not all of its siblings may have links on the path.
		initdb, err = filepath.EvalSymlinks(initdb)
	}
	if err == nil {
		return filepath.Dir(initdb), nil
	}
	// Debian keeps the server's programs off the path.
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		return "", errNoPostgres
	}
	return filepath.Dir(found[len(found)-1]), nil
}

func newPostgres() (_ *Postgres, err error) {
	p := &Postgres{password: rand.Text()}
	p.programs, err = findPrograms()
	if err != nil {
		return nil, err
	}
	p.port, err = FreePort()
	if err != nil {
		return nil, err
	}
	p.dir, err = os.MkdirTemp("", "gunheat-postgres-")
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			p.remove()
		}
	}()
	passwordFile := filepath.Join(p.dir, "password")
	if err := errors.Join(os.WriteFile(passwordFile, []byte(p.password), 0o644), handOver(p.dir)); err != nil {
		return nil, err
	}
	initdb := p.command(
		"initdb",
		"--no-sync",
		"--no-locale",
		"--encoding=UTF8",
		"--auth=scram-sha-256",
		"--username=gunheat",
		"--pwfile="+passwordFile,
	)
	if output, err := initdb.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return p, p.Start()
}

func (p *Postgres) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(
		filepath.Join(p.programs, program),
		append([]string{"-D", filepath.Join(p.dir, "data")}, args...)...)
	command.Dir = p.dir
	command.SysProcAttr = unprivileged()
	return command
}

// Start starts a stopped server on its old port, and waits until it answers.
func (p *Postgres) Start() error {
	p.server = p.command("postgres", "-h", "127.0.0.1", "-p", fmt.Sprint(p.port), "-k", "", "-F")
	var log strings.Builder
	p.server.Stderr = &log
	if err := p.server.Start(); err != nil {
		p.server = nil
		return err
	}
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
		err := p.execute("SELECT 1")
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			p.Stop()
			return fmt.Errorf("start Postgres: %w\n%s", err, log.String())
		}
	}
}

// Stop ends the server as a crash would, without a checkpoint.
func (p *Postgres) Stop() {
	if p.server != nil {
		_ = p.server.Process.Signal(immediateShutdown)
		_ = p.server.Wait()
		p.server = nil
	}
}

func (p *Postgres) remove() {
	p.Stop()
	_ = os.RemoveAll(p.dir)
}

func (p *Postgres) url() string {
	return fmt.Sprintf("postgres://gunheat:%s@127.0.0.1:%d/postgres?sslmode=disable", p.password, p.port)
}

func (p *Postgres) execute(statement string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	conn, err := pgx.Connect(ctx, p.url())
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	return err
}

// NewDatabase returns the URL of an empty database. It is a schema, which is much quicker to make.
func (p *Postgres) NewDatabase(t testing.TB) string {
	t.Helper()
	schema := "test_" + strings.ToLower(rand.Text())
	need(t, p.execute("CREATE SCHEMA "+schema))
	return p.url() + "&search_path=" + schema
}

var portsTaken sync.Map

// FreePort returns a port on loopback for a server that must come back on the same one. It is
// below the range from which the system gives ports to outgoing connections.
func FreePort() (port int, err error) {
	for range 100 {
		port = 20_000 + mathrand.IntN(12_000)
		_, taken := portsTaken.LoadOrStore(port, true)
		if taken {
			continue
		}
		var listener net.Listener
		listener, err = net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
		if err == nil {
			return port, listener.Close()
		}
	}
	return 0, fmt.Errorf("find a free port: %w", err)
}
