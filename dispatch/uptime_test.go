package dispatch

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/store/storetest"
)

func TestAGatewayRecordsItsUptimeButNotItsSleep(t *testing.T) {
	s := storetest.Open(t, storetest.SQLiteURL(t))
	record := (&Dispatcher{store: s}).uptimeRecorder()
	for _, wait := range []time.Duration{0, uptimeInterval, uptimeInterval, 1000 * time.Hour, uptimeInterval} {
		s.AdvanceClock(wait)
		if err := record(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	for duration, want := range map[time.Duration]bool{3 * uptimeInterval: true, 4 * uptimeInterval: false} {
		since, err := s.UptimeAgo(t.Context(), duration)
		if wasUp := since.UnixMilli() > 0; err != nil || wasUp != want {
			t.Errorf("it was up for %v: %v, %v", duration, wasUp, err)
		}
	}
}
