package worker

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/gunheat/gunheat/bus"
)

// ServeHealth answers a supervisor's checks until stop is called. /readyz goes the whole way
// that a job's claim would: through NATS to a gateway, and back.
func ServeHealth(address string, conn *bus.Conn) (stop func(), err error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("listen for health checks: %w", err)
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	routes.HandleFunc("GET /readyz", func(w http.ResponseWriter, r *http.Request) {
		if checkDisk() != nil {
			http.Error(w, errDiskFull.Error(), http.StatusServiceUnavailable)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), time.Second)
		defer cancel()
		if _, err := bus.Hello.Ask(ctx, conn, struct{}{}); err != nil {
			http.Error(w, "no gateway answers", http.StatusServiceUnavailable)
			return
		}
		fmt.Fprintln(w, "ok")
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second}
	go func() { _ = server.Serve(listener) }()
	return func() { _ = server.Close() }, nil
}
