// Package socket is the gateway's WebSockets: it admits and upgrades a request, runs a session on the
// socket, and chooses the close code from whatever ended that session.
//
// Besides the usual writes through gorilla/websocket, a socket takes offers. For those, this package
// frames messages by hand and writes them with a raw system call. That is kept on purpose. The library's
// PreparedMessage would share the framing, but its write may block, so every spectator would need a
// goroutine that wakes for every chunk. An offer never blocks, so one goroutine can serve hundreds of
// spectators and a slow one delays nobody. test/bench measures what a gateway carries that way.
// Only Prepare, Offer and Flush show any of this outside the package.
package socket

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/gorilla/websocket"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/refusal"
)

// Config is what a Server works with.
type Config struct {
	Gate *access.Gate
	// WriteProblem answers a request that gets no socket.
	WriteProblem func(http.ResponseWriter, *http.Request, error)
	// StallTimeout is how long a client may refuse to read before it is dropped.
	StallTimeout time.Duration
	Metrics      prometheus.Registerer
	Log          *slog.Logger
}

// Server opens all of one gateway's sockets, and keeps track of their goroutines.
type Server struct {
	config   Config
	upgrader websocket.Upgrader
	dropped  prometheus.Counter

	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
}

// NewServer returns a Server, which must be closed.
func NewServer(config Config) *Server {
	s := &Server{
		config: config,
		upgrader: websocket.Upgrader{
			ReadBufferSize:  128,
			WriteBufferPool: &sync.Pool{},
			// Any page may watch. The gate ignores a cookie that comes from another site.
			CheckOrigin: func(*http.Request) bool { return true },
			Error: func(w http.ResponseWriter, r *http.Request, status int, reason error) {
				// The protocol requires this header, and the library leaves it to this function.
				w.Header().Set("Sec-WebSocket-Version", "13")
				config.WriteProblem(w, r, huma.NewError(status, reason.Error()))
			},
		},
		dropped: promauto.With(config.Metrics).NewCounter(prometheus.CounterOpts{
			Name: "gunheat_spectators_dropped_total", Help: "Spectators dropped because they stopped reading.",
		}),
	}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

// Context ends when the server stops.
func (s *Server) Context() context.Context { return s.ctx }

// Go runs a function in a goroutine that Close waits for.
func (s *Server) Go(f func()) { s.running.Go(f) }

// Stop closes every socket, with a code that sends its client to another gateway.
func (s *Server) Stop() { s.stop() }

// Close stops the server, and waits for its sessions to end.
func (s *Server) Close() {
	s.stop()
	s.running.Wait()
}

// Session is what happens on a socket.
type Session struct {
	// Run returns nil once the socket has had its last message. A refusal sets the close code.
	Run func(*Socket) error
	// Incoming gets the client's messages. If it is nil, they are ignored.
	Incoming chan<- []byte
}

// Serve opens a socket for a request, and runs the session that admit returns for its visitor.
//
// It opens one even for a bad request, and closes it again, because a browser can read a close code but not
// an HTTP status. Only a visitor with too many sockets is refused outright, which costs least.
// It returns without waiting for the session, so that the request's buffers are freed.
func (s *Server) Serve(w http.ResponseWriter, request *http.Request, admit func(*access.Visitor) (Session, error)) {
	s.running.Add(1)
	defer s.running.Done()
	visitor, err := s.config.Gate.Visit(request)
	if refusal.Is(err, refusal.TooMany) {
		s.config.WriteProblem(w, request, err)
		return
	}
	var session Session
	leave := func() {}
	ctx := s.ctx
	if err == nil {
		ctx = visitor.Charge(ctx)
		leave = visitor.Leave
		session, err = admit(visitor)
	}
	conn, upgradeErr := s.upgrader.Upgrade(nonblockingResponse{w}, request, nil)
	if upgradeErr != nil {
		leave()
		return
	}
	socket := open(ctx, conn, s.config.StallTimeout, session.Incoming)
	s.running.Add(1)
	socket.conclude = func(err error) {
		socket.close(s.closeCode(err))
		leave()
		s.running.Done()
	}
	go func() {
		if err == nil {
			err = session.Run(socket)
		}
		socket.Conclude(err)
	}()
}

// SeqParameter reads a query parameter that says where in a sequence a socket begins or ends.
func SeqParameter(query url.Values, name string, otherwise int) (int, error) {
	if !query.Has(name) {
		return otherwise, nil
	}
	seq, err := strconv.Atoi(query.Get(name))
	if err != nil || seq < 0 {
		return 0, refusal.Newf(refusal.Malformed, "%s must be a seq: a whole number from 0", name)
	}
	return seq, nil
}
