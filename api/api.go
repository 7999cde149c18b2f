// Package api is the REST routes under /api/v1, and their OpenAPI description.
//
// A handler decodes, authorises, calls the store or the dispatcher, and encodes. It returns a
// huma error for what the caller did wrong; problems.go answers for every other error.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

const prefix = "/api/v1"

// Config is what the routes work with, and the operator's settings for them.
type Config struct {
	Store      *store.Store
	Dispatcher *dispatch.Dispatcher
	Samples    []bots.Sample
	// PublicURL is where people reach the server. If empty, it is taken from each request.
	PublicURL      string
	MaxFuelPerTick int64
	Log            *slog.Logger
}

// API is the routes.
type API struct {
	Config
	huma huma.API
}

func init() {
	// Every list in an answer is made non-nil, so clients need no null checks.
	huma.DefaultArrayNullable = false
}

// Mount adds the routes to a router.
func Mount(router chi.Router, config Config) *API {
	description := huma.DefaultConfig("gunheat", "1")
	description.OpenAPIPath = prefix + "/openapi"
	// Huma's reference page loads scripts from another host, and its hook adds $schema to answers.
	description.DocsPath, description.SchemasPath, description.CreateHooks = "", "", nil
	description.Components.SecuritySchemes = securitySchemes

	a := &API{Config: config, huma: humachi.New(router, description)}
	a.huma.UseMiddleware(a.noteOrigin, a.signIn)
	a.signInRoutes()
	a.botRoutes()
	a.catalogRoutes()
	a.battleRoutes()
	a.batchRoutes()
	a.watchRoutes()
	a.mailboxRoutes()
	a.statusRoutes()
	return a
}

// route adds an operation, whose path is given without the prefix.
func route[In, Out any](a *API, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	op.Path = prefix + op.Path
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, a.problem(ctx, err)
		}
		return out, nil
	})
}

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

type originKey struct{}

func (a *API) noteOrigin(ctx huma.Context, next func(huma.Context)) {
	request, _ := humachi.Unwrap(ctx)
	next(huma.WithValue(ctx, originKey{}, a.originOf(request)))
}

// originOf is the scheme and host by which a request's sender knows this server.
func (a *API) originOf(r *http.Request) string {
	switch {
	case a.PublicURL != "":
		return strings.TrimSuffix(a.PublicURL, "/")
	case r.TLS != nil:
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

// link returns the full address of one of this server's pages.
func link(ctx context.Context, path string) string {
	origin, _ := ctx.Value(originKey{}).(string)
	return origin + path
}
