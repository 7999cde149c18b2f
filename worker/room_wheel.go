package worker

import (
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	// fullPatience is the longest that lockstep waits for one driver. It comes back over
	// patienceRefill times as much play.
	fullPatience   = time.Second
	patienceRefill = 4
)

// wheel is one driver's seat: the inputs that wait for their ticks, and how punctual they have been.
type wheel struct {
	pace  int
	queue map[int]drive.Input
	// acked is the seq after the latest input.
	acked int
	// lead is the least by which an input came early since it was last told, or nil.
	lead *int

	last drive.Input
	// silent counts the ticks since last, and tapped keeps a shot that came late and is already released.
	silent int
	tapped drive.Keys
	late   bool
	// absent is set until a socket comes, and when it says that nobody is at the keys.
	absent bool

	patience time.Duration
	// excused drivers have used up their patience, and are not waited for until it is full.
	excused bool
}

func newWheel(pace int) *wheel {
	return &wheel{pace: pace, queue: map[int]drive.Input{}, absent: true, patience: fullPatience}
}

// release lets go of the keys, and forgets the inputs for the ticks from next on.
func (w *wheel) release(next int, absent bool) {
	clear(w.queue)
	w.acked, w.last, w.tapped, w.silent, w.absent = next, drive.Input{}, 0, 0, absent
}

// offer takes inputs for the ticks from seq on, when next is the one about to be played.
func (w *wheel) offer(next, seq int, inputs []drive.Input) {
	for _, input := range inputs {
		if seq >= w.acked && seq <= next+room.MaxLead {
			if w.lead == nil || seq-next < *w.lead {
				w.lead = new(seq - next)
			}
			if w.acked, w.absent = seq+1, false; seq >= next {
				w.queue[seq] = input
			} else {
				w.last, w.silent, w.tapped = input, 0, w.tapped|input.Keys&drive.Fire
			}
		}
		seq++
	}
}

// take returns the input that counts for a tick.
func (w *wheel) take(seq int) drive.Input {
	input, came := w.queue[seq]
	delete(w.queue, seq)
	if w.late = !came; came {
		w.last, w.silent = input, 0
	} else {
		w.silent++
		input = drive.Fill(w.last, w.silent, w.pace)
	}
	input.Keys, w.tapped = input.Keys|w.tapped, 0
	if w.patience += time.Second / time.Duration(w.pace*patienceRefill); w.patience >= fullPatience {
		w.patience, w.excused = fullPatience, false
	}
	return input
}

// away reports whether the keys have been released for want of a driver.
func (w *wheel) away() bool { return w.absent || drive.Released(w.silent, w.pace) }

// holdsUp reports whether lockstep must wait with a tick.
func (w *wheel) holdsUp(seq int) bool { return w.acked <= seq && !w.away() && !w.excused }

// charge counts a wait against the driver's patience.
func (w *wheel) charge(waited time.Duration) {
	if w.patience -= waited; w.patience <= 0 {
		w.patience, w.excused = 0, true
	}
}
