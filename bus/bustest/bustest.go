// Package bustest gives tests a real NATS server, with a gateway's account and a worker's.
package bustest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
)

// Release is the release of the connections made here.
const Release = "the test's release"

// Streams are settings under which a lost job comes round again quickly.
var Streams = bus.Streams{AckWait: time.Second, FramesAge: time.Hour, FramesBytes: 1 << 30}

// Server is a NATS server that lasts as long as a test.
type Server struct {
	*bus.Embedded
	t testing.TB
}

// Start starts a server that has no streams yet.
func Start(t testing.TB) Server {
	t.Helper()
	embedded, err := bus.Embed(t.TempDir(), "", Log(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(embedded.Close)
	return Server{embedded, t}
}

// Gateway connects as a gateway.
func (s Server) Gateway() *bus.Conn {
	s.t.Helper()
	return s.keep(s.Connect(Release, Log(s.t)))
}

// Worker connects as a worker of some release.
func (s Server) Worker(release string) *bus.Conn {
	s.t.Helper()
	return s.keep(bus.Connect(bus.Config{
		URL: s.Address.String(), CredentialsFile: s.CredentialsFile, Worker: true, Release: release, Log: Log(s.t),
	}))
}

func (s Server) keep(conn *bus.Conn, err error) *bus.Conn {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(conn.Close)
	return conn
}

// Log returns a logger whose lines are shown if the test fails.
func Log(t testing.TB) *slog.Logger {
	return slog.New(slog.NewTextHandler(testLog{t}, nil))
}

type testLog struct{ t testing.TB }

// Write drops what comes once the test is over, as NATS's callbacks may.
func (l testLog) Write(line []byte) (int, error) {
	select {
	case <-l.t.Context().Done():
		return len(line), nil
	default:
		return l.t.Output().Write(line)
	}
}
