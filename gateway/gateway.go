// Package gateway is the HTTP server: the pages, the API, and the sockets of spectators, rooms and mailboxes.
// It keeps nothing that another gateway lacks, and never parses, builds or runs a user's code.
package gateway

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/gateway/socket"
	"github.com/gunheat/gunheat/gateway/watch"
)

const (
	// drainTime is how long requests under way may take once the gateway is stopping.
	drainTime = 2 * time.Second
	// writeTimeout outlasts the slowest upload and the wait for its build.
	writeTimeout = 5 * time.Minute
)

// Config is what a gateway works with.
type Config struct {
	api.Config
	Bus *bus.Conn
	// Web holds index.html and static/.
	Web fs.FS
	// Engine gives a folder that holds engine.wasm.
	Engine  func(context.Context) (fs.FS, error)
	Metrics *prometheus.Registry
	// StallTimeout is how long a spectator may refuse to read before being dropped.
	StallTimeout time.Duration
	Datagrams    Datagrams
}

// Serve answers on a listener until ctx ends. It then sends its spectators to other gateways,
// and lets the requests under way finish.
func Serve(ctx context.Context, listener net.Listener, config Config) error {
	router := chi.NewRouter()
	router.Use(securityHeaders, middleware.GetHead)
	routes := api.Mount(router, config.Config)
	sockets := mountSockets(router, config, routes)
	defer sockets.Close()
	mountOperations(router, config, routes)
	if err := mountPages(router, config, routes); err != nil {
		return err
	}

	server := &http.Server{
		Handler:           router,
		MaxHeaderBytes:    64 << 10,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      writeTimeout,
		IdleTimeout:       2 * time.Minute,
		ConnState:         newIdleConnections(maxIdleConnections).track,
		ErrorLog:          slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve HTTP: %w", err)
	case <-ctx.Done():
	}
	sockets.Stop()
	drain, cancel := context.WithTimeout(context.Background(), drainTime)
	defer cancel()
	if err := server.Shutdown(drain); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return server.Close()
}

// socketRoutes is what the sockets of mailboxes and rooms work with.
type socketRoutes struct {
	// gate also gives the store and the dispatcher.
	gate      *access.Gate
	bus       *bus.Conn
	sockets   *socket.Server
	datagrams Datagrams
}

// mountSockets adds the three kinds of WebSocket, and returns their server.
func mountSockets(router chi.Router, config Config, routes *api.API) *socket.Server {
	sockets := socket.NewServer(socket.Config{
		Gate:         routes.Gate,
		WriteProblem: routes.WriteProblem,
		StallTimeout: config.StallTimeout,
		Metrics:      config.Metrics,
		Log:          config.Log,
	})
	relay := watch.NewRelay(watch.Config{Gate: routes.Gate, Bus: config.Bus, Sockets: sockets, Metrics: config.Metrics})
	others := &socketRoutes{gate: routes.Gate, bus: config.Bus, sockets: sockets, datagrams: config.Datagrams}
	router.Get("/ws/watch/{token}", relay.Serve)
	router.Get("/ws/me", others.serveMailbox)
	router.Get("/ws/rooms/{id}", others.serveRoom)
	return sockets
}

// mountOperations adds the routes that load balancers and monitors use.
func mountOperations(router chi.Router, config Config, routes *api.API) {
	router.Get("/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	router.Get("/readyz", func(w http.ResponseWriter, r *http.Request) {
		if config.Dispatcher.Ready() != nil {
			routes.WriteProblem(w, r, bus.ErrUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	config.Metrics.MustRegister(
		collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}),
	)
	// Each scrape counts the queues in the database.
	scrapes := promhttp.HandlerOpts{MaxRequestsInFlight: 4}
	router.Method(http.MethodGet, "/metrics", promhttp.HandlerFor(config.Metrics, scrapes))
}
