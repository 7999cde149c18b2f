// Package api is the REST routes under /api/v1, and their OpenAPI description.
//
// A handler decodes, authorises, calls the store or the dispatcher, and encodes. It returns a
// refusal or a huma error for what the caller did wrong, and problems.go chooses the answer.
//
// Handlers hold only store.Records. A change that workers must hear of, such as a new battle, an upload or a
// deleted user, is not among its methods: call the Dispatcher for those.
package api

import (
	"cmp"
	"context"
	"log/slog"
	"net/netip"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humachi"
	"github.com/go-chi/chi/v5"

	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
)

const (
	prefix = "/api/v1"
	// maxBodyBytes holds a battle of the most seats, unless an operation sets its own.
	maxBodyBytes = 256 << 10
	requestTime  = 30 * time.Second
	timeKey      = "time"
)

// slow is the Metadata of an operation that may take minutes, because it transfers a lot or waits for a worker.
var slow = map[string]any{timeKey: 4 * time.Minute}

// Config is what the routes work with, and the operator's settings for them.
type Config struct {
	Store      *store.Records
	Dispatcher *dispatch.Dispatcher
	Samples    []bots.Sample
	// PublicURL is where people reach the server. If empty, it is taken from each request.
	PublicURL      string
	MaxFuelPerTick int64
	Limits         access.Limits
	// TrustedProxies are the addresses whose X-Forwarded-For and X-Forwarded-Proto are believed.
	TrustedProxies []netip.Prefix
	// GameOrigins are the other origins whose pages may play their own games here.
	GameOrigins []string
	Log         *slog.Logger
}

// API is the routes.
type API struct {
	Config
	// Gate is shared with the gateway's sockets.
	Gate     *access.Gate
	huma     huma.API
	underWay underWay
	// topic is the tag of the operations that are being added.
	topic string
}

func init() {
	// Every list in an answer is made non-nil, so clients need no null checks.
	huma.DefaultArrayNullable = false
	huma.NewError = newProblem
}

// Mount adds the routes to a router.
func Mount(router chi.Router, config Config) *API {
	description := huma.DefaultConfig("gunheat", "1")
	description.OpenAPIPath = prefix + "/openapi"
	// Huma's reference page loads scripts from another host, and its hook adds $schema to answers.
	description.DocsPath = ""
	description.SchemasPath = ""
	description.CreateHooks = nil
	description.Formats = map[string]huma.Format{"application/json": boundedJSON, "json": boundedJSON}
	description.Info.Description = introduction
	description.Components.SecuritySchemes = securitySchemes

	gate := access.NewGate(access.Config{
		Store: config.Store, Dispatcher: config.Dispatcher, PublicURL: config.PublicURL, Log: config.Log,
		MaxFuelPerTick: config.MaxFuelPerTick, Limits: config.Limits, TrustedProxies: config.TrustedProxies,
		GameOrigins: config.GameOrigins,
	})
	router.Use(allowGamePages(gate))
	a := &API{Config: config, Gate: gate, huma: humachi.New(router, description), underWay: newUnderWay()}
	a.huma.UseMiddleware(a.countRequest, setDeadline, a.signIn, a.chargeCaller)
	a.under("Accounts", a.sessionRoutes, a.accountRoutes, a.mergeRoutes, a.tokenRoutes)
	a.under("Bots", a.botRoutes, a.botSettingsRoutes, a.publicBotRoutes, a.sourceRoutes, a.catalogRoutes)
	a.under("House bots", a.houseBotRoutes, a.houseImportRoutes)
	a.under("Battles", a.battleRoutes, a.batchRoutes, a.historyRoutes, a.watchRoutes, a.replayRoutes)
	a.under("Rooms", a.roomRoutes)
	a.under("Lessons", a.lessonRoutes)
	a.under("Comparisons", a.comparisonRoutes)
	a.under("Ladders", a.ladderRoutes, a.ladderAdminRoutes, a.ladderEntryRoutes)
	a.under("Tournaments", a.tournamentRoutes, a.rosterRoutes, a.resultRoutes)
	a.under("Messages", a.mailboxRoutes, a.ownerMessageRoutes)
	a.under("Server", a.statusRoutes, a.adminRoutes, a.jobRoutes, a.usageRoutes)
	a.mountReference(router)
	return a
}

// under adds some routes under one topic, which is a heading of the reference page.
func (a *API) under(topic string, adders ...func()) {
	a.topic = topic
	a.huma.OpenAPI().Tags = append(a.huma.OpenAPI().Tags, &huma.Tag{Name: topic})
	for _, add := range adders {
		add()
	}
}

// route adds an operation, whose path is given without the prefix.
func route[In, Out any](a *API, op huma.Operation, handle func(context.Context, *In) (*Out, error)) {
	op.Path = prefix + op.Path
	op.Tags = []string{a.topic}
	op.MaxBodyBytes = cmp.Or(op.MaxBodyBytes, maxBodyBytes)
	huma.Register(a.huma, op, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, in)
		if err != nil {
			return nil, a.problem(ctx, err)
		}
		return out, nil
	})
}

// pathID is the request of a route whose only input is the {id} in its path.
type pathID struct {
	ID string `path:"id"`
}

// answer is a response that has only a body.
type answer[T any] struct{ Body T }

// respond turns a value and its error into what a handler returns.
func respond[T any](body T, err error) (*answer[T], error) {
	if err != nil {
		return nil, err
	}
	return &answer[T]{body}, nil
}

// setDeadline limits how long a request may take.
func setDeadline(ctx huma.Context, next func(huma.Context)) {
	patience, _ := ctx.Operation().Metadata[timeKey].(time.Duration)
	limited, cancel := context.WithTimeout(ctx.Context(), cmp.Or(patience, requestTime))
	defer cancel()
	next(huma.WithContext(ctx, limited))
}
