package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

const (
	// A server allows less than the command line, since its workers are shared.
	maxOpponents       = 20
	maxComparedBattles = 5000
)

// NewComparison asks whether one version beats another.
type NewComparison struct {
	Old        string   `json:"old,omitempty" doc:"OWNER/NAME, or OWNER/NAME@NUMBER for a version of your own bot. Unless given, the last version before new that built."`
	New        string   `json:"new" doc:"The same."`
	Against    []string `json:"against" doc:"From 1 to 20 opponents, each written in the same way."`
	Seed       *int64   `json:"seed,omitempty" doc:"Random unless given."`
	Rounds     int      `json:"rounds,omitempty" minimum:"1" maximum:"100" doc:"10 unless given."`
	MaxBattles int      `json:"maxBattles,omitempty" doc:"From 4 for each opponent to 5,000, and 2,000 unless given."`
}

// BotVersion names a version.
type BotVersion struct {
	Bot     string `json:"bot"`
	Version int    `json:"version"`
}

// ComparisonSummary is what a comparison is about.
type ComparisonSummary struct {
	ID         string     `json:"id"`
	Mine       bool       `json:"mine"`
	State      string     `json:"state" enum:"running,done,failed,cancelled"`
	Failure    string     `json:"failure,omitempty"`
	Old        BotVersion `json:"old"`
	New        BotVersion `json:"new"`
	Seed       int64      `json:"seed"`
	Rounds     int        `json:"rounds"`
	MaxBattles int        `json:"maxBattles"`
	CreatedAt  time.Time  `json:"createdAt"`
}

// OpponentResult is a comparison against one opponent.
type OpponentResult struct {
	BotVersion
	league.Matchup
}

// Setback is a pair of battles, alike but for the version.
type Setback struct {
	Opponent      string  `json:"opponent"`
	Old           float64 `json:"oldShare"`
	New           float64 `json:"newShare"`
	OldWatchToken string  `json:"oldWatchToken"`
	NewWatchToken string  `json:"newWatchToken"`
}

// ComparisonTroubles are the faults and skipped ticks in the battles that a comparison's figures rest on.
type ComparisonTroubles struct {
	Old     league.Troubles   `json:"old"`
	New     league.Troubles   `json:"new"`
	Against []league.Troubles `json:"against" doc:"In the order of the opponents."`
}

// Comparison is what a comparison has found so far.
type Comparison struct {
	ComparisonSummary
	league.Report
	Opponents []OpponentResult    `json:"opponents"`
	Looks     []league.Look       `json:"looks" doc:"The estimate each time that every opponent had had another seed."`
	Worst     []Setback           `json:"worst" doc:"The pairs in which new fell furthest behind old."`
	Troubles  *ComparisonTroubles `json:"troubles,omitempty" doc:"Only a bot's owner gets its firstFault. Comparisons from before 0.2.0 have no tally."`
}

// ComparisonList is a page of comparisons.
type ComparisonList struct {
	Comparisons []ComparisonSummary `json:"comparisons" doc:"Newest first."`
	More
}

func (a *API) comparisonRoutes() {
	route(a, huma.Operation{
		OperationID:   "addComparison",
		Method:        http.MethodPost,
		Path:          "/comparisons",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Compare two versions",
		Description:   "Its battles run at low priority, and one message tells of its end.",
	}, a.addComparison)
	route(a, huma.Operation{
		OperationID: "getComparison", Method: http.MethodGet, Path: "/comparisons/{id}", Security: anyone,
		Summary: "Get what a comparison has found", Description: "Anyone who has its id may.",
	}, a.getComparison)
	route(a, huma.Operation{
		OperationID: "cancelComparison",
		Method:      http.MethodPost,
		Path:        "/comparisons/{id}/cancel",
		Security:    signedIn,
		Summary:     "Stop a comparison",
	}, a.cancelComparison)
	route(a, huma.Operation{
		OperationID: "resumeComparison",
		Method:      http.MethodPost,
		Path:        "/comparisons/{id}/resume",
		Security:    signedIn,
		Summary:     "Resume a comparison",
		Description: "One that has failed or was stopped goes on from what it has found.",
	}, a.resumeComparison)
	route(a, huma.Operation{
		OperationID: "listMyComparisons",
		Method:      http.MethodGet,
		Path:        "/me/comparisons",
		Security:    signedIn,
		Summary:     "List the caller's comparisons",
	}, func(ctx context.Context, in *Paging) (*answer[ComparisonList], error) {
		stored, err := a.Store.ComparisonsOf(ctx, caller(ctx).ID, in.page())
		list, more := cutPage(
			*in,
			stored,
			func(c store.Comparison) (string, ComparisonSummary) { return c.ID, summariseComparison(ctx, c) },
		)
		return &answer[ComparisonList]{ComparisonList{list, more}}, err
	})
}

func (a *API) addComparison(ctx context.Context, in *struct{ Body NewComparison }) (*answer[Comparison], error) {
	asked := in.Body
	r := recipe.Default().With(recipe.Overrides{Seed: asked.Seed})
	r.Rounds = cmp.Or(asked.Rounds, r.Rounds)
	r.Seats = make([]recipe.Seat, 2)
	terms := store.Terms{
		Recipe: r,
		Plan: league.Plan{
			Seed:       r.Seed,
			Opponents:  len(asked.Against),
			MaxBattles: cmp.Or(asked.MaxBattles, league.DefaultBattles),
		},
	}
	err := cmp.Or(r.Validate(), terms.Plan.ValidateWithin(maxOpponents, maxComparedBattles))
	if err != nil {
		return nil, refusal.New(refusal.Invalid, err.Error())
	}
	if err := a.Gate.CheckSize(r); err != nil {
		return nil, err
	}
	if err := a.Gate.AdmitBattles(ctx, caller(ctx), 1); err != nil {
		return nil, err
	}
	terms.New, err = a.contestant(ctx, asked.New)
	if err != nil {
		return nil, err
	}
	if asked.Old == "" {
		asked.Old, err = a.versionBefore(ctx, terms.New)
		if err != nil {
			return nil, err
		}
	}
	terms.Old, err = a.contestant(ctx, asked.Old)
	if err != nil {
		return nil, err
	}
	terms.Against = make([]store.Contestant, len(asked.Against))
	for i, id := range asked.Against {
		terms.Against[i], err = a.contestant(ctx, id)
		if err != nil {
			return nil, err
		}
	}
	c, err := a.Store.AddComparison(ctx, caller(ctx).ID, terms)
	if err != nil {
		return nil, err
	}
	a.Dispatcher.WakeLeagues()
	return respond(a.loadComparison(ctx, c.ID))
}

// contestant finds a version for a comparison, and waits until it has built. Otherwise, if its build failed, the
// battles would be played by an earlier version.
func (a *API) contestant(ctx context.Context, id string) (c store.Contestant, err error) {
	bot, err := a.Gate.FindFighter(ctx, caller(ctx), id)
	if err != nil {
		return c, err
	}
	version, err := a.Gate.RequireFighter(bot, caller(ctx).ID)
	if err != nil {
		return c, err
	}
	if bot.OwnerID != store.SampleUser {
		version, err = a.Gate.BuiltVersion(ctx, bot, version)
	}
	return store.Contestant{VersionID: version.ID, Bot: bot.FullName(), Name: bot.Name, Version: version.Number}, err
}

func (a *API) versionBefore(ctx context.Context, c store.Contestant) (string, error) {
	number, err := a.Store.BuiltBefore(ctx, c.VersionID)
	if errors.Is(err, store.ErrNotFound) {
		err = refusal.New(refusal.Invalid, c.Bot+" has no earlier version that built: say which bot is the old one")
	}
	return fmt.Sprint(c.Bot, "@", number), err
}

func summariseComparison(ctx context.Context, c store.Comparison) ComparisonSummary {
	return ComparisonSummary{
		ID:      c.ID,
		Mine:    c.OwnerID == caller(ctx).ID,
		State:   c.State,
		Failure: c.Failure,
		Old:     BotVersion{c.Old.Bot, c.Old.Version},
		New: BotVersion{
			c.New.Bot,
			c.New.Version,
		},
		Seed:       c.Plan.Seed,
		Rounds:     c.Recipe.Rounds,
		MaxBattles: c.Plan.Battles(),
		CreatedAt:  c.CreatedAt,
	}
}

func (a *API) findComparison(ctx context.Context, id string) (store.Comparison, error) {
	c, err := a.Store.Comparison(ctx, id)
	return c, store.MissingAs(err, huma.Error404NotFound("there is no such comparison"))
}

func (a *API) getComparison(ctx context.Context, in *pathID) (*answer[Comparison], error) {
	return respond(a.loadComparison(ctx, in.ID))
}

func (a *API) loadComparison(ctx context.Context, id string) (Comparison, error) {
	c, err := a.findComparison(ctx, id)
	if err != nil {
		return Comparison{}, err
	}
	found, err := a.Store.Findings(ctx, c)
	if err != nil {
		return Comparison{}, err
	}
	out := Comparison{
		ComparisonSummary: summariseComparison(ctx, c),
		Report:            found.Report(),
		Looks:             append([]league.Look{}, found.Looks()...),
		Worst:             []Setback{},
	}
	for i, opponent := range c.Against {
		out.Opponents = append(
			out.Opponents,
			OpponentResult{BotVersion{opponent.Bot, opponent.Version}, found.Against(i)},
		)
	}
	for _, pair := range found.Worst() {
		oldToken, oldErr := a.Store.BoutToken(ctx, c.ID, pair.OldBout)
		newToken, newErr := a.Store.BoutToken(ctx, c.ID, pair.NewBout)
		err := cmp.Or(oldErr, newErr)
		if errors.Is(err, store.ErrNotFound) {
			continue // Its owner's quota has taken the battle.
		}
		if err != nil {
			return Comparison{}, err
		}
		out.Worst = append(
			out.Worst,
			Setback{c.Against[c.Plan.Bout(pair.NewBout).Opponent].Bot, pair.Old, pair.New, oldToken, newToken},
		)
	}
	troubles, err := a.Store.Troubles(ctx, c, out.Battles, caller(ctx).ID)
	out.Troubles = (*ComparisonTroubles)(troubles)
	return out, err
}

func (a *API) ownComparison(ctx context.Context, id string) (store.Comparison, error) {
	c, err := a.findComparison(ctx, id)
	if err == nil && c.OwnerID != caller(ctx).ID {
		return c, huma.Error403Forbidden("only the user who started a comparison can stop or resume it")
	}
	return c, err
}

func (a *API) resumeComparison(ctx context.Context, in *pathID) (*answer[Comparison], error) {
	c, err := a.ownComparison(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := a.Gate.AdmitBattles(ctx, caller(ctx), 1); err != nil {
		return nil, err
	}
	if err := a.Store.ResumeComparison(ctx, c); err != nil {
		return nil, err
	}
	a.Dispatcher.WakeLeagues()
	return respond(a.loadComparison(ctx, in.ID))
}

func (a *API) cancelComparison(ctx context.Context, in *pathID) (*answer[Comparison], error) {
	c, err := a.ownComparison(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := a.Dispatcher.StopComparison(ctx, c); err != nil {
		return nil, err
	}
	return respond(a.loadComparison(ctx, in.ID))
}
