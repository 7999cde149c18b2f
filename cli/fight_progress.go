package cli

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	// A run that ends within progressDelay never shows a bar.
	progressDelay    = 500 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	progressColumns  = 72
)

// progress is a bar on a terminal. It draws by itself, so that playing never waits for it.
type progress struct {
	round   atomic.Int64
	stopped chan struct{}
	drawing sync.WaitGroup
}

func startProgress(w io.Writer, rounds int, wanted bool) *progress {
	p := &progress{stopped: make(chan struct{})}
	if wanted && isTerminal(w) {
		p.drawing.Go(func() { p.draw(w, rounds) })
	}
	return p
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func (p *progress) reach(round int) {
	// Reading is far cheaper than writing, and this runs on every tick.
	if p.round.Load() != int64(round) {
		p.round.Store(int64(round))
	}
}

// stop returns once the bar is gone from the screen.
func (p *progress) stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *progress) draw(w io.Writer, rounds int) {
	began := time.Now()
	for wait := progressDelay; ; wait = progressInterval {
		select {
		case <-time.After(wait):
			fmt.Fprintf(w, "\r%-*s", progressColumns, progressLine(int(p.round.Load()), rounds, time.Since(began)))
		case <-p.stopped:
			if wait != progressDelay {
				fmt.Fprintf(w, "\r%*s\r", progressColumns, "")
			}
			return
		}
	}
}

func progressLine(done, rounds int, elapsed time.Duration) string {
	const cells = 30
	filled := cells * done / rounds
	line := fmt.Sprintf("%s%s round %d of %d", strings.Repeat("█", filled), strings.Repeat("░", cells-filled), done+1, rounds)
	if done > 0 {
		left := elapsed / time.Duration(done) * time.Duration(rounds-done)
		line += fmt.Sprintf(", %v left", left.Round(time.Second))
	}
	return line
}
