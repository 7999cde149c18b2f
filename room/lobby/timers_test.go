package lobby_test

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/room"
)

func TestAPauseKeepsItsLengthThroughAnOutageOrAStepOfTheClock(t *testing.T) {
	for _, step := range []time.Duration{time.Hour, -time.Hour} {
		l := newTable(t, "ada")
		l.do("ada", sit)
		l.start()
		l.do("ada", room.Request{Type: "pause"})
		l.ChangedAt = l.Now
		l.Now = l.Now.Add(step)
		l.SkipOutage()
		l.pass(4*time.Minute+50*time.Second, "ada")
		before := l.Paused()
		l.pass(20*time.Second, "ada")
		if !before || l.Paused() {
			t.Errorf("after a step of %v, paused just before its end: %v, just after: %v", step, before, l.Paused())
		}
	}
}
