package gateway

import (
	"context"
	"errors"
	"net/http"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

// serveSocket opens a socket even for a bad request, because a browser can read a close code but
// not an HTTP status. Only one over its limit is refused outright, which costs least. It
// returns at once, so that the request's buffers are freed.
func (r *relay) serveSocket(w http.ResponseWriter, request *http.Request, admit func(*access.Visitor) (session, error)) {
	r.running.Add(1)
	defer r.running.Done()
	var talk session
	leave := func() {}
	visitor, err := r.routes.Gate.Visit(request)
	if refusal.Is(err, refusal.TooMany) {
		r.routes.WriteProblem(w, request, err)
		return
	}
	if err == nil {
		leave = visitor.Leave
		talk, err = admit(visitor)
	}
	conn, upgradeErr := r.upgrader.Upgrade(lineResponse{w}, request, nil)
	if upgradeErr != nil {
		leave()
		return
	}
	socket := openSocket(r.ctx, conn, r.StallTimeout, talk.incoming)
	r.running.Add(1)
	socket.conclude = func(err error) {
		if errors.Is(err, errHandedOver) {
			return
		}
		socket.close(r.farewell(err))
		leave()
		r.running.Done()
	}
	go func() {
		if err == nil {
			err = talk.run(socket)
		}
		socket.conclude(err)
	}()
}

// session is what happens on a socket.
type session struct {
	// run returns nil once the socket has had its last message.
	run func(*socket) error
	// incoming gets the client's messages. If it is nil, they are ignored.
	incoming chan<- []byte
}

// closeCodes has the code with which each kind of refusal closes a socket.
var closeCodes = map[refusal.Kind]int{
	refusal.Malformed:   frame.CloseBadRequest,
	refusal.SignedOut:   frame.CloseSignedOut,
	refusal.NotFound:    frame.CloseUnknown,
	refusal.Unavailable: frame.CloseTryLater,
	refusal.Left:        room.CloseLeft,
	refusal.RoomClosed:  room.CloseEnded,
	refusal.RoomFull:    room.CloseFull,
	refusal.NotAdmitted: room.CloseRefused,
	refusal.Kicked:      room.CloseKicked,
	refusal.Replaced:    room.CloseReplaced,
	refusal.Silent:      room.CloseSilent,
	refusal.Flooding:    room.CloseFlooding,
}

// farewell chooses the close code for whatever ended a socket.
func (r *relay) farewell(err error) (code int, reason string) {
	refused, _ := refusal.As(err)
	code, isRefusal := closeCodes[refused.Kind]
	switch {
	case err == nil:
		return frame.CloseFinished, ""
	case isRefusal:
		return code, refused.Reason
	case r.ctx.Err() != nil:
		return frame.CloseRestarting, "this gateway is stopping"
	case errors.Is(err, errStalled):
		r.dropped.Inc()
		return websocket.CloseAbnormalClosure, ""
	case errors.Is(err, errGone), errors.Is(err, context.Canceled):
		return websocket.CloseAbnormalClosure, ""
	case dispatch.Unavailable(err):
		return frame.CloseTryLater, "the server cannot reach its database or its message bus"
	}
	r.Log.Error("a socket failed", "error", err)
	return websocket.CloseInternalServerErr, "something went wrong in the server"
}
