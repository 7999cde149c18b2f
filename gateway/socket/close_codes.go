package socket

import (
	"context"
	"errors"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/room"
)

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

// closeCode chooses the close code for whatever ended a socket.
func (s *Server) closeCode(err error) (code int, reason string) {
	refused, _ := refusal.As(err)
	code, isRefusal := closeCodes[refused.Kind]
	switch {
	case err == nil:
		return frame.CloseFinished, ""
	case isRefusal:
		return code, refused.Reason
	case s.ctx.Err() != nil:
		return frame.CloseRestarting, "this gateway is stopping"
	case errors.Is(err, errStalled):
		s.dropped.Inc()
		return websocket.CloseAbnormalClosure, ""
	case errors.Is(err, ErrGone), errors.Is(err, context.Canceled):
		return websocket.CloseAbnormalClosure, ""
	case dispatch.Unavailable(err):
		return frame.CloseTryLater, "the server cannot reach its database or its message bus"
	}
	s.config.Log.Error("a socket failed", "error", err)
	return websocket.CloseInternalServerErr, "something went wrong in the server"
}
