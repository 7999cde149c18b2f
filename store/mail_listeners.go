package store

import "sync"

// mailListeners holds the functions that want to know when a user has a new message.
type mailListeners struct {
	functions sync.Map
}

// OnMail calls notify after each commit that gave a user a message, until stop is called.
func (s *Store) OnMail(notify func(userID string)) (stop func()) {
	s.listeners.functions.Store(&notify, notify)
	return func() { s.listeners.functions.Delete(&notify) }
}

func (l *mailListeners) announce(userIDs []string) {
	for _, userID := range userIDs {
		for _, notify := range l.functions.Range {
			notify.(func(string))(userID)
		}
	}
}
