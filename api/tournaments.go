package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

const tournamentTerms = "The organiser can download the source of the version that you enter. They can move the deadline until the start, and after it only with your consent. " +
	"Anyone with the tournament's link sees your name, your bot's name and your matches, but not your source or your logs."

// NewTournament is a tournament as its organiser asks for it.
type NewTournament struct {
	Name     string        `json:"name"`
	Format   league.Format `json:"format" enum:"round-robin,knockout"`
	Deadline time.Time     `json:"deadline" doc:"An upload counts if the server has received it by then, however late it builds."`
	Rounds   int           `json:"rounds,omitempty" minimum:"1" maximum:"100" doc:"The rounds in each match's battle. 10 unless given."`
	Hidden   bool          `json:"hidden,omitempty" doc:"Keep the results from all but the organiser, until this is changed."`
}

// TournamentChange changes what it names.
type TournamentChange struct {
	Name     *string    `json:"name,omitempty"`
	Deadline *time.Time `json:"deadline,omitempty" doc:"Only before the start."`
	Hidden   *bool      `json:"hidden,omitempty"`
}

// TournamentSummary is a tournament without its entrants.
type TournamentSummary struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Organiser string        `json:"organiser"`
	Mine      bool          `json:"mine" doc:"The caller organises it."`
	Code      string        `json:"code,omitempty" doc:"The join code, for the organiser and the entrants."`
	Format    league.Format `json:"format" enum:"round-robin,knockout"`
	Rounds    int           `json:"rounds" doc:"The rounds in each match's battle."`
	Deadline  time.Time     `json:"deadline"`
	Hidden    bool          `json:"hidden"`
	State     string        `json:"state" enum:"open,starting,running,done" doc:"starting: uploads that came in time are still building."`
	Reruns    int           `json:"reruns" doc:"How many times a round has been rerun."`
	TieBreak  string        `json:"tieBreak"`
	Terms     string        `json:"terms" doc:"What joining means. Show it to whoever joins."`
}

// Tournament is a tournament with its roster and its table.
type Tournament struct {
	TournamentSummary
	Entrants  []Entrant         `json:"entrants" doc:"From the start, in the order of the draw."`
	Stages    int               `json:"stages" doc:"The tournament's own rounds, from the start."`
	Matches   int               `json:"matches"`
	Decided   int               `json:"decided"`
	Standings []league.Standing `json:"standings" doc:"Empty before the start, and while the results are hidden from the caller."`
}

// TournamentList is a page of tournaments.
type TournamentList struct {
	Tournaments []TournamentSummary `json:"tournaments" doc:"Newest first."`
	More
}

type changeTournamentRequest struct {
	ID   string `path:"id"`
	Body TournamentChange
}

type rerunRequest struct {
	ID      string `path:"id"`
	Round   int    `path:"round" minimum:"0" doc:"From 0."`
	Onwards bool   `query:"onwards" doc:"Play all the later rounds again too."`
}

func (a *API) tournamentRoutes() {
	route(a, huma.Operation{
		OperationID: "addTournament", Method: http.MethodPost, Path: "/tournaments", Security: signedIn, DefaultStatus: http.StatusCreated,
		Summary: "Organise a tournament",
	}, a.addTournament)
	route(a, huma.Operation{
		OperationID: "listMyTournaments", Method: http.MethodGet, Path: "/me/tournaments", Security: signedIn,
		Summary: "List the tournaments that the caller organises or has joined",
	}, func(ctx context.Context, in *Paging) (*answer[TournamentList], error) {
		stored, err := a.Store.TournamentsOf(ctx, caller(ctx).ID, in.page())
		list, more := cutPage(*in, stored, func(t store.Tournament) (string, TournamentSummary) { return t.ID, summariseTournament(ctx, t) })
		return &answer[TournamentList]{TournamentList{list, more}}, err
	})
	route(a, huma.Operation{
		OperationID: "getTournament", Method: http.MethodGet, Path: "/tournaments/{id}", Security: anyone,
		Summary: "Get a tournament's roster and table", Description: "Anyone who has its id may.",
	}, a.getTournament)
	route(a, huma.Operation{
		OperationID: "changeTournament", Method: http.MethodPatch, Path: "/tournaments/{id}", Security: signedIn,
		Summary: "Rename a tournament, move its deadline, or publish its results",
	}, func(ctx context.Context, in *changeTournamentRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error {
			if err := checkDeadline(in.Body.Deadline); err != nil {
				return err
			}
			return a.Store.ChangeTournament(ctx, in.ID, func(t *store.Tournament) {
				override(&t.Name, in.Body.Name)
				override(&t.Deadline, in.Body.Deadline)
				override(&t.Hidden, in.Body.Hidden)
			})
		})
	})
	route(a, huma.Operation{
		OperationID: "deleteTournament", Method: http.MethodDelete, Path: "/tournaments/{id}", Security: signedIn, Summary: "Delete a tournament and its battles",
	}, func(ctx context.Context, in *battleID) (*struct{}, error) {
		if _, err := a.myTournament(ctx, in.ID); err != nil {
			return nil, err
		}
		return nil, a.Store.DeleteTournament(ctx, in.ID)
	})
	route(a, huma.Operation{
		OperationID: "startTournament", Method: http.MethodPost, Path: "/tournaments/{id}/start", Security: signedIn,
		Summary: "Close the entries, make the draw and play",
	}, func(ctx context.Context, in *battleID) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.Store.StartTournament(ctx, in.ID) })
	})
	route(a, huma.Operation{
		OperationID: "rerunRound", Method: http.MethodPost, Path: "/tournaments/{id}/rounds/{round}/rerun", Security: signedIn,
		Summary:     "Play a round again",
		Description: "With new seeds, and any upload that an extension has let in. In a knockout this clears the later rounds too.",
	}, func(ctx context.Context, in *rerunRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.Store.RerunRound(ctx, in.ID, in.Round, in.Onwards) })
	})
}

// checkDeadline keeps out the times that JSON could not carry back.
func checkDeadline(deadline *time.Time) error {
	if deadline != nil && (deadline.Year() < 2000 || deadline.Year() > 2999) {
		return impossible("a deadline must be in the years 2000 to 2999")
	}
	return nil
}

func (a *API) addTournament(ctx context.Context, in *struct{ Body NewTournament }) (*answer[Tournament], error) {
	asked := in.Body
	if err := cmp.Or(a.admit(ctx, a.rates.battles), checkDeadline(&asked.Deadline)); err != nil {
		return nil, err
	}
	t := store.Tournament{OwnerID: caller(ctx).ID, Name: asked.Name, Format: asked.Format, Recipe: recipe.Default(), Deadline: asked.Deadline, Hidden: asked.Hidden}
	t.Recipe.Seed, t.Recipe.Rounds = recipe.RandomSeed(), cmp.Or(asked.Rounds, t.Recipe.Rounds)
	id, err := a.Store.AddTournament(ctx, t)
	if err != nil {
		return nil, err
	}
	return a.getTournament(ctx, &battleID{id})
}

func summariseTournament(ctx context.Context, t store.Tournament) TournamentSummary {
	return TournamentSummary{
		ID: t.ID, Name: t.Name, Organiser: t.Owner, Mine: t.OwnerID == caller(ctx).ID, Code: t.Code, Format: t.Format, Rounds: t.Recipe.Rounds,
		Deadline: t.Deadline, Hidden: t.Hidden, State: t.State, Reruns: t.Reruns, TieBreak: t.Format.TieBreak(), Terms: tournamentTerms,
	}
}

// event is all that is stored of a tournament. Its bracket is empty before the start.
type event struct {
	store.Tournament
	roster  []store.Entrant
	bracket store.Bracket
}

func (e event) started() bool { return e.State != store.Opened }

func (e event) resultsShown(ctx context.Context) bool {
	return e.started() && (!e.Hidden || e.OwnerID == caller(ctx).ID)
}

func (a *API) findTournament(ctx context.Context, id string) (e event, err error) {
	if e.Tournament, err = a.Store.Tournament(ctx, id); err != nil {
		return e, missingAs(err, huma.Error404NotFound("there is no such tournament"))
	}
	if e.roster, err = a.Store.Roster(ctx, e.ID); err == nil && e.started() {
		e.bracket, err = a.Store.Bracket(ctx, e.Tournament, len(e.roster))
	}
	return e, err
}

func (a *API) myTournament(ctx context.Context, id string) (event, error) {
	e, err := a.findTournament(ctx, id)
	if err == nil && e.OwnerID != caller(ctx).ID {
		err = huma.Error403Forbidden("only the tournament's organiser can do this")
	}
	return e, err
}

// organise makes a change that only the organiser may, and answers with the tournament.
func (a *API) organise(ctx context.Context, id string, change func() error) (*answer[Tournament], error) {
	if _, err := a.myTournament(ctx, id); err != nil {
		return nil, err
	}
	if err := a.admit(ctx, a.rates.messages); err != nil {
		return nil, err
	}
	if err := change(); err != nil {
		return nil, err
	}
	a.Dispatcher.WakeLeagues()
	return a.getTournament(ctx, &battleID{id})
}

func (a *API) getTournament(ctx context.Context, in *battleID) (*answer[Tournament], error) {
	e, err := a.findTournament(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	t := Tournament{TournamentSummary: summariseTournament(ctx, e.Tournament), Entrants: []Entrant{}, Standings: []league.Standing{}}
	involved := t.Mine
	for i, entrant := range e.roster {
		t.Entrants = append(t.Entrants, describeEntrant(ctx, entrant))
		involved = involved || t.Entrants[i].Mine
	}
	if !involved {
		t.Code = ""
	}
	if e.started() {
		t.Stages, t.Matches, t.Decided = len(e.bracket.Rounds()), e.bracket.Battles(), len(e.bracket.Outcomes)
	}
	if e.resultsShown(ctx) {
		t.Standings = e.bracket.Standings()
	}
	return &answer[Tournament]{t}, nil
}
