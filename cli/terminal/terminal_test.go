package terminal

import (
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// screen hands over each write as it comes.
type screen chan string

func (s screen) Write(text []byte) (int, error) {
	s <- string(text)
	return len(text), nil
}

func TestTheProgressBarShowsTheRoundAndThenClearsItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := make(screen, 1000)
		bar := startProgress(shown, true)
		time.Sleep(10 * time.Second)
		bar.ShowRound(25, 100)
		last := <-shown
		if !strings.HasPrefix(last, "\r███████░") || !strings.Contains(last, "round 26 of 100, 30s left") {
			t.Errorf("the screen shows %q", last)
		}
		bar.Stop()
		close(shown)
		for last = range shown {
		}
		if strings.TrimSpace(last) != "" {
			t.Errorf("the screen was left with %q", last)
		}
	})
}

func TestProgressInALogIsALineNowAndThenAndNoBar(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		progress := StartProgress(&log)
		bar := StartBar(&log, true)
		for done := range 4 {
			progress.Show("%d of 4", done)
			bar.ShowRound(done, 4)
			time.Sleep(3 * time.Second)
		}
		progress.Stop()
		bar.Stop()
		if log.String() != "1 of 4\n3 of 4\n" {
			t.Errorf("the log holds %q", &log)
		}
	})
}

func TestAShellReadsAQuotedPathAsItWas(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no sh")
	}
	for _, path := range []string{"bots/zoë-2.js", "my bots", "it's", "~", "$HOME", "a;b", "*", `a\b`} {
		got, err := exec.Command("sh", "-c", "printf %s "+ShellWord(path)).Output()
		if err != nil || string(got) != path {
			t.Errorf("%q came back as %q: %v", path, got, err)
		}
	}
}
