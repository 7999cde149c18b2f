package refusal_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/gunheat/gunheat/internal/refusal"
)

func TestARefusalKeepsItsKindWhenItIsWrapped(t *testing.T) {
	err := fmt.Errorf("rename: %w", refusal.New(refusal.Conflict, "the name is taken"))
	if !refusal.Is(err, refusal.Invalid, refusal.Conflict) || refusal.Is(err, refusal.Invalid) {
		t.Errorf("%v is not a conflict alone", err)
	}
	if refusal.Is(errors.New("the disk is full"), refusal.Other) {
		t.Error("a fault counts as a refusal")
	}
}

func TestAWaitIsRoundedUpToWholeSeconds(t *testing.T) {
	for wait, want := range map[time.Duration]int{0: 0, time.Nanosecond: 1, time.Second: 1, 1001 * time.Millisecond: 2} {
		if got := (refusal.Error{RetryAfter: wait}).RetrySeconds(); got != want {
			t.Errorf("%v is %d seconds, want %d", wait, got, want)
		}
	}
}
