package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/pbnjay/memory"

	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/worker"
)

// workerExitTime is how long a stopping worker waits for work that cannot be interrupted.
const workerExitTime = 3 * time.Second

// credentialsVariable passes the NATS credentials from serve to its workers.
const credentialsVariable = "GUNHEAT_HANDED_CREDENTIALS"

// workerFlags are shared by worker and serve.
type workerFlags struct {
	Slots      int           `env:"GUNHEAT_SLOTS" placeholder:"N" help:"How many battles a worker computes at once (one for each core)."`
	Memory     byteSize      `env:"GUNHEAT_MEMORY" placeholder:"SIZE" group:"Limits" help:"What a worker may set aside for its builds and battles, such as 4GiB (three quarters of the machine's)."`
	BattleCPU  time.Duration `name:"battle-cpu" env:"GUNHEAT_BATTLE_CPU" default:"10m" group:"Limits" help:"The CPU time after which a battle fails."`
	BattleLife time.Duration `env:"GUNHEAT_BATTLE_LIFE" default:"6h" group:"Limits" help:"The elapsed time after which a battle fails, even a paced or paused one."`
}

func (f workerFlags) validate() error {
	var tooLittleMemory error
	if f.Memory != 0 {
		tooLittleMemory = atLeast("memory", f.Memory, 64<<20)
	}
	return cmp.Or(
		atLeast("slots", f.Slots, 0),
		tooLittleMemory,
		atLeast("battle-cpu", f.BattleCPU, time.Millisecond),
		atLeast("battle-life", f.BattleLife, time.Second),
	)
}

// sharedBy fills in the defaults for one of several workers on this machine.
func (f workerFlags) sharedBy(workers int) workerFlags {
	f.Slots = cmp.Or(f.Slots, max(1, runtime.GOMAXPROCS(0)/workers))
	f.Memory = cmp.Or(f.Memory, byteSize(machineMemory()/4*3/int64(workers)))
	return f
}

// machineMemory is the machine's memory, or the limit of a container or a systemd unit if that is less.
func machineMemory() int64 {
	total := cmp.Or(memory.TotalMemory(), 2<<30)
	if limit, err := memlimit.FromCgroup(); err == nil {
		total = min(total, limit)
	}
	return int64(total)
}

type workerCommand struct {
	NATSURL      string        `name:"nats-url" env:"GUNHEAT_NATS_URL" required:"" placeholder:"URL" help:"nats://HOST:PORT or tls://HOST:PORT, or several with commas between."`
	HealthListen string        `env:"GUNHEAT_HEALTH_LISTEN" placeholder:"HOST:PORT" help:"Answer /healthz and /readyz here. Ready means that a gateway answers."`
	StopGrace    time.Duration `env:"GUNHEAT_STOP_GRACE" default:"2m" help:"How long to play on after SIGTERM, in live battles that other workers have yet to catch up with."`
	Worker       workerFlags   `embed:""`
	Process      processFlags  `embed:""`

	Supervised bool `hidden:"" help:"Stop when standard input closes."`
	Isolated   bool `hidden:"" help:"Do the one job on standard input."`
}

func (c *workerCommand) Validate() error {
	return cmp.Or(atLeast("stop-grace", c.StopGrace, 0), c.Worker.validate())
}

func (c *workerCommand) Run(ctx context.Context, con console) error {
	c.Process.handedCredentials = os.Getenv(credentialsVariable)
	// The toolchains that a worker runs have no need of them.
	if err := os.Unsetenv(credentialsVariable); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.Supervised {
		// A serve's workers stop together with its gateway, which a successor would need.
		c.StopGrace = 0
		// The pipe closes however the parent ends, on every system.
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			stop()
		}()
		go stopIfCacheGoes(ctx, stop)
	}
	ended := make(chan error, 1)
	var playingOn atomic.Int64
	go func() { ended <- unlessStopped(ctx, c.work(ctx, con, &playingOn)) }()
	select {
	case err := <-ended:
		return err
	case <-ctx.Done():
	}
	graceEnds := time.Now().Add(c.StopGrace)
	for {
		mayPlayOn := time.Now().Before(graceEnds)
		select {
		case <-ended:
			return nil
		case <-time.After(workerExitTime):
		}
		if !mayPlayOn || playingOn.Load() == 0 {
			return nil
		}
	}
}

func (c *workerCommand) work(ctx context.Context, con console, playingOn *atomic.Int64) error {
	log := c.Process.logger(con.err)
	conn, err := c.Process.connectBus(ctx, c.NATSURL, true, log)
	if err != nil {
		return err
	}
	defer conn.Close()
	runner, err := battle.NewRunner(battle.Config{})
	if err != nil {
		return err
	}
	defer runner.Close()
	child, err := c.asChild(con.err)
	if err != nil {
		return err
	}
	flags := c.Worker.sharedBy(1)
	// With every thread of Go's busy in a battle, each message from NATS would wait some 10 ms to be noticed.
	runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), flags.Slots+1))
	config := worker.Config{
		Bus:         conn,
		Runner:      runner,
		Slots:       flags.Slots,
		MemoryBytes: int64(flags.Memory),
		BattleCPU:   flags.BattleCPU,
		BattleLife:  flags.BattleLife,
		Grace:       c.StopGrace,
		PlayingOn:   playingOn,
		Log:         log,
		Isolate:     func() *exec.Cmd { return child("--isolated") },
	}
	if c.Isolated {
		return worker.RunIsolated(ctx, config, os.Stdin, con.out)
	}
	if c.HealthListen != "" {
		stop, err := worker.ServeHealth(c.HealthListen, conn)
		if err != nil {
			return err
		}
		defer stop()
	}
	var warming sync.WaitGroup
	defer warming.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	warming.Go(func() {
		if err := runner.Warm(ctx); err != nil && ctx.Err() == nil {
			log.Warn("could not prepare every language ahead of its first use", "error", err)
		}
	})
	return conn.WhileOpen(ctx, func(ctx context.Context) error { return worker.Run(ctx, config) })
}

// workerMaker makes the command of a worker's child process, with --supervised or --isolated.
type workerMaker func(mode string) *exec.Cmd

// isGatewaysSecret reports whether a NAME=VALUE of the environment could lead to the database or an account.
func isGatewaysSecret(variable string) bool {
	name, value, _ := strings.Cut(strings.ToUpper(variable), "=")
	switch {
	case strings.HasPrefix(name, "PG"), strings.HasPrefix(name, "POSTGRES"):
		return true
	case strings.HasSuffix(name, "DATABASE_URL"), strings.Contains(name, "PASSWORD"), name == "GUNHEAT_TOKEN":
		return true
	}
	return strings.Contains(value, "POSTGRES://") || strings.Contains(value, "POSTGRESQL://")
}

// asChild returns a maker of commands that run this worker as a child process. Its settings go
// in the environment, since anyone can read a command line, and the database's stay behind.
func (c *workerCommand) asChild(logs io.Writer) (workerMaker, error) {
	environment := slices.DeleteFunc(os.Environ(), isGatewaysSecret)
	environment = append(environment, credentialsVariable+"="+c.Process.handedCredentials)
	for name, value := range map[string]string{
		"NATS_URL": c.NATSURL, "NATS_CREDENTIALS": c.Process.NATSCredentials,
		"NATS_CA": c.Process.NATSCA, "NATS_CERT": c.Process.NATSCert, "NATS_KEY": c.Process.NATSKey,
		"LOG_LEVEL": c.Process.LogLevel.String(), "LOG_FORMAT": c.Process.LogFormat, "STARTUP_TIMEOUT": c.Process.StartupTimeout.String(),
		"SLOTS": strconv.Itoa(c.Worker.Slots), "MEMORY": strconv.FormatInt(int64(c.Worker.Memory), 10), "BATTLE_CPU": c.Worker.BattleCPU.String(),
		"BATTLE_LIFE": c.Worker.BattleLife.String(), "HEALTH_LISTEN": "",
	} {
		environment = append(environment, "GUNHEAT_"+name+"="+value)
	}
	self, err := os.Executable()
	return func(mode string) *exec.Cmd {
		command := exec.Command(self, "worker", mode)
		command.Env, command.Stderr = environment, logs
		return command
	}, err
}
