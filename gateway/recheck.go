package gateway

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// accessTime is how long a socket may go on with what it was allowed, before that is looked up again.
const accessTime = 5 * time.Second

// recheck is what a look-up found: a reason to end the watch, or the view to go on with.
type recheck struct {
	view access.View
	err  error
}

func (s *spectator) allowed(b *store.Battle) bool {
	return b.WatchToken == s.watchToken && s.view.MayWatch(*b)
}

func (s *spectator) accessIsDue(b *store.Battle, clock time.Time) bool {
	return !s.allowed(b) || s.found.Load() != nil || s.visitor.User.ID != "" && clock.Sub(s.checked) >= accessTime
}

// checkAccess ends a watch whose link has been replaced, whose battle has become private, or
// whose viewer has been signed out. It also notices a teammate who has stopped sharing.
func (s *spectator) checkAccess(b *store.Battle) error {
	if found := s.found.Swap(nil); found != nil {
		if s.view = found.view; found.err != nil {
			return found.err
		}
	}
	if !s.accessIsDue(b, time.Now()) {
		return nil
	}
	s.checked = time.Now()
	if !s.allowed(b) {
		// It may be the feed's row that is out of date.
		found := s.lookUp(s.socket.ctx, s.view, true)
		s.view = found.view
		return found.err
	}
	// Frames need no database, so they do not wait for this.
	view := s.view
	s.relay.running.Go(func() {
		ctx, cancel := context.WithTimeout(s.socket.ctx, accessTime)
		defer cancel()
		found := s.lookUp(ctx, view, !view.Public())
		if unanswered := ctx.Err() != nil || dispatch.Unavailable(found.err); !unanswered && (found.err != nil || !view.Public()) {
			s.found.Store(&found)
		}
	})
	return nil
}

// lookUp reads only those of the spectator's fields that never change.
func (s *spectator) lookUp(ctx context.Context, view access.View, readBattle bool) recheck {
	if err := s.visitor.Check(ctx); err != nil || !readBattle {
		return recheck{view, err}
	}
	current, err := s.relay.findWatched(ctx, s.watchToken, s.visitor.Caller)
	if err != nil {
		return recheck{view, err}
	}
	view = access.ViewOf(current, s.visitor.User)
	return recheck{view, checkSeat(s.form, view)}
}
