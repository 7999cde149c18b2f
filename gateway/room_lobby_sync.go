package gateway

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

// stepTimeout bounds one round of queries.
const stepTimeout = 10 * time.Second

// lobbySync does a room socket's work in the database, in a goroutine of its own. It carries out the
// member's requests, reports that they are there, and looks for changes in the lobby.
type lobbySync struct {
	bus      *bus.Conn
	member   *roomMember
	requests chan room.Request
	updates  chan lobbyUpdate
	// ping is the socket's latest round trip, as a time.Duration.
	ping atomic.Int64
	// seen is what the client has been sent.
	seen roomView
}

// lobbyUpdate is some messages for the client, and the id of the battle in which it now has a tank.
type lobbyUpdate struct {
	messages []any
	driving  string
	memberID int
}

func newLobbySync(conn *bus.Conn, member *roomMember) *lobbySync {
	return &lobbySync{
		bus:      conn,
		member:   member,
		requests: make(chan room.Request, requestBurst),
		updates:  make(chan lobbyUpdate),
	}
}

// enqueue takes a request about the lobby, or reports false if too many are waiting.
func (s *lobbySync) enqueue(request room.Request) bool {
	select {
	case s.requests <- request:
		return true
	default:
		return false
	}
}

// run returns the reason why the socket must close.
func (s *lobbySync) run(ctx context.Context) error {
	defer s.reportGone(ctx)
	changed, stop, err := s.bus.Listen(dispatch.RoomTopic(s.member.roomID))
	if err != nil {
		return err
	}
	defer stop()
	report := time.NewTicker(lobby.ReportInterval)
	defer report.Stop()
	err = s.step(ctx, nil)
	for err == nil {
		select {
		case <-changed:
			err = s.step(ctx, nil)
		case <-report.C:
			err = s.step(ctx, s.report)
		case request := <-s.requests:
			err = s.step(ctx, func(ctx context.Context) ([]any, error) { return s.ask(ctx, request) })
		case <-ctx.Done():
			err = socket.ErrGone
		}
	}
	return err
}

// step does a task, if there is one. It then sends what has changed in the room, followed by the task's answers.
func (s *lobbySync) step(session context.Context, task func(context.Context) ([]any, error)) (err error) {
	ctx, cancel := context.WithTimeout(session, stepTimeout)
	defer cancel()
	var changes, answers []any
	if task != nil {
		answers, err = task(ctx)
	}
	if err == nil {
		changes, err = s.look(ctx)
	}
	// Driving needs no database, so an outage does not close the socket.
	outage := dispatch.Unavailable(err) || errors.Is(err, context.DeadlineExceeded)
	if err != nil && !outage {
		return err
	}
	select {
	case s.updates <- lobbyUpdate{append(changes, answers...), s.seen.driving, s.seen.room.You}:
		return nil
	case <-session.Done():
		return socket.ErrGone
	}
}

// look returns the messages for what has changed since the client was last told.
func (s *lobbySync) look(ctx context.Context) (messages []any, err error) {
	view, err := s.member.look(ctx, s.seen.lastLine)
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(view.room, s.seen.room) {
		messages = append(messages, room.LobbyMessage{Type: "room", Room: view.room})
	}
	if len(view.lines) > 0 {
		messages = append(messages, room.LinesMessage{Type: "lines", Lines: view.lines})
	}
	s.seen = view
	return messages, nil
}

func (s *lobbySync) report(ctx context.Context) ([]any, error) {
	if err := s.member.visitor.Check(ctx); err != nil {
		return nil, err
	}
	return nil, s.member.reportConnected(ctx, time.Duration(s.ping.Load()))
}

// ask carries out a request and returns its answer. It fails only if the socket must close.
func (s *lobbySync) ask(ctx context.Context, request room.Request) ([]any, error) {
	err := store.MissingAs(s.member.carryOut(ctx, request), lobby.ErrClosed)
	if err != nil {
		refused := s.member.gate.Explain(ctx, err)
		if refused.Kind.EndsStay() {
			return nil, refused
		}
		return []any{room.AnswerMessage{Type: "refused", ID: request.ID, Reason: refused.Reason}}, nil
	}
	if request.ID == 0 {
		return nil, nil
	}
	return []any{room.AnswerMessage{Type: "done", ID: request.ID}}, nil
}

func (s *lobbySync) reportGone(session context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(session), time.Second)
	defer cancel()
	_ = s.member.reportGone(ctx) // If this fails, the room notices the silence.
}
