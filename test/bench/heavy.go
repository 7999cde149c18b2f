//go:build linux

package main

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/sandbox"
	"github.com/gunheat/gunheat/sandbox/meter"
	"github.com/gunheat/gunheat/sandbox/unmetered"
)

// The targets are multiples of another's time.
const (
	meteringTarget = 1.25
	aimInCTarget   = 1.8
	aimJavaTarget  = 2.2
)

// shotsPerTick is how many the robot in heavy/aimer aims.
const shotsPerTick = 50

// gunner aims some shots, and returns the sum of their angles and the CPU time that it took.
type gunner func(shots int) (float64, time.Duration, error)

// heavy times one nearest-neighbour aim: in C and in Java here, and beside those unmetered, native and on a JVM.
func (r *rig) heavy(ctx context.Context) ([]line, error) {
	dir := filepath.Join(r.scratch, "heavy")
	for _, args := range [][]string{
		{"--target=wasm32-wasi", "-mexec-model=reactor", "-Wl,--export=learn,--export=aim", "-o", "aim.wasm", "neighbours.c"},
		{"-o", "native", "native.c", "-lm"},
	} {
		if err := execute(ctx, dir, "clang-19", append(args, "-O2")...); err != nil {
			return nil, err
		}
	}
	if err := execute(ctx, dir, "javac", "-d", "classes", "Asked.java", "aimer/Neighbours.java"); err != nil {
		return nil, err
	}
	wasm, err := os.ReadFile(filepath.Join(dir, "aim.wasm"))
	if err != nil {
		return nil, err
	}
	metered, err := startMetered(dir, wasm)
	if err != nil {
		return nil, err
	}
	bare, err := unmetered.Function(ctx, wasm, "learn", "aim")
	if err != nil {
		return nil, err
	}
	robot, err := r.startAimer(ctx, filepath.Join(dir, "aimer"))
	if err != nil {
		return nil, err
	}
	defer robot.Close()
	gunners := []gunner{inProcess(metered), inProcess(bare), inBattle(robot)}
	for _, command := range [][]string{{"./native"}, {"java", "-cp", "classes", "Asked"}} {
		p, err := startPeer(ctx, dir, command[0], command[1:]...)
		if err != nil {
			return nil, err
		}
		defer p.close()
		gunners = append(gunners, p.aim)
	}
	times, err := r.interleave(agreeing(gunners, r.shots)...)
	if err != nil {
		return nil, err
	}
	inC, inCUnmetered, inJava, native, onJVM := times[0], times[1], times[2], times[3], times[4]
	const work = "Nearest-neighbour aim, in "
	return []line{
		noSlowerThan(work+"C", inC, "unmetered", inCUnmetered, meteringTarget),
		noSlowerThan(work+"C", inC, "native", native, aimInCTarget),
		noSlowerThan(work+"Java", inJava, "native", native, aimJavaTarget),
		beside(work+"Java", inJava, "a JVM", onJVM),
	}, nil
}

// startAimer starts a battle in which nothing happens but the robot's aiming.
func (r *rig) startAimer(ctx context.Context, folder string) (*battle.Battle, error) {
	settings, modules, err := r.build(ctx, duel, edition{bots: []string{folder, "walls-c"}})
	if err != nil {
		return nil, err
	}
	settings.FuelPerTick = recipe.MaxFuelPerTick
	settings.InactivityTicks = recipe.MaxInactivityTicks
	// With no module, the other tank stands still.
	modules[1] = nil
	return r.runner.Start(ctx, settings, modules, battle.Options{Record: true})
}

func inBattle(b *battle.Battle) gunner {
	return func(shots int) (sum float64, _ time.Duration, _ error) {
		before := cpuTime()
		var f frame.Frame
		for range shots / shotsPerTick {
			b.Step()
			b.Frame(&f)
			angles, err := strconv.ParseFloat(f.Private[0].Debug["sum"], 64)
			if err != nil {
				return 0, 0, fmt.Errorf("the robot did not aim: %+v", f.Private[0])
			}
			sum += angles
		}
		return sum, cpuTime() - before, nil
	}
}

// agreeing makes a pass for each gunner. A pass fails unless it finds the same angles as the first gunner.
func agreeing(gunners []gunner, shots int) (passes []pass) {
	var want float64
	for i, aim := range gunners {
		passes = append(passes, func() (time.Duration, error) {
			sum, took, err := aim(shots)
			if i == 0 {
				want = sum
			}
			if err == nil && math.Abs(sum-want) > 1e-9*want {
				err = fmt.Errorf("gunner %d summed its angles to %v, and the first to %v", i, sum, want)
			}
			return took / time.Duration(shots), err
		})
	}
	return passes
}

func inProcess(aim func() (float64, error)) gunner {
	return func(shots int) (sum float64, _ time.Duration, _ error) {
		before := cpuTime()
		for range shots {
			angle, err := aim()
			if err != nil {
				return 0, 0, err
			}
			sum += angle
		}
		return sum, cpuTime() - before, nil
	}
}

// startMetered runs the module as a bot runs: in the sandbox, with a tick for each shot.
func startMetered(cacheDir string, wasm []byte) (func() (float64, error), error) {
	runtime, err := sandbox.NewRuntime(cacheDir)
	if err != nil {
		return nil, err
	}
	program, err := runtime.Load(wasm, &sandbox.Profile{Limits: meter.BotLimits})
	if err != nil {
		return nil, err
	}
	var angle float64
	in, err := program.Start(sandbox.Config{}, func(in *sandbox.Instance) error {
		for in.Call("learn"); ; in.Yield() {
			angle = math.Float64frombits(in.Call("aim"))
		}
	})
	return func() (float64, error) {
		in.Resume(sandbox.LoadFuel)
		return angle, in.Err()
	}, err
}
