//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"time"
)

var errNoRobocode = errors.New("the peer is missing: sudo apt-get install robocode default-jdk-headless")

// robocode is one Java process that plays battles.
type robocode struct {
	*peer
	version string
}

// prepareRobocode fills dir, a copy of this package's robocode folder, with what startRobocode needs.
func prepareRobocode(ctx context.Context, dir string) error {
	if _, err := execute(ctx, dir, "dpkg", "-L", "robocode"); err != nil {
		return errNoRobocode
	}
	_, err := execute(ctx, dir, "sh", "prepare.sh")
	return err
}

func startRobocode(ctx context.Context, dir string) (*robocode, error) {
	p, err := startPeer(ctx, dir, "java", "@arguments")
	if err != nil {
		return nil, err
	}
	r := &robocode{peer: p}
	return r, p.await("version ", &r.version)
}

// play returns the CPU time of a tick, over all of Java's threads.
func (r *robocode) play(m match, rounds int) (time.Duration, error) {
	var ticks, nanoseconds int64
	if err := r.ask(fmt.Sprintln(m.robots, m.width, m.height, rounds), "played ", &ticks, &nanoseconds); err != nil {
		return 0, err
	}
	if ticks == 0 {
		return 0, fmt.Errorf("the peer played no tick of %s", m.robots)
	}
	return time.Duration(nanoseconds / ticks), nil
}
