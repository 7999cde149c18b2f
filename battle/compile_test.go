//go:build unix

package battle_test

import (
	"syscall"
	"testing"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/sandbox/jail"
)

// childFaults rises whenever a child process has run and ended.
func childFaults(t *testing.T) int64 {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage); err != nil {
		t.Fatal(err)
	}
	return usage.Minflt
}

// buildWithin reports whether a new runner on the cache accepts the bot, and whether a child process ran meanwhile.
func buildWithin(t *testing.T, cache string, wait time.Duration, bot source.Upload) (accepted, ranChild bool) {
	builder, err := battle.NewRunner(battle.Config{CacheDir: cache, CompileLimits: jail.Limits{Wall: wait}})
	if err != nil {
		t.Fatal(err)
	}
	defer builder.Close()
	before := childFaults(t)
	built, err := builder.Build(t.Context(), bot)
	if err != nil {
		t.Fatal(err)
	}
	return built.Module != nil, childFaults(t) > before
}

// It is not parallel, since other tests have children too.
func TestAModuleIsTriedInAChildOnlyUntilItHasMetTheLimits(t *testing.T) {
	cache := t.TempDir()
	bot := rawBot(t, "")
	if accepted, ranChild := buildWithin(t, cache, time.Minute, bot); !accepted || !ranChild {
		t.Errorf("a new module: accepted %v, ran a child %v", accepted, ranChild)
	}
	if accepted, ranChild := buildWithin(t, cache, time.Minute, bot); !accepted || ranChild {
		t.Errorf("the same again: accepted %v, ran a child %v", accepted, ranChild)
	}
	if accepted, ranChild := buildWithin(t, cache, time.Minute, rawBot(t, "nop")); !accepted || !ranChild {
		t.Errorf("another module: accepted %v, ran a child %v", accepted, ranChild)
	}
	for range 2 {
		if accepted, _ := buildWithin(t, cache, time.Nanosecond, bot); accepted {
			t.Error("accepted under a limit that it never met")
		}
	}
}
