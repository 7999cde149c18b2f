package live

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

func takes(t *testing.T, b *inputBuffer, from int, want ...drive.Keys) {
	t.Helper()
	for i, keys := range want {
		if got := b.take(from + i).Keys; got != keys {
			t.Fatalf("tick %d has the keys %d, want %d", from+i, got, keys)
		}
	}
}

func TestInputsCountOnTheirTicksAndOnlyOnce(t *testing.T) {
	b := newInputBuffer(60)
	b.offer(0, 2, pressing(drive.Ahead, drive.Left))
	b.offer(0, 2, pressing(drive.Back, drive.Back, drive.Right))
	if b.acked != 5 || *b.lead != 2 {
		t.Errorf("acknowledged up to %d, with a lead of %d", b.acked, *b.lead)
	}
	takes(t, b, 0, 0, 0, drive.Ahead, drive.Left, drive.Right)
}

func TestASilentDriversKeysAreHeldForHalfASecondAndThenReleased(t *testing.T) {
	b := newInputBuffer(10)
	b.offer(0, 0, pressing(drive.Ahead))
	takes(t, b, 0, slices.Repeat([]drive.Keys{drive.Ahead}, 6)...)
	before := b.away()
	if takes(t, b, 6, 0); before || !b.away() {
		t.Errorf("away before the release: %v, after it: %v", before, b.away())
	}
}

func TestALateInputCountsOnTheNextTickAndALateTapStillFires(t *testing.T) {
	b := newInputBuffer(60)
	b.offer(10, 5, pressing(drive.Fire, drive.Left))
	if takes(t, b, 10, drive.Left|drive.Fire, drive.Left); *b.lead != -5 {
		t.Errorf("the lead is %d", *b.lead)
	}
}

func TestInputsTooFarAheadAreIgnored(t *testing.T) {
	b := newInputBuffer(60)
	b.offer(0, 1<<30, pressing(drive.Back))
	b.offer(0, room.MaxLead, pressing(drive.Ahead, drive.Back))
	if len(b.queue) != 1 || b.acked != room.MaxLead+1 {
		t.Errorf("it keeps %v, and has acknowledged up to %d", b.queue, b.acked)
	}
}

func TestADriverWhoIsAlwaysLateCostsLockstepAFifthOfItsSpeed(t *testing.T) {
	const pace, ticks = 20, 10_000
	b := newInputBuffer(pace)
	var waited time.Duration
	for seq := range ticks {
		// Coming back on a new socket buys no more patience.
		b.release(seq, false)
		for ; b.holdsUp(seq); waited += time.Millisecond {
			b.charge(time.Millisecond)
		}
		if b.take(seq); seq == 0 && waited != fullPatience {
			t.Fatalf("the first wait was %v", waited)
		}
	}
	if played := ticks * time.Second / pace; waited < played/5 || waited > played/4+fullPatience {
		t.Errorf("waited %v for %v of play", waited, played)
	}
}

func TestLockstepDoesNotWaitForADriverWhoIsNotThere(t *testing.T) {
	b := newInputBuffer(10)
	neverCame := b.holdsUp(0)
	b.offer(0, 0, pressing(0))
	takes(t, b, 0, make([]drive.Keys, 100)...)
	if neverCame || b.holdsUp(100) {
		t.Errorf("it waits for one who never came: %v, and for one who is long silent: %v", neverCame, b.holdsUp(100))
	}
}
