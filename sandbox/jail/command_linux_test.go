package jail

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func shell(t *testing.T, script string) Command {
	dir := t.TempDir()
	return Command{
		Path: "/bin/sh", Args: []string{"-c", script}, Dir: dir, Env: []string{"PATH=/usr/bin:/bin"},
		Read: []string{"/usr/bin", "/bin", "/dev/zero"}, Write: []string{dir}, Limits: Limits{Wall: time.Minute},
	}
}

func TestTheSelfTestCanTellConfinementFromNone(t *testing.T) {
	description, err := SelfTest(t.Context())
	if err != nil || !strings.HasPrefix(description, "Landlock") {
		t.Errorf("got %q, %v", description, err)
	}
	if found, err := runProbe(t.Context(), "secret", true); err != nil || found != (probed{"secret", "secret", true}) {
		t.Errorf("unconfined, the probe found %+v, %v", found, err)
	}
}

func TestAProgramHasOnlyWhatItIsGiven(t *testing.T) {
	t.Setenv("CANARY", "secret variable")
	given, other := t.TempDir(), t.TempDir()
	for dir, content := range map[string]string{given: "given file", other: "secret file"} {
		if err := os.WriteFile(filepath.Join(dir, "f"), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	command := shell(
		t,
		`echo own file >f; ln -s "$2/f" link; cat f "$1/f" "$2/f" link; env; echo >"$1/new"; echo >"$2/new"; exit 3`,
	)
	command.Args, command.Read = append(command.Args, "sh", given, other), append(command.Read, given)
	result, err := Run(t.Context(), command)
	printed := string(result.Output)
	if err != nil || result.Status != 3 || !strings.HasPrefix(printed, "own file\ngiven file") ||
		strings.Contains(printed, "secret") {
		t.Errorf("got status %d, %v:\n%s", result.Status, err, printed)
	}
	for _, dir := range []string{given, other} {
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("the program wrote to %s", dir)
		}
	}
}

func TestAProgramIsStoppedAtEachLimit(t *testing.T) {
	for _, c := range []struct {
		script string
		limits Limits
		want   Resource
	}{
		{"trap '' XCPU; while :; do :; done", Limits{CPU: time.Second}, CPU},
		{"exec head -c 2000000 /dev/zero >big", Limits{FileBytes: 1 << 20}, FileSize},
		{"sleep 600", Limits{Wall: 100 * time.Millisecond}, Wall},
	} {
		command := shell(t, c.script)
		command.Limits = c.limits
		_, err := Run(t.Context(), command)
		if limit := (*LimitError)(nil); !errors.As(err, &limit) || limit.Resource != c.want {
			t.Errorf("%s: got %v", c.script, err)
		}
	}
}

func TestStoppingAProgramStopsItsChildren(t *testing.T) {
	command := shell(t, "sleep 600 & echo $! >child; wait")
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		_, err := Run(ctx, command)
		ended <- err
	}()
	var child []byte
	eventually(t, "the child to start", func() bool {
		child, _ = os.ReadFile(filepath.Join(command.Dir, "child"))
		return len(child) > 0
	})
	cancel()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	eventually(t, "the child to end", func() bool {
		// A process that has ended has no command line, even before it is reaped.
		line, _ := os.ReadFile(filepath.Join("/proc", strings.TrimSpace(string(child)), "cmdline"))
		return len(line) == 0
	})
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestOutputIsCutShort(t *testing.T) {
	result, err := Run(t.Context(), shell(t, "head -c 5000000 /dev/zero"))
	if err != nil || result.Status != 0 || len(result.Output) != maxOutputBytes {
		t.Errorf("got %d bytes, status %d, %v", len(result.Output), result.Status, err)
	}
}

func TestAProgramThatCannotStartIsOurFailure(t *testing.T) {
	command := shell(t, "")
	command.Path = "/bin/no-such-compiler"
	if _, err := Run(t.Context(), command); err == nil || !strings.Contains(err.Error(), "no such file") {
		t.Errorf("got %v", err)
	}
}
