//go:build linux

// Bench measures gunheat beside the real Robocode and other floors, in one run. Run it with
// make bench; docs/benchmarks.md gives the method.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/gunheat/gunheat/battle"
)

//go:embed robocode heavy
var peerFiles embed.FS

// effort is how much to do.
type effort struct {
	warmUps, passes, rounds, shots, duels, spectators, liveBattles int
	surferBattles, surferRounds                                    int
	robotPasses, robotRounds, robotsDrawn, growthRounds            int
	shortestPass, watch                                            time.Duration
}

// inputs are what the user may supply.
type inputs struct {
	// robots is a folder of the RoboRumble's jars.
	robots string
	// release is the binary of an earlier release. Without it, one is built from the checkout's history.
	release string
}

// rig is what the parts of the table share.
type rig struct {
	effort
	inputs
	checkout, scratch string
	// program is the gunheat binary.
	program  string
	runner   *battle.Runner
	robocode *robocode
	// jars are the user's robots, in order of name.
	jars []jar
}

var parts = map[string]func(*rig, context.Context) ([]line, error){
	"ticks": (*rig).ticks, "heavy": (*rig).heavy, "start": (*rig).start,
	"profiled": (*rig).profiled,
	"audience": (*rig).audience, "live": (*rig).live, "memory": (*rig).memory,
	"gauntlet": (*rig).gauntlet, "search": (*rig).search, "surfers": (*rig).surfers,
	"samples": (*rig).samples, "release": (*rig).besideRelease, "growth": (*rig).growth,
	"small": (*rig).smallRobots, "drawn": (*rig).drawnRobots, "champions": (*rig).champions,
}

const (
	ownParts   = "ticks,samples,heavy,profiled,start,audience,live,memory,gauntlet,search,surfers,release,growth"
	robotParts = "small,drawn,champions"
)

func main() {
	e := effort{
		warmUps:      2,
		shots:        10_000,
		duels:        40,
		surferRounds: 35,
		robotsDrawn:  20,
		growthRounds: 1000,
		spectators:   5000,
		liveBattles:  200,
		shortestPass: time.Second / 2,
		watch:        10 * time.Second,
	}
	flag.IntVar(&e.passes, "passes", 5, "how many measured passes to take the median of")
	flag.IntVar(&e.rounds, "rounds", 50, "rounds in each duel")
	flag.IntVar(&e.surferBattles, "surfer-battles", 3, "battles for each figure of the surfers")
	flag.IntVar(&e.robotPasses, "robot-passes", 3, "passes for the real robots")
	flag.IntVar(&e.robotRounds, "robot-rounds", 35, "rounds in each duel of real robots")
	var given inputs
	flag.StringVar(&given.robots, "robots", "", "a folder of robots' jars, which adds the parts "+robotParts)
	flag.StringVar(&given.release, "release", "", "the binary of release 0.1.0, if you have one")
	only := flag.String("only", "", "measure only these parts of the table, from "+ownParts)
	flag.Parse()
	if *only == "" {
		*only = ownParts
		if given.robots != "" {
			*only += "," + robotParts
		}
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, e, given, strings.Split(*only, ","))
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, out io.Writer, e effort, given inputs, only []string) (err error) {
	if min(e.passes, e.rounds, e.surferBattles, e.robotPasses, e.robotRounds) < 1 {
		return errors.New("passes, rounds and battles must each be at least 1")
	}
	for _, name := range only {
		if parts[name] == nil {
			return fmt.Errorf("there is no part %q: choose from %s,%s", name, ownParts, robotParts)
		}
	}
	r := &rig{effort: e, inputs: given}
	r.scratch, err = os.MkdirTemp("", "gunheat-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(r.scratch)
	if err := r.prepare(ctx); err != nil {
		return err
	}
	defer r.robocode.close()
	r.runner, err = battle.NewRunner(battle.Config{Trusted: true, Progress: os.Stderr})
	if err != nil {
		return err
	}
	defer r.runner.Close()

	fmt.Fprintf(
		out,
		"Times are CPU time: the median of %d passes (%d for jars), with the fastest and slowest.\n"+
			"Battles show one tick, unless they name their rounds.\n",
		e.passes,
		e.robotPasses,
	)
	fmt.Fprintf(
		out,
		"Robocode %s; %s on %s/%s, %d cores.\n\n",
		r.robocode.version,
		runtime.Version(),
		runtime.GOOS,
		runtime.GOARCH,
		runtime.NumCPU(),
	)
	table := tabwriter.NewWriter(out, 0, 0, 3, ' ', 0)
	// If a part fails, the ones before it are still shown.
	defer table.Flush()
	fmt.Fprintln(table, line{"Work", "gunheat", "Beside", "Ratio", "Target"})
	for _, name := range only {
		// The table comes only at the end, which can be hours away.
		fmt.Fprintln(os.Stderr, "Measuring:", name)
		lines, err := parts[name](r, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, l := range lines {
			fmt.Fprintln(table, l)
		}
	}
	return nil
}

func (r *rig) prepare(ctx context.Context) error {
	if err := os.CopyFS(r.scratch, peerFiles); err != nil {
		return err
	}
	home := filepath.Join(r.scratch, "robocode")
	if err := prepareRobocode(ctx, home); err != nil {
		return err
	}
	checkout, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}").Output()
	if err != nil {
		return fmt.Errorf("find the checkout: %w", err)
	}
	r.checkout = strings.TrimSpace(string(checkout))
	r.program = filepath.Join(r.scratch, "gunheat")
	if err := execute(ctx, r.checkout, "go", "build", "-o", r.program); err != nil {
		return err
	}
	if err := r.findRobots(home); err != nil {
		return err
	}
	r.robocode, err = startRobocode(ctx, home)
	return err
}
