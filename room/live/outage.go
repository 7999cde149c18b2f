package live

import (
	"context"
	"time"
)

const (
	// outageSilence is how long no gateway is heard before the server counts as away. Gateways pass on each
	// driver's heartbeats, and even without drivers they answer whether the room is paused every two seconds.
	outageSilence = 3 * time.Second
	// returnTime is how long a page may take to reconnect once the server is back. Its backoff is up to 5 s.
	returnTime = 6 * time.Second
)

// HoldThroughOutages feeds a match's pauses until ctx ends. It passes on the gateways' answers about the host's
// pause, which begins as paused. It adds a pause of its own while no driver can reach the battle: from when
// nothing more is heard from any gateway, until pages have had the time to reconnect.
func HoldThroughOutages(
	ctx context.Context,
	heard <-chan struct{},
	paused bool,
	answers <-chan bool,
	pauses chan<- bool,
) {
	silence := time.NewTimer(outageSilence)
	defer silence.Stop()
	var away bool
	var pagesBack <-chan time.Time
	hear := func() {
		silence.Reset(outageSilence)
		if away && pagesBack == nil {
			pagesBack = time.After(returnTime)
		}
	}
	for told := paused; ; {
		// A nil channel is never ready, so only a change is sent.
		var tell chan<- bool
		hold := paused || away
		if hold != told {
			tell = pauses
		}
		select {
		case tell <- hold:
			told = hold
		case <-heard:
			hear()
		case paused = <-answers:
			hear()
		case <-silence.C:
			away = true
			pagesBack = nil
		case <-pagesBack:
			away = false
			pagesBack = nil
		case <-ctx.Done():
			return
		}
	}
}
