package bus

import (
	"context"
	"log/slog"
	"time"

	"github.com/gunheat/gunheat/internal/diskfull"
)

// healthInterval is how often an embedded server's health is looked at.
const healthInterval = 250 * time.Millisecond

func (e *Embedded) checkDisk() error { return diskfull.Check(e.settings.StoreDir) }

// keepHealthy restarts the server after a failed write, from which NATS does not recover by itself. It first
// waits until the disk has room, because a server that starts without any may not open its streams.
// Clients reconnect by themselves, and every message that was acknowledged is still there.
func (e *Embedded) keepHealthy(ctx context.Context, log *slog.Logger) {
	failedChecks := 0
	for Pause(ctx, healthInterval) == nil {
		running := e.server.Load()
		problem := running.Healthz(nil).Error
		if problem == "" {
			failedChecks = 0
			continue
		}
		// One failure is not enough: a stream that is just being made fails the check too.
		failedChecks++
		if failedChecks == 2 {
			log.Warn("the embedded NATS stores nothing: battles wait until its disk has room", "error", problem)
		}
		if failedChecks < 2 || e.checkDisk() != nil {
			continue
		}
		shutDown(running)
		if err := e.start(log); err != nil {
			log.Warn("could not restart the embedded NATS, and will keep trying", "error", err)
			continue
		}
		log.Info("restarted the embedded NATS")
		failedChecks = 0
	}
}
