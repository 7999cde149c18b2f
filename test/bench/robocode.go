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
	if err := execute(ctx, dir, "dpkg", "-L", "robocode"); err != nil {
		return errNoRobocode
	}
	return execute(ctx, dir, "sh", "prepare.sh")
}

func startRobocode(ctx context.Context, dir string) (*robocode, error) {
	p, err := startPeer(ctx, dir, "java", "@arguments")
	if err != nil {
		return nil, err
	}
	r := &robocode{peer: p}
	return r, p.await("version ", &r.version)
}

// played is what a battle took, in the CPU time of all threads.
type played struct {
	ticks int64
	cpu   time.Duration
	// lowestScore is 0 if some robot did not work.
	lowestScore float64
}

func (r *robocode) play(m match, rounds int) (p played, err error) {
	err = r.ask(fmt.Sprintln(m.robots, m.width, m.height, rounds), "played ", &p.ticks, &p.cpu, &p.lowestScore)
	if err == nil && p.ticks == 0 {
		err = fmt.Errorf("the peer played no tick of %s", m.robots)
	}
	return p, err
}

// tickTime is the CPU time of one tick of a battle.
func (r *robocode) tickTime(m match, rounds int) (time.Duration, error) {
	p, err := r.play(m, rounds)
	if err != nil {
		return 0, err
	}
	return p.cpu / time.Duration(p.ticks), nil
}
