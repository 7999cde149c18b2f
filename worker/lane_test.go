package worker

import (
	"testing"
	"time"
)

func TestWaitingJobsLeaveALaneTimeForNewOnes(t *testing.T) {
	const least = 250 * time.Millisecond
	for _, c := range []struct {
		name            string
		waiting         int64
		claimTime, want time.Duration
	}{
		{"a few come back soon, in case another worker has room", 4, 2 * time.Millisecond, least},
		{"a class takes a quarter of the lane's time", 200, 2 * time.Millisecond, 1600 * time.Millisecond},
		{"so do a few on a slow machine", 12, 50 * time.Millisecond, 2400 * time.Millisecond},
		{"an outage during a claim strands nothing", 12, time.Minute, maxWait},
	} {
		got := waitFor(least, c.waiting, c.claimTime)
		if got != c.want {
			t.Errorf("%s: the wait is %v, want %v", c.name, got, c.want)
		}
	}
}
