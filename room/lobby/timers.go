package lobby

import (
	"fmt"
	"slices"
	"time"
)

const (
	// ReportInterval is how often each open socket tells its room so.
	ReportInterval = 3 * time.Second
	// silenceTime is how long a member counts as connected after their gateway last said so.
	silenceTime = 12 * time.Second
	// hostGrace is how long a disconnected host keeps the role, which outlasts reloading the page.
	// memberGrace is how long any member keeps their place, which outlasts a change of network.
	hostGrace   = 20 * time.Second
	memberGrace = 2 * time.Minute
	// maxPause bounds how long a room holds a worker's memory and does nothing with it.
	maxPause = 5 * time.Minute
)

// SkipOutage comes before any change, and stops the room's timers for the time in which no socket reported.
// Either the server was away then, which is nobody's fault, or nobody was in the room to be kept waiting.
// A clock that has been set back makes the outage negative.
func (l *Lobby) SkipOutage() {
	gap := l.Now.Sub(l.ChangedAt)
	outage := gap - max(-ReportInterval, min(gap, ReportInterval))
	for i := range l.Members {
		m := &l.Members[i]
		m.SeenAt = m.SeenAt.Add(outage)
	}
	if l.Paused() {
		l.Match.PausedUntil = l.Match.PausedUntil.Add(outage)
	}
}

// Tidy applies the timeouts: it notices silent members, replaces an absent host, removes members who have
// been away too long, and ends a pause that has run out.
func (l *Lobby) Tidy() {
	for i := range l.Members {
		m := &l.Members[i]
		if m.Connected && l.Now.Sub(m.SeenAt) > silenceTime {
			m.Connected = false
			// Their grace period starts only now, because it may be their gateway that has gone.
			m.SeenAt = l.Now
		}
	}
	goneFor := func(m Member, grace time.Duration) bool { return !m.Connected && l.Now.Sub(m.SeenAt) > grace }
	next := l.find(present)
	if next != nil && goneFor(*l.host(), hostGrace) {
		l.promote(next)
	}
	for _, m := range slices.Clone(l.Members) {
		if goneFor(m, memberGrace) && m.ID != l.Host && !l.Drives(&m) {
			l.remove(&m, "has been away too long, and lost their place")
		}
	}
	if l.Paused() && !l.Now.Before(l.Match.PausedUntil) {
		l.ExpirePause()
	}
}

// PauseLeft is how much longer a pause had to run at the room's latest change.
func (l *Lobby) PauseLeft() time.Duration { return l.Match.PausedUntil.Sub(l.ChangedAt) }

// ExpirePause ends a pause that has lasted too long, if there is one.
func (l *Lobby) ExpirePause() {
	if l.Paused() {
		l.Match.PausedUntil = time.Time{}
		l.log(fmt.Sprintf("The pause has lasted %.0f minutes, so the battle goes on", maxPause.Minutes()))
	}
}
