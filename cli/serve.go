package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/cli/terminal"
)

type serveCommand struct {
	Data        string       `env:"GUNHEAT_DATA" default:"gunheat-data" placeholder:"DIR" help:"Where the arena is kept (./${default})."`
	Workers     int          `env:"GUNHEAT_WORKERS" default:"1" help:"How many worker processes to run. They share the machine's cores and memory."`
	DatabaseURL string       `env:"GUNHEAT_DATABASE_URL" placeholder:"URL" help:"Use this Postgres, and not SQLite in the data folder."`
	NATSURL     string       `name:"nats-url" env:"GUNHEAT_NATS_URL" placeholder:"URL" group:"NATS" help:"Use this NATS, and not one inside this process."`
	NATSListen  string       `name:"nats-listen" env:"GUNHEAT_NATS_LISTEN" placeholder:"HOST:PORT" group:"NATS" help:"Where other workers can join, over TLS, such as :4222 (any free port on loopback)."`
	Gateway     gatewayFlags `embed:""`
	Worker      workerFlags  `embed:""`
	Process     processFlags `embed:""`
}

func (c *serveCommand) Validate() error {
	if c.NATSURL != "" && c.NATSListen != "" {
		return errors.New("--nats-listen is for the NATS inside this process, which --nats-url replaces")
	}
	return cmp.Or(atLeast("workers", c.Workers, 0), c.Gateway.validate(), c.Worker.validate())
}

func (c *serveCommand) Run(ctx context.Context, con console) error {
	return unlessStopped(ctx, c.serve(ctx, con))
}

// serve stops its parts in the reverse of their order, so that workers can still hand their jobs back.
func (c *serveCommand) serve(ctx context.Context, con console) error {
	log := c.Process.logger(con.err)
	data, err := filepath.Abs(c.Data)
	if err != nil {
		return err
	}
	lock, err := lockDataFolder(data)
	if err != nil {
		return err
	}
	defer lock.Close()

	workers := workerCommand{NATSURL: c.NATSURL, Worker: c.Worker.sharedBy(max(1, c.Workers)), Process: c.Process}
	var conn *bus.Conn
	var note string
	if c.NATSURL == "" {
		embedded, err := c.embedNATS(data, &workers, log)
		if err != nil {
			return err
		}
		defer embedded.Close()
		conn, err = embedded.Connect(busRelease, log)
		if err != nil {
			return err
		}
		note = invitation(embedded)
	} else {
		conn, err = c.Process.connectBus(ctx, c.NATSURL, false, log)
		if err != nil {
			return err
		}
	}
	defer conn.Close()

	g, err := openGateway(
		ctx,
		c.Gateway,
		c.Process,
		cmp.Or(c.DatabaseURL, "sqlite:"+filepath.Join(data, "gunheat.db")),
		conn,
		log,
	)
	if err != nil {
		return err
	}
	defer g.close()
	child, err := workers.asChild(con.err)
	if err != nil {
		return err
	}
	if c.Workers > 0 {
		child, err = c.lockOut(ctx, data, child, log)
		if err != nil {
			return err
		}
	}
	defer superviseWorkers(ctx, c.Workers, child, log)()
	return g.serve(ctx, con, note)
}

// lockDataFolder makes the folder, for this user alone, and keeps a second serve out of it.
func lockDataFolder(data string) (*flock.Flock, error) {
	if err := os.MkdirAll(data, 0o700); err != nil {
		return nil, fmt.Errorf("make the data folder: %w", err)
	}
	lock := flock.New(filepath.Join(data, "serve.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	if !locked {
		return nil, fmt.Errorf("another gunheat serve is using %s: stop it, or choose another folder with --data", data)
	}
	return lock, nil
}

// embedNATS starts NATS in this process, and points the workers at it.
func (c *serveCommand) embedNATS(data string, workers *workerCommand, log *slog.Logger) (*bus.Embedded, error) {
	embedded, err := bus.Embed(data, c.NATSListen, log)
	if err != nil {
		return nil, err
	}
	credentials, err := os.ReadFile(embedded.CredentialsFile)
	if err != nil {
		embedded.Close()
		return nil, err
	}
	workers.NATSURL = "nats://" + reachableAddress(embedded.Address, "127.0.0.1")
	workers.Process.NATSCredentials = ""
	workers.Process.handedCredentials = string(credentials)
	return embedded, nil
}

// invitation is the command by which another worker joins. It names a file, and so shows no secret.
func invitation(embedded *bus.Embedded) string {
	where := "on any machine that has a copy of that file"
	if embedded.Address.IP.IsLoopback() {
		where = "on this machine; --nats-listen lets in others"
	}
	host, _ := os.Hostname()
	return fmt.Sprintf("To add a worker (%s):\n  gunheat worker --nats-url nats://%s --nats-credentials %s\n",
		where, reachableAddress(embedded.Address, cmp.Or(host, "localhost")),
		terminal.ShellWord(embedded.CredentialsFile))
}
