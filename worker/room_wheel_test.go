package worker

import (
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/room/drive"
)

func pressing(keys ...drive.Keys) (inputs []drive.Input) {
	for _, k := range keys {
		inputs = append(inputs, drive.Input{Keys: k})
	}
	return inputs
}

func takes(t *testing.T, w *wheel, from int, want ...drive.Keys) {
	t.Helper()
	for i, keys := range want {
		if got := w.take(from + i).Keys; got != keys {
			t.Fatalf("tick %d has the keys %d, want %d", from+i, got, keys)
		}
	}
}

func TestInputsCountOnTheirTicksAndOnlyOnce(t *testing.T) {
	w := newWheel(60)
	w.offer(0, 2, pressing(drive.Ahead, drive.Left))
	w.offer(0, 2, pressing(drive.Back, drive.Back, drive.Right))
	if w.acked != 5 || *w.lead != 2 {
		t.Errorf("acknowledged up to %d, with a lead of %d", w.acked, *w.lead)
	}
	takes(t, w, 0, 0, 0, drive.Ahead, drive.Left, drive.Right)
}

func TestASilentDriversKeysAreHeldForHalfASecondAndThenReleased(t *testing.T) {
	w := newWheel(10)
	w.offer(0, 0, pressing(drive.Ahead))
	takes(t, w, 0, slices.Repeat([]drive.Keys{drive.Ahead}, 6)...)
	before := w.away()
	if takes(t, w, 6, 0); before || !w.away() {
		t.Errorf("away before the release: %v, after it: %v", before, w.away())
	}
}

func TestALateInputCountsOnTheNextTickAndALateTapStillFires(t *testing.T) {
	w := newWheel(60)
	w.offer(10, 5, pressing(drive.Fire, drive.Left))
	if takes(t, w, 10, drive.Left|drive.Fire, drive.Left); *w.lead != -5 {
		t.Errorf("the lead is %d", *w.lead)
	}
}

func TestInputsTooFarAheadAreIgnored(t *testing.T) {
	w := newWheel(60)
	w.offer(0, 1<<30, pressing(drive.Back))
	w.offer(0, room.MaxLead, pressing(drive.Ahead, drive.Back))
	if len(w.queue) != 1 || w.acked != room.MaxLead+1 {
		t.Errorf("it keeps %v, and has acknowledged up to %d", w.queue, w.acked)
	}
}

func TestADriverWhoIsAlwaysLateCostsLockstepAFifthOfItsSpeed(t *testing.T) {
	const pace, ticks = 20, 10_000
	w := newWheel(pace)
	var waited time.Duration
	for seq := range ticks {
		// Coming back on a new socket buys no more patience.
		w.release(seq, false)
		for ; w.holdsUp(seq); waited += time.Millisecond {
			w.charge(time.Millisecond)
		}
		if w.take(seq); seq == 0 && waited != fullPatience {
			t.Fatalf("the first wait was %v", waited)
		}
	}
	if played := ticks * time.Second / pace; waited < played/5 || waited > played/4+fullPatience {
		t.Errorf("waited %v for %v of play", waited, played)
	}
}

func TestLockstepDoesNotWaitForADriverWhoIsNotThere(t *testing.T) {
	w := newWheel(10)
	neverCame := w.holdsUp(0)
	w.offer(0, 0, pressing(0))
	takes(t, w, 0, make([]drive.Keys, 100)...)
	if neverCame || w.holdsUp(100) {
		t.Errorf("it waits for one who never came: %v, and for one who is long silent: %v", neverCame, w.holdsUp(100))
	}
}
