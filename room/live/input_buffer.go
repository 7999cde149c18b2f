package live

import (
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

const (
	// fullPatience is the longest that lockstep waits for one driver.
	fullPatience = time.Second
	// patienceRefill is how many seconds of play give back one second of patience.
	patienceRefill = 4
)

// inputBuffer holds one seat's inputs until their ticks come, and tracks how punctual its driver has been.
type inputBuffer struct {
	pace int
	// queue has the inputs that came early, by seq.
	queue map[int]drive.Input
	// acked is the seq after that of the latest input.
	acked int
	// lead is the fewest ticks by which an input came early, since the driver was last told. It is nil if none came.
	lead *int

	// last is the input that is repeated while none comes, and silentTicks counts the ticks since it.
	last        drive.Input
	silentTicks int
	// lateFire holds the fire key of an input that came too late, so that a quick tap still shoots.
	lateFire drive.Keys
	// late says that the latest tick's input was missing, and was filled in.
	late bool
	// absent is set until a socket comes, and whenever the socket says that nobody is at the keys.
	absent bool

	// patience is how much longer lockstep would wait for this driver.
	patience time.Duration
	// excused says that the patience ran out. The driver is not waited for until it is full again.
	excused bool
}

func newInputBuffer(pace int) *inputBuffer {
	return &inputBuffer{pace: pace, queue: map[int]drive.Input{}, absent: true, patience: fullPatience}
}

// release lets go of the keys, and forgets the inputs for the ticks from next on.
func (b *inputBuffer) release(next int, absent bool) {
	clear(b.queue)
	b.acked = next
	b.last = drive.Input{}
	b.lateFire = 0
	b.silentTicks = 0
	b.absent = absent
}

// offer takes inputs for the ticks from first on, when next is the tick about to be played.
func (b *inputBuffer) offer(next, first int, inputs []drive.Input) {
	for i, input := range inputs {
		seq := first + i
		repeated := seq < b.acked
		if repeated || seq > next+room.MaxLead {
			continue
		}
		if b.lead == nil || seq-next < *b.lead {
			b.lead = new(seq - next)
		}
		b.acked = seq + 1
		b.absent = false
		if seq >= next {
			b.queue[seq] = input
			continue
		}
		// Its own tick has been played, so it counts on the next one.
		b.last = input
		b.silentTicks = 0
		b.lateFire |= input.Keys & drive.Fire
	}
}

// take returns the input that counts for a tick.
func (b *inputBuffer) take(seq int) drive.Input {
	input, came := b.queue[seq]
	delete(b.queue, seq)
	b.late = !came
	if came {
		b.last = input
		b.silentTicks = 0
	} else {
		b.silentTicks++
		input = drive.Fill(b.last, b.silentTicks, b.pace)
	}
	input.Keys |= b.lateFire
	b.lateFire = 0

	b.patience += time.Second / time.Duration(b.pace*patienceRefill)
	if b.patience >= fullPatience {
		b.patience = fullPatience
		b.excused = false
	}
	return input
}

// away reports whether the keys have been released for want of a driver.
func (b *inputBuffer) away() bool {
	return b.absent || drive.Released(b.silentTicks, b.pace)
}

// holdsUp reports whether lockstep must wait for this seat's input to a tick.
func (b *inputBuffer) holdsUp(seq int) bool {
	return b.acked <= seq && !b.away() && !b.excused
}

// charge counts a wait against the driver's patience.
func (b *inputBuffer) charge(waited time.Duration) {
	b.patience -= waited
	if b.patience <= 0 {
		b.patience = 0
		b.excused = true
	}
}
