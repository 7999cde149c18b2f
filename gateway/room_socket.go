package gateway

import (
	"context"
	"net/http"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/time/rate"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

const (
	// heartbeatInterval is how often a socket tells the worker that it is there, so a new worker soon knows.
	heartbeatInterval = 200 * time.Millisecond
	// A client is pinged every pingInterval, and dropped once it has answered none for pongTimeout.
	pingInterval = 2 * time.Second
	pongTimeout  = 15 * time.Second
	// This rate limit counts all of a client's messages. Two drivers at 60 ticks a second send 120,
	// and a link that hiccups delivers seconds' worth at once.
	messageRate, messageBurst = 200, 600
	// This one counts the costly messages: requests about the lobby, and snapshots.
	requestRate, requestBurst = 3, 40
	// queuedTicks is all that a driver who stops reading can cost. After a loss they get a snapshot.
	queuedTicks = 128
)

var (
	errFlooding = refusal.New(refusal.Flooding, "your page sent far more messages than a room needs")
	errSilent   = refusal.New(refusal.Silent, "the server has not heard from you for 15 seconds")

	errLobbyInPacket = refusal.New(refusal.Malformed, "a request about the lobby cannot go in a packet")
)

// roomSocket is one member's socket. It passes inputs and ticks between the client and the worker,
// and leaves all that needs the database to its lobbySync, so a slow query never delays a tick.
type roomSocket struct {
	bus    *bus.Conn
	member *roomMember
	socket *socket.Socket
	lobby  *lobbySync
	// transport carries all that is not about the lobby.
	transport *roomTransport

	messageLimit *rate.Limiter
	requestLimit *rate.Limiter
	playLimit    *rate.Limiter
	openedAt     time.Time
	pingedAt     time.Time
	answeredAt   time.Time

	// These are about the latest battle in which the member had a tank. driving says that it goes on.
	battleID    string
	memberID    int
	driving     bool
	unsubscribe func()
	fromWorker  chan []byte
	// lost says that a message from the worker was dropped, because the client was too far behind.
	lost atomic.Bool
}

// serveRoom serves /ws/rooms/{id}.
func (r *socketRoutes) serveRoom(w http.ResponseWriter, request *http.Request) {
	roomID := chi.URLParam(request, "id")
	udpAddresses := r.datagrams.addressesFor(request)
	r.sockets.Serve(w, request, func(visitor *access.Visitor) (socket.Session, error) {
		incoming := make(chan []byte)
		// The visitor enters only after the upgrade. Otherwise a plain GET would replace their socket.
		run := func(opened *socket.Socket) error {
			err := r.stayInRoom(opened, visitor, roomID, udpAddresses, incoming)
			// The client's answer to the close may lie behind messages that nobody wants now.
			go discard(opened.Context(), incoming)
			return err
		}
		return socket.Session{Run: run, Incoming: incoming}, nil
	})
}

// discard reads and drops a client's messages, no faster than its rate limit.
func discard(ctx context.Context, incoming <-chan []byte) {
	limit := rate.NewLimiter(messageRate, messageBurst)
	for limit.Wait(ctx) == nil {
		select {
		case <-incoming:
		case <-ctx.Done():
		}
	}
}

// stayInRoom enters a room, and returns the reason why the socket must close.
func (r *socketRoutes) stayInRoom(
	opened *socket.Socket,
	visitor *access.Visitor,
	roomID string,
	udpAddresses []netip.AddrPort,
	incoming <-chan []byte,
) error {
	member, err := enterRoom(opened.Context(), r.gate, visitor, roomID)
	if err != nil {
		return err
	}
	s := &roomSocket{
		bus:          r.bus,
		member:       member,
		socket:       opened,
		lobby:        newLobbySync(r.bus, member),
		messageLimit: rate.NewLimiter(messageRate, messageBurst),
		requestLimit: rate.NewLimiter(requestRate, requestBurst),
		playLimit:    rate.NewLimiter(playRate, playBurst),
		openedAt:     time.Now(),
		answeredAt:   time.Now(),
		unsubscribe:  func() {},
	}
	ctx, stopSync := context.WithCancel(opened.Context())
	defer stopSync()
	s.transport = newRoomTransport(ctx, s, r.datagrams.Port, udpAddresses)
	syncEnded := make(chan error, 1)
	r.sockets.Go(func() { syncEnded <- s.lobby.run(ctx) })
	defer func() {
		s.unsubscribe()
		s.steer(room.Request{Type: "away"})
	}()
	heartbeat := time.NewTicker(heartbeatInterval)
	defer heartbeat.Stop()
	for err == nil {
		select {
		case text := <-s.fromWorker:
			err = s.transport.send(text)
		case text := <-incoming:
			err = s.transport.fromSocket(text)
		case text := <-s.transport.datagrams:
			err = s.transport.fromDatagram(text)
		case <-s.transport.retry:
			err = s.transport.flush()
		case update := <-s.lobby.updates:
			err = s.show(update)
		case <-heartbeat.C:
			err = s.heartbeat()
		case err = <-syncEnded:
		}
	}
	return err
}

// receive takes a client's message, whichever way it came.
func (s *roomSocket) receive(text []byte, inPacket bool) error {
	if !s.messageLimit.Allow() {
		return errFlooding
	}
	request, err := room.Parse(text)
	if err != nil {
		return refusal.New(refusal.Malformed, err.Error())
	}
	switch request.Type {
	case "inputs":
		s.steer(
			room.Request{
				Type:   request.Type,
				Battle: request.Battle,
				Seat:   request.Seat,
				Seq:    request.Seq,
				Inputs: request.Inputs,
			},
		)
	case "play":
		s.play(request)
	case "away", "resync":
		// Snapshots are large, and share their way to the worker with everybody's inputs.
		if request.Snapshot != nil && !s.requestLimit.Allow() {
			request.Snapshot = nil
		}
		s.steer(room.Request{Type: request.Type, Snapshot: request.Snapshot})
	case "ping":
		return s.transport.sendJSON(room.PingMessage{Type: "pong", At: request.At})
	case "pong":
		s.answeredAt = time.Now()
		ping := s.age() - request.At
		if ping >= 0 && ping < float64(pongTimeout.Milliseconds()) {
			s.lobby.ping.Store(int64(ping * float64(time.Millisecond)))
		}
	default:
		if inPacket {
			return errLobbyInPacket
		}
		if !s.requestLimit.Allow() || !s.lobby.enqueue(request) {
			return s.socket.SendJSON(
				room.AnswerMessage{Type: "refused", ID: request.ID, Reason: "that is too much at once: wait a moment"},
			)
		}
	}
	return nil
}

// age is the socket's own clock, in milliseconds.
func (s *roomSocket) age() float64 { return float64(time.Since(s.openedAt).Microseconds()) / 1000 }

// steer passes a request to the worker, if the member is driving.
func (s *roomSocket) steer(request room.Request) {
	if s.driving {
		s.bus.Steer(s.battleID, room.Steering{Member: s.memberID, Socket: s.member.socket, Request: request})
	}
}

// heartbeat tells the worker that the socket is there, and pings the client when that is due.
func (s *roomSocket) heartbeat() error {
	if time.Since(s.answeredAt) > pongTimeout {
		return errSilent
	}
	var request room.Request
	// A client that has lost ticks gets a snapshot, once it has read those that are waiting.
	if len(s.fromWorker) == 0 && s.lost.Swap(false) {
		request.Type = "resync"
	}
	s.steer(request)
	if time.Since(s.pingedAt) < pingInterval {
		return nil
	}
	s.pingedAt = time.Now()
	return s.socket.SendJSON(room.PingMessage{Type: "ping", At: s.age()})
}

// show sends the client an update from the lobby, and follows the member into a new battle.
func (s *roomSocket) show(update lobbyUpdate) error {
	for _, message := range update.messages {
		if err := s.socket.SendJSON(message); err != nil {
			return err
		}
	}
	s.driving = update.driving != ""
	if !s.driving || update.driving == s.battleID {
		return nil
	}
	return s.followBattle(update.driving, update.memberID)
}

// followBattle subscribes to a battle's worker. The subscription lasts until the next battle, and not
// just to this one's end, so that its final ticks are not lost.
func (s *roomSocket) followBattle(battleID string, memberID int) error {
	s.unsubscribe()
	fromWorker := make(chan []byte, queuedTicks)
	unsubscribe, err := s.bus.ToldDriver(battleID, s.member.socket, func(text []byte) {
		select {
		case fromWorker <- text:
		default:
			s.lost.Store(true)
		}
	})
	if err != nil {
		return err
	}
	// The client must hear of the battle from the lobby before it hears from the worker.
	s.transport.fence()
	s.battleID = battleID
	s.memberID = memberID
	s.fromWorker = fromWorker
	s.unsubscribe = unsubscribe
	s.steer(room.Request{})
	return nil
}
