package worker

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// share runs battles on one slot for a simulated while, and counts each one's slices.
func share(t *testing.T, parties ...party) (slices []int) {
	slices = make([]int, len(parties))
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 1000*timeSlice)
		defer cancel()
		s := newSlots(1)
		for i, p := range parties {
			go func() {
				turn := s.newTurn(p)
				defer turn.release()
				for turn.acquire(ctx) == nil && ctx.Err() == nil {
					slices[i]++
					time.Sleep(timeSlice)
				}
			}()
			synctest.Wait()
		}
		time.Sleep(1002 * timeSlice)
		synctest.Wait()
		if s.free != 1 || len(s.waiting) > 0 {
			t.Errorf("%d slots are free and %d turns wait, once all have left", s.free, len(s.waiting))
		}
	})
	return slices
}

func TestSlotsAreSharedByAddressThenByUserAndThenByBattle(t *testing.T) {
	a, b := party{"home", "a", job.Live}, party{"school", "b", job.Live}
	classmate := party{"school", "c", job.Live}
	batchA, batchB := party{"home", "a", job.Batch}, party{"school", "b", job.Batch}
	for name, c := range map[string]struct {
		parties []party
		want    []int
	}{
		"more battles gain a user nothing":    {[]party{a, a, a, a, b}, []int{125, 125, 125, 125, 500}},
		"more guests gain an address nothing": {[]party{a, b, classmate}, []int{500, 250, 250}},
		"a batch battle gets a small share":   {[]party{batchA, b}, []int{48, 952}},
		"a user's batch ends one by one":      {[]party{batchA, batchA}, []int{1000, 0}},
		"two users' batches advance together": {[]party{batchA, batchB}, []int{500, 500}},
	} {
		t.Run(strings.ReplaceAll(name, "'", ""), func(t *testing.T) {
			got := share(t, c.parties...)
			for i := range got {
				if got[i] < c.want[i]-5 || got[i] > c.want[i]+5 {
					t.Fatalf("the slices went %v, want about %v", got, c.want)
				}
			}
		})
	}
}

func TestAJobThatCannotYieldLosesItsSlotOnlyToOtherUsers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSlots(1)
		granted := func(owner string) bool {
			ctx, cancel := context.WithTimeout(t.Context(), 2*overdueTime)
			defer cancel()
			return s.newTurn(party{"home", owner, job.Live}).acquire(ctx) == nil
		}
		stuck, again, another := granted("a"), granted("a"), granted("b")
		if !stuck || again || !another {
			t.Errorf("granted to the stuck job: %v, to its owner's next: %v, to another's: %v", stuck, again, another)
		}
	})
}

func TestPaceDoesNotDrift(t *testing.T) {
	clock := pacer{pace: 30, first: 100, start: time.Unix(0, 0)}
	if due := clock.due(100 + 30*86400); !due.Equal(time.Unix(86400, 0)) {
		t.Errorf("a day's frames end at %v", due.UTC())
	}
}
