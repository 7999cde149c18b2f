//go:build linux

package chaos_test

import (
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/test/e2e"
)

// auditor hears each chunk of frames as NATS stores it, and demands that none repeats a frame.
// Spectators cannot check that: a gateway skips repeats, and a stale worker's frames are right
// for as long as its battle has had no live input.
type auditor struct {
	t      *testing.T
	config bus.Config
	chunks atomic.Int64

	mu sync.Mutex
	// conn is nil during a wipe, after which battles rightly start over.
	conn *bus.Conn
	// newest has an entry for each battle that is followed.
	newest map[string]extent
}

// extent is where a stored chunk is in the stream, and the seq after its last frame.
type extent struct {
	sequence uint64
	end      int
}

// newAuditor returns one that hears nothing until connect.
func newAuditor(t *testing.T) *auditor { return &auditor{t: t, newest: map[string]extent{}} }

func (a *auditor) connect(nats *e2e.NATS) {
	env := map[string]string{}
	for _, variable := range nats.Env("gateway") {
		name, value, _ := strings.Cut(variable, "=")
		env[name] = value
	}
	a.config = bus.Config{
		URL:             nats.URL,
		CAFile:          env["GUNHEAT_NATS_CA"],
		CredentialsFile: env["GUNHEAT_NATS_CREDENTIALS"],
		Log:             slog.New(slog.DiscardHandler),
	}
	a.resume()
	a.t.Cleanup(a.pause)
}

// lose removes every job from NATS, and one battle's frames. That battle then rightly starts over.
func (a *auditor) lose(battleID string) error {
	return errors.Join(a.conn.ForgetJobs(a.t.Context()), a.conn.ForgetFrames(a.t.Context(), battleID))
}

func (a *auditor) pause() {
	a.mu.Lock()
	conn := a.conn
	a.conn = nil
	a.mu.Unlock()
	if conn != nil {
		conn.Close()
	}
}

func (a *auditor) resume() {
	var conn *bus.Conn
	e2e.Eventually(a.t, "the auditor reaches NATS", func() bool {
		conn, _ = bus.Connect(a.config)
		return conn != nil
	})
	a.mu.Lock()
	defer a.mu.Unlock()
	a.conn = conn
	for battleID := range a.newest {
		a.subscribe(battleID)
	}
}

func (a *auditor) follow(battleID string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.subscribe(battleID)
}

func (a *auditor) subscribe(battleID string) {
	conn := a.conn
	if a.newest[battleID] = (extent{}); conn == nil {
		return
	}
	_, err := conn.Follow(battleID, func(chunk *bus.Chunk) {
		a.mu.Lock()
		defer a.mu.Unlock()
		if chunk != nil && a.conn == conn {
			a.hear(battleID, chunk)
		}
	})
	if err != nil {
		a.t.Error(err)
	}
}

// hear allows gaps, which are what it missed while its own node was down. It also allows a new
// start, which a stale worker can make once a finished battle's frames have been removed.
func (a *auditor) hear(battleID string, chunk *bus.Chunk) {
	before := a.newest[battleID]
	if chunk.Sequence <= before.sequence {
		return
	}
	if 0 < chunk.First && chunk.First < before.end {
		a.t.Errorf(
			"battle %s: frames from %d were stored at %d in the stream, after those up to %d at %d: two workers wrote them",
			battleID,
			chunk.First,
			chunk.Sequence,
			before.end-1,
			before.sequence,
		)
	}
	a.newest[battleID] = extent{chunk.Sequence, chunk.End()}
	a.chunks.Add(1)
}

// stored is how many frames of a battle are known to be in the stream.
func (a *auditor) stored(battleID string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.newest[battleID].end
}
