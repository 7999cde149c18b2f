package api

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/internal/refusal"
	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

// NewTournament is a tournament as its organiser asks for it.
type NewTournament struct {
	Name     string        `json:"name"`
	Format   league.Format `json:"format" enum:"round-robin,knockout"`
	Deadline time.Time     `json:"deadline" doc:"Each bot fields the version that is its choice then, however late that builds."`
	Rounds   int           `json:"rounds,omitempty" minimum:"1" maximum:"100" doc:"The rounds in each match's battle. 10 unless given."`
	Hidden   bool          `json:"hidden,omitempty" doc:"Keep the results from all but the organiser, until this is changed."`
}

// TournamentChange changes what it names.
type TournamentChange struct {
	Name     *string    `json:"name,omitempty"`
	Deadline *time.Time `json:"deadline,omitempty" doc:"Only before the start."`
	Hidden   *bool      `json:"hidden,omitempty"`
}

// HandOver names a tournament's new organiser.
type HandOver struct {
	Organiser string `json:"organiser" maxLength:"100" doc:"A user's name."`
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

type handOverRequest struct {
	ID   string `path:"id"`
	Body HandOver
}

type rerunRequest struct {
	ID      string `path:"id"`
	Round   int    `path:"round" minimum:"0" doc:"From 0."`
	Onwards bool   `query:"onwards" doc:"Play all the later rounds again too."`
}

func (a *API) tournamentRoutes() {
	route(a, huma.Operation{
		OperationID:   "addTournament",
		Method:        http.MethodPost,
		Path:          "/tournaments",
		Security:      signedIn,
		DefaultStatus: http.StatusCreated,
		Summary:       "Organise a tournament",
	}, a.addTournament)
	route(a, huma.Operation{
		OperationID: "listMyTournaments", Method: http.MethodGet, Path: "/me/tournaments", Security: signedIn,
		Summary: "List the tournaments that the caller organises, has joined or is invited to",
	}, func(ctx context.Context, in *Paging) (*answer[TournamentList], error) {
		stored, err := a.Store.TournamentsOf(ctx, caller(ctx).ID, in.page())
		return pageOfTournaments(ctx, *in, stored), err
	})
	route(a, huma.Operation{
		OperationID: "listOrphanedTournaments", Method: http.MethodGet, Path: "/orphaned-tournaments", Security: admins,
		Summary: "List the tournaments whose organiser has left or is banned",
	}, func(ctx context.Context, in *Paging) (*answer[TournamentList], error) {
		stored, err := a.Store.OrphanedTournaments(ctx, in.page())
		return pageOfTournaments(ctx, *in, stored), err
	})
	route(a, huma.Operation{
		OperationID: "handOverTournament",
		Method:      http.MethodPut,
		Path:        "/tournaments/{id}/organiser",
		Security:    admins,
		Summary:     "Give a tournament another organiser",
		Description: "They can then read the entrants' source, so the entrants are told.",
	}, a.handOverTournament)
	route(a, huma.Operation{
		OperationID: "getTournament", Method: http.MethodGet, Path: "/tournaments/{id}", Security: anyone,
		Summary: "Get a tournament's roster and table", Description: "Anyone who has its id may.",
	}, a.getTournament)
	route(a, huma.Operation{
		OperationID: "changeTournament", Method: http.MethodPatch, Path: "/tournaments/{id}", Security: signedIn,
		Summary: "Rename a tournament, move its deadline, or publish its results",
	}, func(ctx context.Context, in *changeTournamentRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error {
			t, err := a.Store.Tournament(ctx, in.ID)
			if err == nil && in.Body.Deadline != nil && !in.Body.Deadline.Equal(t.Deadline) {
				err = a.checkDeadline(in.Body.Deadline)
			}
			if err != nil {
				return err
			}
			return a.Store.ChangeTournament(ctx, in.ID, func(t *store.Tournament) {
				t.Name = *cmp.Or(in.Body.Name, &t.Name)
				t.Deadline = *cmp.Or(in.Body.Deadline, &t.Deadline)
				t.Hidden = *cmp.Or(in.Body.Hidden, &t.Hidden)
			})
		})
	})
	route(a, huma.Operation{
		OperationID: "deleteTournament",
		Method:      http.MethodDelete,
		Path:        "/tournaments/{id}",
		Security:    signedIn,
		Summary:     "Delete a tournament and its battles",
	}, func(ctx context.Context, in *pathID) (*struct{}, error) {
		if _, err := a.myTournament(ctx, in.ID); err != nil {
			return nil, err
		}
		defer a.Dispatcher.StorageChanged(caller(ctx).ID)
		return nil, a.Store.DeleteTournament(ctx, in.ID)
	})
	route(a, huma.Operation{
		OperationID: "startTournament", Method: http.MethodPost, Path: "/tournaments/{id}/start", Security: signedIn,
		Summary: "Close the entries, make the draw and play",
	}, func(ctx context.Context, in *pathID) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.Store.StartTournament(ctx, in.ID) })
	})
	route(a, huma.Operation{
		OperationID: "rerunRound",
		Method:      http.MethodPost,
		Path:        "/tournaments/{id}/rounds/{round}/rerun",
		Security:    signedIn,
		Summary:     "Play a round again",
		Description: "With new seeds, and any upload that an extension has let in. " +
			"In a knockout this clears the later rounds too. " +
			"Rerunning every round takes in those who joined after the start.",
	}, func(ctx context.Context, in *rerunRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.Store.RerunRound(ctx, in.ID, in.Round, in.Onwards) })
	})
}

// deadlineSlack lets "now" pass as a deadline, although a form gives only the minute and clocks differ.
const deadlineSlack = 2 * time.Minute

// checkDeadline refuses a deadline that is in the past, or so far ahead that it could not be written as JSON.
func (a *API) checkDeadline(deadline *time.Time) error {
	switch {
	case deadline == nil:
		return nil
	case deadline.Before(a.Store.Now().Add(-deadlineSlack)):
		return refusal.New(refusal.Invalid, "that deadline has already passed: choose a time in the future")
	case deadline.Year() > 2999:
		return refusal.New(refusal.Invalid, "a deadline must be before the year 3000")
	}
	return nil
}

func (a *API) addTournament(ctx context.Context, in *struct{ Body NewTournament }) (*answer[Tournament], error) {
	asked := in.Body
	if err := cmp.Or(
		a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Battles),
		a.Dispatcher.CheckStorage(ctx, caller(ctx).ID),
		a.checkDeadline(&asked.Deadline),
	); err != nil {
		return nil, err
	}
	t := store.Tournament{
		OwnerID:  caller(ctx).ID,
		Name:     asked.Name,
		Format:   asked.Format,
		Recipe:   recipe.Default(),
		Deadline: asked.Deadline,
		Hidden:   asked.Hidden,
	}
	t.Recipe.Seed = recipe.RandomSeed()
	t.Recipe.Rounds = cmp.Or(asked.Rounds, t.Recipe.Rounds)
	if err := a.Gate.CheckSize(t.Recipe); err != nil {
		return nil, err
	}
	id, err := a.Store.AddTournament(ctx, t)
	if err != nil {
		return nil, err
	}
	return respond(a.loadTournament(ctx, id))
}

func (a *API) myTournament(ctx context.Context, id string) (loadedTournament, error) {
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
	if err := a.Gate.Admit(ctx, caller(ctx), a.Gate.Rates.Messages); err != nil {
		return nil, err
	}
	if err := change(); err != nil {
		return nil, err
	}
	a.Dispatcher.WakeLeagues()
	return respond(a.loadTournament(ctx, id))
}

func (a *API) handOverTournament(ctx context.Context, in *handOverRequest) (*answer[Tournament], error) {
	if _, err := a.findTournament(ctx, in.ID); err != nil {
		return nil, err
	}
	user, err := a.Store.UserByName(ctx, in.Body.Organiser)
	if err != nil {
		return nil, store.MissingAs(err, refusal.New(refusal.Invalid, "there is no user of that name"))
	}
	if user.Banned {
		return nil, huma.Error409Conflict("a banned user cannot organise a tournament")
	}
	if err := a.Store.HandOverTournament(ctx, in.ID, user.ID); err != nil {
		return nil, err
	}
	a.Log.Info("handed a tournament over", "admin", caller(ctx).Name, "tournament", in.ID, "organiser", user.Name)
	return respond(a.loadTournament(ctx, in.ID))
}

func pageOfTournaments(ctx context.Context, in Paging, stored []store.Tournament) *answer[TournamentList] {
	list, more := cutPage(in, stored, func(t store.Tournament) (string, TournamentSummary) {
		return t.ID, summariseTournament(ctx, t)
	})
	return &answer[TournamentList]{TournamentList{list, more}}
}
