package watch

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

// recheckInterval is how long a socket may go on with what it was allowed, before that is looked up again.
const recheckInterval = 5 * time.Second

// recheck is what a new look at a spectator's rights found: a reason to close the socket, or the view to go on with.
type recheck struct {
	view access.View
	err  error
}

// stillAllowed judges by the feed's copy of the battle, and so needs no database.
func (s *spectator) stillAllowed(b *store.Battle) bool {
	return b.WatchToken == s.watchToken && s.view.MayWatch(*b)
}

// recheckIsDue reports whether checkAccess has anything to do.
func (s *spectator) recheckIsDue(b *store.Battle, now time.Time) bool {
	if !s.stillAllowed(b) || s.rechecked.Load() != nil {
		return true
	}
	signedIn := s.visitor.ID != ""
	return signedIn && now.Sub(s.checkedAt) >= recheckInterval
}

// checkAccess ends a watch whose link has been replaced, whose battle has become private, or
// whose viewer has been signed out. It also notices a teammate who has stopped sharing.
func (s *spectator) checkAccess(b *store.Battle) error {
	if found := s.rechecked.Swap(nil); found != nil {
		s.view = found.view
		if found.err != nil {
			return found.err
		}
	}
	if !s.recheckIsDue(b, time.Now()) {
		return nil
	}
	s.checkedAt = time.Now()
	if !s.stillAllowed(b) {
		// The feed's copy of the battle may be out of date, so the database decides.
		found := s.lookUp(s.socket.Context(), s.view, true)
		s.view = found.view
		return found.err
	}
	view := s.view
	s.relay.sockets.Go(func() { s.recheckInBackground(view) })
	return nil
}

// recheckInBackground lets frames go on flowing while the database is slow or away.
// It leaves what it finds for the next checkAccess.
func (s *spectator) recheckInBackground(view access.View) {
	ctx, cancel := context.WithTimeout(s.socket.Context(), recheckInterval)
	defer cancel()
	// Only a view with private parts can change through something that the feed does not show.
	viewMayChange := !view.Public()
	found := s.lookUp(ctx, view, viewMayChange)
	if ctx.Err() != nil || dispatch.Unavailable(found.err) {
		return
	}
	if found.err != nil || viewMayChange {
		s.rechecked.Store(&found)
	}
}

// lookUp checks the visitor's token and, if asked to, reads the battle again. It may run beside the
// spectator's goroutine, so it reads only those of the spectator's fields that never change.
func (s *spectator) lookUp(ctx context.Context, view access.View, readBattle bool) recheck {
	err := s.visitor.Check(ctx)
	if err != nil || !readBattle {
		return recheck{view, err}
	}
	current, err := s.relay.findBattle(ctx, s.watchToken, s.visitor.Caller)
	if err != nil {
		return recheck{view, err}
	}
	view = access.ViewOf(current, s.visitor.User)
	return recheck{view, checkSeat(s.form, view)}
}
