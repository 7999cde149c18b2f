//go:build linux

package deploy_test

import (
	"testing"
	"time"

	"github.com/gunheat/gunheat/test/e2e"
)

func TestSupervisorsWaitOutAWorkersGrace(t *testing.T) {
	duration := func(pattern, text, unit string) time.Duration {
		parsed, err := time.ParseDuration(captures(pattern, text)[0] + unit)
		check(t, err)
		return parsed
	}
	help, err := output("", nil, e2e.Gunheat(t, ""), "worker", "--help")
	check(t, err)
	// After its grace, a worker may take a few seconds to exit.
	needed := duration(`--stop-grace=(\w+)`, help, "") + 10*time.Second
	for supervisor, timeout := range map[string]time.Duration{
		"systemd": duration(`TimeoutStopSec=(\d+)`, read(t, "systemd/gunheat-worker.service"), "s"),
		"Compose": duration(`stop_grace_period: (\w+)`, read(t, "../docker-compose.yml"), ""),
	} {
		if timeout < needed {
			t.Errorf("%s kills a worker after %v, and it may need %v", supervisor, timeout, needed)
		}
	}
}
