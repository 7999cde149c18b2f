package live_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/room/live"
)

func TestABattleStandsStillWhileNoGatewayIsHeardAndUntilPagesAreBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		heard := make(chan struct{})
		answers := make(chan bool)
		pauses := make(chan bool, 100)
		go live.HoldThroughOutages(t.Context(), heard, false, answers, pauses)
		paused := false
		expect := func(want bool, when string) {
			t.Helper()
			synctest.Wait()
			for len(pauses) > 0 {
				paused = <-pauses
			}
			if paused != want {
				t.Fatalf("%s, paused is %v", when, paused)
			}
		}
		hearFor := func(seconds int) {
			for range seconds {
				heard <- struct{}{}
				pass(time.Second)
			}
		}

		hearFor(10)
		expect(false, "while only the drivers' gateways are heard")
		for range 5 {
			answers <- false
			pass(2 * time.Second)
		}
		expect(false, "while gateways answer, and every driver has gone")
		pass(2 * time.Second)
		expect(true, "once no gateway is heard")
		pass(time.Hour)
		answers <- false
		hearFor(5)
		expect(true, "while pages are still reconnecting")
		hearFor(2)
		expect(false, "after that")

		answers <- true
		pass(time.Hour)
		hearFor(10)
		expect(true, "after an outage in the host's pause")
	})
}
