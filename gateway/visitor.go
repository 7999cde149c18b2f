package gateway

import (
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// accessTime is how long a socket may go on with what it was allowed, before that is looked up again.
const accessTime = 5 * time.Second

var errUnknownBattle = refusal{frame.CloseUnknown, "no battle has this watch link, or it is private"}

// serveSocket opens a socket even for a bad request, because a browser can read a close code but
// not an HTTP status. Only one over its limit is refused outright, which costs least. It
// returns at once, so that the request's buffers are freed.
func (r *relay) serveSocket(w http.ResponseWriter, request *http.Request, admit func(*api.Visitor) (session, error)) {
	r.running.Add(1)
	defer r.running.Done()
	var talk session
	leave := func() {}
	visitor, err := r.routes.Visit(request)
	if _, tooMany := errors.AsType[huma.StatusError](err); tooMany {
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
		if errors.Is(err, api.ErrSignedOut) {
			err = refusal{frame.CloseSignedOut, err.Error()}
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

func (s *spectator) allowed(b *store.Battle) bool {
	return b.WatchToken == s.watchToken && s.view.MayWatch(*b)
}

func (s *spectator) accessIsDue(b *store.Battle, clock time.Time) bool {
	return !s.allowed(b) || s.visitor.User.ID != "" && clock.Sub(s.checked) >= accessTime
}

// checkAccess ends a watch whose link has been replaced, whose battle has become private, or
// whose viewer has been signed out.
func (s *spectator) checkAccess(b *store.Battle) error {
	if !s.accessIsDue(b, time.Now()) {
		return nil
	}
	allowed := s.allowed(b)
	s.checked = time.Now()
	err := s.visitor.Check(s.socket.ctx)
	if err == nil && !allowed {
		// It may be the feed's row that is out of date.
		_, err = s.relay.findWatched(s.socket.ctx, s.watchToken, s.visitor.User)
	}
	if allowed && dispatch.Unavailable(err) {
		// Frames need no database.
		return nil
	}
	return err
}
