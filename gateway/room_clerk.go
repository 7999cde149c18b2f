package gateway

import (
	"context"
	"errors"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/lobby"
	"github.com/gunheat/gunheat/store"
)

const (
	// reportTime is how often a socket tells its room that it is open, and looks for what it has missed.
	reportTime = 3 * time.Second
	errandTime = 10 * time.Second
)

// clerk does a room socket's work in the database.
type clerk struct {
	relay    *relay
	member   *roomMember
	requests chan room.Request
	news     chan news
	// ping is a time.Duration.
	ping atomic.Int64
	seen roomView
}

// news is some messages for the client, and the id of the battle in which it now has a tank.
type news struct {
	messages []any
	driving  string
	memberID int
}

func newClerk(r *relay, member *roomMember) *clerk {
	return &clerk{relay: r, member: member, requests: make(chan room.Request, requestBurst), news: make(chan news)}
}

func (c *clerk) take(request room.Request) bool {
	select {
	case c.requests <- request:
		return true
	default:
		return false
	}
}

// work returns the reason why the socket must end.
func (c *clerk) work(ctx context.Context) error {
	defer c.sayGoodbye(ctx)
	changed, stop, err := c.relay.Bus.Listen(dispatch.RoomTopic(c.member.roomID))
	if err != nil {
		return err
	}
	defer stop()
	report := time.NewTicker(reportTime)
	defer report.Stop()
	for err = c.errand(ctx, nil); err == nil; {
		select {
		case <-changed:
			err = c.errand(ctx, nil)
		case <-report.C:
			err = c.errand(ctx, c.report)
		case request := <-c.requests:
			err = c.errand(ctx, func(ctx context.Context) ([]any, error) { return c.ask(ctx, request) })
		case <-ctx.Done():
			err = errGone
		}
	}
	return err
}

// errand does a task, if there is one, and sends what has changed in the room, and then the task's own messages.
func (c *clerk) errand(socket context.Context, task func(context.Context) ([]any, error)) (err error) {
	ctx, cancel := context.WithTimeout(socket, errandTime)
	defer cancel()
	var changes, answers []any
	if task != nil {
		answers, err = task(ctx)
	}
	if err == nil {
		changes, err = c.look(ctx)
	}
	// Driving needs no database.
	if outage := dispatch.Unavailable(err) || errors.Is(err, context.DeadlineExceeded); err != nil && !outage {
		return err
	}
	select {
	case c.news <- news{append(changes, answers...), c.seen.driving, c.seen.room.You}:
		return nil
	case <-socket.Done():
		return errGone
	}
}

func (c *clerk) look(ctx context.Context) (messages []any, err error) {
	sight, err := c.member.look(ctx, c.seen.lastLine)
	if err != nil {
		return nil, err
	}
	if !reflect.DeepEqual(sight.room, c.seen.room) {
		messages = append(messages, room.LobbyMessage{Type: "room", Room: sight.room})
	}
	if len(sight.lines) > 0 {
		messages = append(messages, room.LinesMessage{Type: "lines", Lines: sight.lines})
	}
	c.seen = sight
	return messages, nil
}

func (c *clerk) report(ctx context.Context) ([]any, error) {
	if err := c.member.visitor.Check(ctx); err != nil {
		return nil, err
	}
	return nil, c.member.reportConnected(ctx, time.Duration(c.ping.Load()))
}

// ask carries out a request and returns its answer. It fails only if the socket must close.
func (c *clerk) ask(ctx context.Context, request room.Request) ([]any, error) {
	err := store.MissingAs(c.member.carryOut(ctx, request), lobby.ErrClosed)
	if err != nil {
		refused := c.member.gate.Explain(ctx, err)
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

func (c *clerk) sayGoodbye(socket context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(socket), time.Second)
	defer cancel()
	_ = c.member.reportGone(ctx) // If this fails, the room notices the silence.
}
