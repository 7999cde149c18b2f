//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

//go:embed robocode
var peerFiles embed.FS

var errNoRobocode = errors.New("the peer is missing: sudo apt-get install robocode default-jdk-headless")

// robocode is one Java process that plays battles on request, so that it stays warm between passes.
type robocode struct {
	version    string
	dir        string
	process    *exec.Cmd
	requests   io.WriteCloser
	answers    *bufio.Scanner
	complaints bytes.Buffer
}

func startRobocode(ctx context.Context) (*robocode, error) {
	if exec.CommandContext(ctx, "dpkg", "-L", "robocode").Run() != nil {
		return nil, errNoRobocode
	}
	dir, err := os.MkdirTemp("", "gunheat-bench-")
	if err != nil {
		return nil, err
	}
	r := &robocode{dir: dir, process: exec.CommandContext(ctx, "sh", "run.sh")}
	if err := r.start(); err != nil {
		r.close()
		return nil, err
	}
	return r, nil
}

func (r *robocode) start() (err error) {
	if err := os.CopyFS(r.dir, peerFiles); err != nil {
		return err
	}
	r.process.Dir, r.process.Stderr = filepath.Join(r.dir, "robocode"), &r.complaints
	if r.requests, err = r.process.StdinPipe(); err != nil {
		return err
	}
	answers, err := r.process.StdoutPipe()
	if err != nil {
		return err
	}
	r.answers = bufio.NewScanner(answers)
	if err := r.process.Start(); err != nil {
		return err
	}
	r.version, err = r.await("version ")
	return err
}

// play returns the CPU time of a tick, over all of Java's threads.
func (r *robocode) play(m match, rounds int) (time.Duration, error) {
	// If Robocode has gone, await says why.
	fmt.Fprintln(r.requests, m.robots, m.width, m.height, rounds)
	answer, err := r.await("played ")
	if err != nil {
		return 0, err
	}
	var ticks, nanoseconds int64
	if _, err := fmt.Sscan(answer, &ticks, &nanoseconds); err != nil || ticks == 0 {
		return 0, fmt.Errorf("the peer played no battle: it answered %q", answer)
	}
	return time.Duration(nanoseconds / ticks), nil
}

// await skips whatever else Robocode prints.
func (r *robocode) await(prefix string) (string, error) {
	for r.answers.Scan() {
		if answer, found := strings.CutPrefix(r.answers.Text(), prefix); found {
			return answer, nil
		}
	}
	err := r.process.Wait()
	return "", errors.Join(fmt.Errorf("the peer stopped:\n%s", &r.complaints), err)
}

func (r *robocode) close() {
	if r.process.Process != nil {
		r.requests.Close()
		_ = r.process.Wait() // its figures are in, or its failure has been reported
	}
	os.RemoveAll(r.dir)
}
