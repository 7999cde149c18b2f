package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
)

// SmallDisk is a file system in memory that a test may fill. It is mounted in a namespace of its own,
// so it needs no privilege, and goes with the test however that ends.
type SmallDisk struct {
	// Path is where processes from Start find it.
	Path string
	t    testing.TB
	// keeper is the process that keeps the namespace alive.
	keeper *Process
}

// NewSmallDisk mounts one, or skips the test on a system that allows no user namespaces.
func NewSmallDisk(t testing.TB, bytes int) *SmallDisk {
	t.Helper()
	d := &SmallDisk{Path: t.TempDir(), t: t}
	mount := fmt.Sprintf(`mount -t tmpfs -o size=%d small "$0"`, bytes)
	inNamespace := func(script string) []string {
		return []string{"--map-root-user", "--mount", "sh", "-c", script, d.Path}
	}
	output, err := exec.Command("unshare", inNamespace(mount)...).CombinedOutput()
	if err != nil {
		t.Skipf("this test needs user namespaces, for a disk of its own: %v: %s", err, output)
	}
	d.keeper = Start(t, nil, "unshare", inNamespace(mount+" && echo mounted && exec sleep infinity")...)
	d.keeper.Await("mounted")
	return d
}

// Start runs a program that sees the disk.
func (d *SmallDisk) Start(env []string, program string, args ...string) *Process {
	d.t.Helper()
	enter := []string{"--target", fmt.Sprint(d.keeper.PID()), "--user", "--mount", "--preserve-credentials", "--wd"}
	return Start(d.t, env, "nsenter", slices.Concat(enter, []string{program}, args)...)
}

// Outside is where other processes find the disk. SQLite cannot use this path, since it resolves links.
func (d *SmallDisk) Outside() string {
	return filepath.Join("/proc", fmt.Sprint(d.keeper.PID()), "root", d.Path)
}

func (d *SmallDisk) ballast() string { return filepath.Join(d.Outside(), "ballast") }

// Fill takes all the room that there is now.
func (d *SmallDisk) Fill() {
	d.t.Helper()
	file, err := os.OpenFile(d.ballast(), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(d.t, err)
	defer file.Close()
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	if !errors.Is(err, syscall.ENOSPC) {
		d.t.Fatal(err)
	}
}

// Free gives back what Fill took.
func (d *SmallDisk) Free() {
	d.t.Helper()
	check(d.t, os.Remove(d.ballast()))
}
