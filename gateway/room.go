package gateway

import (
	"context"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"
	"golang.org/x/time/rate"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

const (
	// beatTime is how often a socket tells the worker that it is there, so a new worker soon knows.
	beatTime = 200 * time.Millisecond
	pingTime = 2 * time.Second
	deafTime = 15 * time.Second
	// Two drivers at 60 ticks a second send 120 messages, and a link that hiccups delivers seconds' worth at once.
	messageRate, messageBurst = 200, 600
	requestRate, requestBurst = 3, 40
	// queuedTicks is all that a driver who stops reading can cost. After a loss they get a snapshot.
	queuedTicks = 128
)

var (
	errFlooding = refusal.New(refusal.Flooding, "your page sent far more messages than a room needs")
	errDeaf     = refusal.New(refusal.Silent, "the server has not heard from you for 15 seconds")
)

// roomSocket is one member's socket. It passes inputs and ticks between the client and the worker,
// and leaves all that needs the database to its clerk, so a slow query never delays a tick.
type roomSocket struct {
	relay  *relay
	member *roomMember
	socket *socket
	clerk  *clerk

	messages, requests *rate.Limiter
	opened, pinged     time.Time
	answered           time.Time

	// These are about the latest battle in which the member had a tank. driving says that it goes on.
	battleID    string
	memberID    int
	driving     bool
	unsubscribe func()
	told        chan []byte
	lost        atomic.Bool
}

// room serves /ws/rooms/{id}.
func (r *relay) room(w http.ResponseWriter, request *http.Request) {
	roomID := chi.URLParam(request, "id")
	r.serveSocket(w, request, func(visitor *access.Visitor) (session, error) {
		incoming := make(chan []byte)
		// Entering waits for the upgrade, or a plain GET would replace the user's socket.
		return session{incoming: incoming, run: func(socket *socket) error {
			err := r.stayInRoom(socket, visitor, roomID, incoming)
			// The client's answer to the close may lie behind messages that nobody wants now.
			go discard(socket.ctx, incoming)
			return err
		}}, nil
	})
}

func discard(ctx context.Context, incoming <-chan []byte) {
	for slow := rate.NewLimiter(messageRate, messageBurst); slow.Wait(ctx) == nil; {
		select {
		case <-incoming:
		case <-ctx.Done():
		}
	}
}

func (r *relay) stayInRoom(socket *socket, visitor *access.Visitor, roomID string, incoming <-chan []byte) error {
	member, err := enterRoom(socket.ctx, r.routes.Gate, visitor, roomID)
	if err != nil {
		return err
	}
	s := &roomSocket{
		relay: r, member: member, socket: socket, clerk: newClerk(r, member),
		messages: rate.NewLimiter(messageRate, messageBurst), requests: rate.NewLimiter(requestRate, requestBurst),
		opened: time.Now(), answered: time.Now(), unsubscribe: func() {},
	}
	ctx, dismissClerk := context.WithCancel(socket.ctx)
	defer dismissClerk()
	ended := make(chan error, 1)
	r.running.Go(func() { ended <- s.clerk.work(ctx) })
	defer func() {
		s.unsubscribe()
		s.steer(room.Request{Type: "away"})
	}()
	beat := time.NewTicker(beatTime)
	defer beat.Stop()
	for err == nil {
		select {
		case text := <-s.told:
			err = socket.send(text)
		case text := <-incoming:
			err = s.receive(text)
		case news := <-s.clerk.news:
			err = s.show(news)
		case <-beat.C:
			err = s.beat()
		case err = <-ended:
		}
	}
	return err
}

func (s *roomSocket) receive(text []byte) error {
	if !s.messages.Allow() {
		return errFlooding
	}
	request, err := room.Parse(text)
	if err != nil {
		return refusal.New(refusal.Malformed, err.Error())
	}
	switch request.Type {
	case "inputs":
		s.steer(room.Request{Type: request.Type, Battle: request.Battle, Seat: request.Seat, Seq: request.Seq, Inputs: request.Inputs})
	case "away", "resync":
		// Snapshots are large, and share their way to the worker with everybody's inputs.
		if request.Snapshot != nil && !s.requests.Allow() {
			request.Snapshot = nil
		}
		s.steer(room.Request{Type: request.Type, Snapshot: request.Snapshot})
	case "ping":
		return s.socket.sendJSON(room.PingMessage{Type: "pong", At: request.At})
	case "pong":
		s.answered = time.Now()
		if ping := s.age() - request.At; ping >= 0 && ping < float64(deafTime.Milliseconds()) {
			s.clerk.ping.Store(int64(ping * float64(time.Millisecond)))
		}
	default:
		if !s.requests.Allow() || !s.clerk.take(request) {
			return s.socket.sendJSON(room.AnswerMessage{Type: "refused", ID: request.ID, Reason: "that is too much at once: wait a moment"})
		}
	}
	return nil
}

// age is the socket's own clock, in milliseconds.
func (s *roomSocket) age() float64 { return float64(time.Since(s.opened).Microseconds()) / 1000 }

func (s *roomSocket) steer(request room.Request) {
	if s.driving {
		s.relay.Bus.Steer(s.battleID, room.Steering{Member: s.memberID, Socket: s.member.socket, Request: request})
	}
}

func (s *roomSocket) beat() error {
	if time.Since(s.answered) > deafTime {
		return errDeaf
	}
	var word room.Request
	if len(s.told) == 0 && s.lost.Swap(false) {
		word.Type = "resync"
	}
	if s.steer(word); time.Since(s.pinged) < pingTime {
		return nil
	}
	s.pinged = time.Now()
	return s.socket.sendJSON(room.PingMessage{Type: "ping", At: s.age()})
}

// show sends what the clerk has found, and follows the member into a new battle. The last
// battle's subscription outlives it, so that its final ticks are not lost.
func (s *roomSocket) show(news news) (err error) {
	for _, message := range news.messages {
		if err := s.socket.sendJSON(message); err != nil {
			return err
		}
	}
	if s.driving = news.driving != ""; !s.driving || news.driving == s.battleID {
		return nil
	}
	s.unsubscribe()
	told := make(chan []byte, queuedTicks)
	stop, err := s.relay.Bus.ToldDriver(news.driving, s.member.socket, func(text []byte) {
		select {
		case told <- text:
		default:
			s.lost.Store(true)
		}
	})
	if err != nil {
		return err
	}
	s.battleID, s.memberID, s.told, s.unsubscribe = news.driving, news.memberID, told, stop
	s.steer(room.Request{})
	return nil
}
