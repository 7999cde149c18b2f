//go:build linux

package noisy_test

import (
	"context"
	"database/sql"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/prometheus/procfs"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/test/e2e"
)

// memoryCap is the memory of the machine that the server is meant to fit.
const memoryCap = 4_000_000_000

// server is a gunheat serve with default limits. It believes X-Forwarded-For, so that users can have
// different addresses on loopback.
type server struct {
	t       testing.TB
	process *e2e.Process
	url     string
	data    string
	worker  int
}

func startServer(t testing.TB) *server {
	binary := *program
	if binary == "" {
		binary = e2e.Gunheat(t, "")
	}
	s := &server{t: t, data: t.TempDir()}
	s.process = e2e.Start(t, e2e.NoToolchains, binary, "serve",
		"--listen="+e2e.FreeAddress(t),
		"--data="+s.data,
		"--memory=3GiB",
		"--trusted-proxies=127.0.0.1/32",
	)
	s.url = s.process.Client().URL
	return s
}

// visitor returns someone at an address who has not signed in.
func (s *server) visitor(address string) *e2e.Client {
	client := e2e.NewClient(s.t, s.url)
	client.Header.Set("X-Forwarded-For", address)
	return client
}

// copyBattle stores more battles like a finished one, and restarts the server.
func (s *server) copyBattle(id string, copies int) {
	s.process.Stop()
	db, err := sql.Open("sqlite", filepath.Join(s.data, "gunheat.db"))
	check(s.t, err)
	copyRows(s.t, db, "battles", id, copies, "id", "watch_token")
	copyRows(s.t, db, "seats", id, copies, "battle_id")
	check(s.t, db.Close())

	s.process.Restart()
	s.process.Await("worker started")
	e2e.Eventually(s.t, "the server has settled", func() bool {
		return s.process.Client().Get("/api/v1/showcase").Status == http.StatusOK
	})
}

// copyRows copies a battle's rows in a table, with a new number in each unique column. The first of those
// holds the battle's id. It asks for the other columns, so that it suits any release's tables.
func copyRows(t testing.TB, db *sql.DB, table, id string, copies int, unique ...string) {
	var list string
	check(t, db.QueryRow(`SELECT group_concat(name) FROM pragma_table_info($1)`, table).Scan(&list))
	values := strings.Split(list, ",")
	for i, column := range values {
		if slices.Contains(unique, column) {
			values[i] = "printf('%026d', n)"
		}
	}
	_, err := db.Exec(`WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < $2)
		INSERT INTO `+table+` (`+list+`)
		SELECT `+strings.Join(values, ",")+` FROM `+table+`, copies WHERE `+unique[0]+` = $1`, id, copies)
	check(t, err)
}

// capMemory kills the server if its processes together exceed memoryCap, as a container would.
func (s *server) capMemory() {
	workers := e2e.Children(s.t, s.process.PID(), "worker --supervised")
	if len(workers) != 1 {
		s.t.Fatalf("serve has %d workers", len(workers))
	}
	s.worker = workers[0]

	var watching sync.WaitGroup
	s.t.Cleanup(watching.Wait)
	watching.Go(func() {
		peak := uint64(0)
		for peak <= memoryCap && pause(s.t.Context(), 50*time.Millisecond) {
			peak = max(peak, resident(s.process.PID())+resident(s.worker))
		}
		s.t.Logf("the server's memory peaked at %d MiB", peak>>20)
		if peak > memoryCap {
			s.t.Error("the server ran out of memory")
			s.process.Signal(syscall.SIGKILL)
		}
	})
}

// resident is a process's memory without the pages of files, or 0 once it has ended.
func resident(pid int) uint64 {
	process, err := procfs.NewProc(pid)
	if err != nil {
		return 0
	}
	status, _ := process.NewStatus()
	return status.RssAnon
}

func (s *server) checkAlive() {
	if s.process.Exited() {
		s.t.Fatal("the gateway died")
	}
	if !slices.Contains(e2e.Children(s.t, s.process.PID(), "worker --supervised"), s.worker) {
		s.t.Error("the worker died")
	}
}

// pause waits, and reports whether the context still lasts.
func pause(ctx context.Context, length time.Duration) bool { return bus.Pause(ctx, length) == nil }
