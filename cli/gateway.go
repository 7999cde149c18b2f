package cli

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/assets"
	"github.com/gunheat/gunheat/battle"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/gateway/datagram"
	"github.com/gunheat/gunheat/room"
	"github.com/gunheat/gunheat/store"
)

// gatewayFlags are shared by gateway and serve.
type gatewayFlags struct {
	Listen         string        `env:"GUNHEAT_LISTEN" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to serve HTTP (${default}). Port 0 takes any free port."`
	PublicURL      string        `env:"GUNHEAT_PUBLIC_URL" placeholder:"URL" help:"The address that people use, if a proxy stands in front."`
	MaxFuelPerTick int64         `env:"GUNHEAT_MAX_FUEL_PER_TICK" default:"50000000" group:"Limits" help:"The most fuel per tick that a battle may ask for."`
	KeepReplays    time.Duration `env:"GUNHEAT_KEEP_REPLAYS" default:"2160h" group:"Limits" help:"How long to store a replay that can be made again, or 0 for ever. The next viewer has the battle played again."`
	KeepFrames     time.Duration `env:"GUNHEAT_KEEP_FRAMES" default:"24h" group:"Limits" help:"How long NATS keeps a running battle's frames."`
	FramesSize     byteSize      `env:"GUNHEAT_FRAMES_SIZE" default:"1GiB" group:"Limits" help:"The most that NATS keeps of all running battles' frames."`
	StallTimeout   time.Duration `env:"GUNHEAT_STALL_TIMEOUT" default:"30s" group:"Limits" help:"How long a spectator may stop reading before being dropped."`
	MaxDeaths      int           `env:"GUNHEAT_MAX_DEATHS" default:"3" group:"Limits" help:"How many workers may die with a job before it fails."`
	AckWait        time.Duration `env:"GUNHEAT_ACK_WAIT" default:"4s" group:"NATS" help:"How long a silent worker keeps its jobs."`
	NATSReplicas   int           `name:"nats-replicas" env:"GUNHEAT_NATS_REPLICAS" placeholder:"N" group:"NATS" help:"Copies of each stream (3 in a NATS cluster, otherwise 1)."`
	Datagrams      datagramFlags `embed:""`
	Storage        storageFlags  `embed:""`
	Users          userFlags     `embed:""`
	Games          gameFlags     `embed:""`
	Ladders        ladderFlags   `embed:""`
}

func (f gatewayFlags) validate() error {
	if f.PublicURL != "" {
		u, err := url.Parse(f.PublicURL)
		isHTTP := err == nil && (u.Scheme == "http" || u.Scheme == "https")
		if !isHTTP || u.Host == "" || strings.Trim(u.Path, "/") != "" {
			return fmt.Errorf("--public-url must be like https://arena.example.org, not %q", f.PublicURL)
		}
	}
	if _, _, err := net.SplitHostPort(f.Listen); err != nil {
		return fmt.Errorf("--listen must be HOST:PORT, such as 127.0.0.1:8080, not %q", f.Listen)
	}
	return cmp.Or(
		f.Datagrams.validate(),
		f.Users.validate(),
		f.Ladders.validate(),
		atLeast("max-fuel-per-tick", f.MaxFuelPerTick, recipe.DefaultFuelPerTick),
		atLeast("keep-replays", f.KeepReplays, 0),
		atLeast("keep-frames", f.KeepFrames, time.Minute),
		atLeast("frames-size", f.FramesSize, 8<<20),
		atLeast("stall-timeout", f.StallTimeout, 100*time.Millisecond),
		atLeast("max-deaths", f.MaxDeaths, 1),
		atLeast("ack-wait", f.AckWait, 100*time.Millisecond),
		atLeast("nats-replicas", f.NATSReplicas, 0),
	)
}

type gatewayCommand struct {
	DatabaseURL string       `env:"GUNHEAT_DATABASE_URL" required:"" placeholder:"URL" help:"postgres://USER:PASSWORD@HOST/DATABASE"`
	NATSURL     string       `name:"nats-url" env:"GUNHEAT_NATS_URL" required:"" placeholder:"URL" help:"nats://HOST:PORT or tls://HOST:PORT, or several with commas between."`
	Gateway     gatewayFlags `embed:""`
	Process     processFlags `embed:""`
}

func (c *gatewayCommand) Validate() error { return c.Gateway.validate() }

func (c *gatewayCommand) Run(ctx context.Context, con console) error {
	log := c.Process.logger(con.err)
	conn, err := c.Process.connectBus(ctx, c.NATSURL, false, log)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer conn.Close()
	g, err := openGateway(ctx, c.Gateway, c.Process, c.DatabaseURL, conn, log)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	defer g.close()
	return unlessStopped(ctx, g.serve(ctx, con, ""))
}

// openedGateway answers workers, and is ready to serve HTTP.
type openedGateway struct {
	listener net.Listener
	udp      *datagram.Port
	store    *store.Store
	config   gateway.Config
	// adminLink asks for the link even if there is an admin.
	adminLink bool
}

func openGateway(
	ctx context.Context,
	flags gatewayFlags,
	process processFlags,
	databaseURL string,
	conn *bus.Conn,
	log *slog.Logger,
) (_ *openedGateway, err error) {
	g := &openedGateway{adminLink: flags.Users.AdminLink, config: gateway.Config{
		Config: api.Config{
			Samples: bots.Samples(), PublicURL: flags.PublicURL, MaxFuelPerTick: flags.MaxFuelPerTick, Log: log,
			Limits: flags.Users.limits(), TrustedProxies: flags.Users.proxies(), GameOrigins: flags.Games.origins(),
		},
		Bus: conn, Metrics: prometheus.NewRegistry(), StallTimeout: flags.StallTimeout,
	}}
	g.listener, err = net.Listen("tcp", flags.Listen)
	if err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	defer func() {
		if err != nil {
			g.close()
		}
	}()
	if err := g.openDatagrams(ctx, flags.Datagrams, log); err != nil {
		return nil, err
	}
	g.store, err = whenUp(
		ctx,
		process.StartupTimeout,
		log,
		func() (*store.Store, error) { return store.Open(ctx, databaseURL) },
	)
	if err != nil {
		return nil, err
	}
	g.config.Store = g.store.Records
	g.config.Dispatcher, err = whenUp(ctx, process.StartupTimeout, log, func() (*dispatch.Dispatcher, error) {
		return dispatch.Start(ctx, dispatch.Config{
			Store:       g.store,
			Bus:         conn,
			MaxDeaths:   flags.MaxDeaths,
			MaxRunning:  flags.Users.maxRunning(),
			MaxSeats:    flags.Users.limits().Seats,
			KeepReplays: flags.KeepReplays,
			Metrics:     g.config.Metrics,
			Log:         log,
			KeepGuests:  flags.Users.KeepGuests,
			Storage:     flags.storageLimits(),
			Ladders:     flags.Ladders.settings(),
			Streams: bus.Streams{
				Replicas:    flags.NATSReplicas,
				AckWait:     flags.AckWait,
				FramesAge:   flags.KeepFrames,
				FramesBytes: int64(flags.FramesSize),
			},
		})
	})
	if err != nil {
		return nil, err
	}
	return whenUp(ctx, process.StartupTimeout, log, func() (*openedGateway, error) {
		if err := g.config.Dispatcher.AddSamples(ctx, g.config.Samples); err != nil {
			return g, err
		}
		return g, g.config.Dispatcher.EnterSamples(ctx, g.config.Samples, bots.Teams())
	})
}

// serve prints the address, and a note after it, once a browser can open it.
func (g *openedGateway) serve(ctx context.Context, con console, note string) (err error) {
	g.config.Web, err = assets.Web(ctx, con.err)
	if err != nil {
		return err
	}
	g.config.Engine = func(ctx context.Context) (fs.FS, error) {
		return assets.Engine(ctx, battle.BrowserSource, room.BrowserSource, con.err)
	}
	listening := g.listener.Addr().(*net.TCPAddr)
	address := "http://" + reachableAddress(listening, "localhost")
	invitation, err := g.adminInvitation(ctx, address)
	if err != nil {
		return err
	}
	machine, _ := net.InterfaceAddrs() // A service may be forbidden to list them, and then goes without the note.
	fmt.Fprintf(con.out, "gunheat is at %s\n%s%s%s", address, networkNote(listening, machine), invitation, note)
	return g.config.Bus.WhileOpen(
		ctx,
		func(ctx context.Context) error { return gateway.Serve(ctx, g.listener, g.config) },
	)
}

func (g *openedGateway) close() {
	_ = g.listener.Close()
	if g.udp != nil {
		g.udp.Close()
	}
	if g.config.Dispatcher != nil {
		g.config.Dispatcher.Close()
	}
	if g.store != nil {
		_ = g.store.Close()
	}
}

// whenUp retries a step of starting up while the service that it needs is down, so that a cluster's
// processes may start in any order.
func whenUp[T any](ctx context.Context, patience time.Duration, log *slog.Logger, step func() (T, error)) (T, error) {
	deadline := time.Now().Add(patience)
	for first := true; ; first = false {
		value, err := step()
		if !dispatch.Unavailable(err) || time.Now().After(deadline) {
			return value, err
		}
		if first {
			log.Warn("waiting to start", "for", patience, "error", err)
		}
		if err := bus.Pause(ctx, 200*time.Millisecond); err != nil {
			return value, err
		}
	}
}

// unlessStopped ignores an error that was caused by Ctrl-C.
func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}
