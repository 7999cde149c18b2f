package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// Work that ends within progressDelay shows no progress at all.
	progressDelay = 500 * time.Millisecond
	// These are the times between two updates on a terminal, and in a file or a pipe.
	terminalInterval = 100 * time.Millisecond
	logInterval      = 5 * time.Second

	progressColumns = 72
)

// Progress shows how far some work has got: as one line that is rewritten on a terminal, and as a
// line now and then elsewhere. It draws in its own goroutine, so that the work never waits for it.
type Progress struct {
	began   time.Time
	line    atomic.Pointer[string]
	stopped chan struct{}
	drawing sync.WaitGroup
	// round is the one that ShowRound was last given.
	round int
}

// StartProgress returns a display that the caller must Stop.
func StartProgress(w io.Writer) *Progress {
	return startProgress(w, IsTerminal(w))
}

// StartBar is StartProgress for one battle, whose progress is shown only on a terminal, and only if it is wanted.
func StartBar(w io.Writer, wanted bool) *Progress {
	if !wanted || !IsTerminal(w) {
		w = io.Discard
	}
	return StartProgress(w)
}

func startProgress(w io.Writer, onTerminal bool) *Progress {
	p := &Progress{began: time.Now(), stopped: make(chan struct{}), round: -1}
	p.drawing.Go(func() {
		if onTerminal {
			p.rewriteLine(w)
		} else {
			p.logLines(w)
		}
	})
	return p
}

// Show sets the line to draw next.
func (p *Progress) Show(format string, args ...any) {
	p.line.Store(new(fmt.Sprintf(format, args...)))
}

// ShowRound shows a bar for a battle's rounds. It is cheap enough to call on every tick.
func (p *Progress) ShowRound(round, rounds int) {
	if round == p.round {
		return
	}
	p.round = round
	const cells = 30
	filled := cells * round / rounds
	bar := strings.Repeat("█", filled) + strings.Repeat("░", cells-filled)
	if round == 0 {
		p.Show("%s round 1 of %d", bar, rounds)
	} else {
		p.Show("%s round %d of %d, %v left", bar, round+1, rounds, p.TimeLeft(round, rounds))
	}
}

// TimeLeft estimates how long the rest of the work will take, once at least one step of it is done.
func (p *Progress) TimeLeft(done, steps int) time.Duration {
	perStep := time.Since(p.began) / time.Duration(done)
	return (perStep * time.Duration(steps-done)).Round(time.Second)
}

// Stop returns once the line is gone from the terminal.
func (p *Progress) Stop() {
	close(p.stopped)
	p.drawing.Wait()
}

func (p *Progress) rewriteLine(w io.Writer) {
	drawn := false
	for wait := progressDelay; p.sleep(wait); wait = terminalInterval {
		if line := p.line.Swap(nil); line != nil {
			fmt.Fprintf(w, "\r%-*s", progressColumns, *line)
			drawn = true
		}
	}
	if drawn {
		fmt.Fprintf(w, "\r%*s\r", progressColumns, "")
	}
}

func (p *Progress) logLines(w io.Writer) {
	for p.sleep(logInterval) {
		if line := p.line.Swap(nil); line != nil {
			fmt.Fprintln(w, *line)
		}
	}
}

// sleep reports false if the display was stopped first.
func (p *Progress) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-p.stopped:
		return false
	}
}
