package dispatch_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
)

func TestAnOwnersMessageIsOfferedUntilStoredAndThenNeverAgain(t *testing.T) {
	r := newRig(t)
	b := r.battles(t, 1)[0]
	message := job.Input{SendID: "first"}
	if _, err := r.Tell(t.Context(), b.ID, message, time.Millisecond); !errors.Is(err, dispatch.ErrNotYet) {
		t.Fatalf("with no worker, sending gave %v", err)
	}

	offered, stop, err := r.worker.OfferedInputs(b.ID, 10)
	defer must(stop, err)()
	go func() {
		// This worker misses the first offer.
		<-offered
		taken := <-offered
		taken.Frame = 7
		// If this fails, so does the sender's wait.
		_, _ = bus.KeepInputs.Ask(t.Context(), r.worker, job.Inputs{Battle: b.ID, Inputs: []job.Input{taken}})
	}()
	if stored := must(r.Tell(t.Context(), b.ID, message, patience)); stored.Frame != 7 {
		t.Errorf("the receipt is %+v", stored)
	}

	must(0, r.Cancel(t.Context(), b))
	if stored := must(r.Tell(t.Context(), b.ID, message, patience)); stored.Frame != 7 {
		t.Errorf("sending it again after the end gave %+v", stored)
	}
	if _, err := r.Tell(t.Context(), b.ID, job.Input{SendID: "late"}, patience); !errors.Is(err, dispatch.ErrEnded) {
		t.Errorf("a new message after the end gave %v", err)
	}
}

func TestABotsMessagesReachItsOwnerOnceHoweverOftenTheyAreReported(t *testing.T) {
	r := newRig(t)
	b := r.battles(t, 1)[0]
	awaitNotice := r.listen(dispatch.MailboxTopic(r.userID))
	sent := []job.OwnerMessage{{Content: []byte("one")}, {Content: []byte("two")}}
	// A worker that takes a battle over reports it from the start.
	for _, count := range []int{1, 2, 2} {
		must(bus.PostOwnerMessages.Ask(t.Context(), r.worker, job.OwnerMessages{Battle: b.ID, Messages: sent[:count]}))
	}
	awaitNotice()

	var texts []string
	for _, m := range r.mail("message") {
		texts = append(texts, *m.Text)
	}
	if !slices.Equal(texts, []string{"one", "two"}) {
		t.Errorf("the owner got %q", texts)
	}
}
