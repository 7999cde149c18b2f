package jail

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

var testTask = NewTask("test", func(input []byte) ([]byte, error) {
	switch string(input) {
	case "refuse":
		return nil, errors.New("no, thank you")
	case "environment":
		return []byte(os.Getenv("CANARY")), nil
	case "panic":
		panic("a fault of ours")
	case "sleep":
		time.Sleep(time.Hour)
	case "spin":
		for began := time.Now(); time.Since(began) < time.Hour; {
		}
	case "recurse":
		input = make([]byte, recurse(1<<30))
	case "hoard":
		var kept [][]byte
		for len(kept) < 1024 {
			kept = append(kept, make([]byte, 1<<20))
		}
	}
	return append(input, '!'), nil
})

func recurse(depth int) int {
	if depth == 0 {
		return 0
	}
	return recurse(depth-1) + 1
}

func TestTaskOutcomes(t *testing.T) {
	t.Setenv("CANARY", "secret")
	roomy := Limits{CPU: time.Minute, Wall: time.Minute, MemoryBytes: 64 << 20}
	for _, c := range []struct {
		input        string
		limits       Limits
		output, says string
	}{
		{"hello", roomy, "hello!", ""},
		{"environment", roomy, "", ""},
		{"refuse", roomy, "", "no, thank you"},
		{"panic", roomy, "", "the test process ended with status 2: panic: a fault of ours"},
		{"hoard", roomy, "", "went over its limit of 64 MiB of memory"},
		{"recurse", roomy, "", "went over its limit of 64 MiB of memory"},
		{"spin", Limits{CPU: time.Second}, "", "went over its limit of 1 s of CPU time"},
		{"sleep", Limits{Wall: 100 * time.Millisecond}, "", "went over its time limit of 0.1 s"},
	} {
		output, err := testTask.Run(t.Context(), []byte(c.input), c.limits)
		if string(output) != c.output || (err == nil) != (c.says == "") ||
			err != nil && !strings.HasPrefix(err.Error(), c.says) {
			t.Errorf("%s: got %q and %v", c.input, output, err)
		}
	}
}

func TestCancellingIsNotTheInputsFault(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := testTask.Run(ctx, []byte("sleep"), Limits{Wall: time.Minute})
	if !errors.Is(
		err,
		context.DeadlineExceeded,
	) {
		t.Errorf("got %v", err)
	}
}
