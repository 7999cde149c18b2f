package storetest

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/store"
)

// StayUp lets time pass with a server running. AdvanceClock alone lets it pass with none.
func StayUp(t testing.TB, s *store.Store, duration time.Duration) {
	t.Helper()
	from := s.Now()
	s.AdvanceClock(duration)
	need(t, s.RecordUptime(t.Context(), from))
}
