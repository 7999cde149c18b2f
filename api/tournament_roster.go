package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/store"
)

// Entrant is a line of a tournament's roster.
type Entrant struct {
	ID            string    `json:"id"`
	Name          string    `json:"name"`
	Mine          bool      `json:"mine"`
	Bot           string    `json:"bot,omitempty"`
	NextBot       string    `json:"nextBot,omitempty" doc:"Another bot, chosen under an extension, that fights from the next rerun."`
	Version       int       `json:"version,omitempty" doc:"The one that fights: the last received in time that has not failed to build."`
	NextVersion   int       `json:"nextVersion,omitempty" doc:"A version that came under an extension and has built, and fights from the next rerun."`
	State         string    `json:"state" enum:"ready,building,absent"`
	Absence       string    `json:"absence,omitempty" doc:"Why it forfeits, if it is absent."`
	FailedVersion int       `json:"failedVersion,omitempty" doc:"The last version received in time, if that did not build."`
	Extension     time.Time `json:"extension,omitzero" doc:"Its own deadline, if it has one."`
	Offered       bool      `json:"offered,omitempty" doc:"The tournament has started, so the extension lets in no later upload until the entrant accepts it by joining again."`
}

// Joining is how someone enters a tournament.
type Joining struct {
	Name string `json:"name,omitempty" doc:"As the roster shows it. The caller's name, or for the organiser the bot's, unless given."`
	Bot  string `json:"bot,omitempty" doc:"The id of a bot of yours, which can be chosen later. The organiser may also enter a sample."`
}

// Extension is an entrant's own deadline.
type Extension struct {
	Until *time.Time `json:"until,omitempty" doc:"Leave it out to take the extension away."`
}

type codeRequest struct {
	Code string `path:"code"`
}

type joinRequest struct {
	Code string `path:"code"`
	Body Joining
}

type addEntrantRequest struct {
	ID   string `path:"id"`
	Body Joining
}

// EntrantID is the path of an entrant.
type EntrantID struct {
	ID      string `path:"id"`
	Entrant string `path:"entrant"`
}

type extendRequest struct {
	EntrantID
	Body Extension
}

func (a *API) rosterRoutes() {
	route(a, huma.Operation{
		OperationID: "getInvitation", Method: http.MethodGet, Path: "/tournament-codes/{code}", Security: signedIn, Summary: "Look up a join code",
	}, func(ctx context.Context, in *codeRequest) (*answer[TournamentSummary], error) {
		t, err := a.invitation(ctx, in.Code)
		return &answer[TournamentSummary]{summariseTournament(ctx, t)}, err
	})
	route(a, huma.Operation{
		OperationID: "joinTournament", Method: http.MethodPut, Path: "/tournament-codes/{code}/entrant", Security: signedIn,
		Summary: "Join a tournament, or change your name or your bot in it", Description: tournamentTerms,
	}, a.joinTournament)
	route(a, huma.Operation{
		OperationID: "addEntrant", Method: http.MethodPost, Path: "/tournaments/{id}/entrants", Security: signedIn, DefaultStatus: http.StatusCreated,
		Summary: "Enter a sample or one of the organiser's bots",
	}, func(ctx context.Context, in *addEntrantRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.addEntrant(ctx, in) })
	})
	route(a, huma.Operation{
		OperationID: "extendDeadline", Method: http.MethodPut, Path: "/tournaments/{id}/entrants/{entrant}/extension", Security: signedIn,
		Summary: "Give an entrant more time", Description: "After the start, the entrant accepts it by joining again, and what it lets in counts from the next rerun of a round.",
	}, func(ctx context.Context, in *extendRequest) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error {
			_, _, err := a.findEntrant(ctx, in.EntrantID)
			if err = cmp.Or(err, checkDeadline(in.Body.Until)); err != nil {
				return err
			}
			return a.Store.ExtendDeadline(ctx, in.Entrant, *cmp.Or(in.Body.Until, &time.Time{}))
		})
	})
	route(a, huma.Operation{
		OperationID: "withdrawEntrant", Method: http.MethodDelete, Path: "/tournaments/{id}/entrants/{entrant}", Security: signedIn,
		Summary: "Withdraw from a tournament", Description: "For the entrant or the organiser. After the start, the entrant forfeits the matches not yet scheduled.",
	}, func(ctx context.Context, in *EntrantID) (*struct{}, error) {
		e, entrant, err := a.findEntrant(ctx, *in)
		if err != nil {
			return nil, err
		}
		if me := caller(ctx).ID; me != e.OwnerID && me != entrant.UserID {
			return nil, huma.Error403Forbidden("only the entrant or the organiser can do this")
		}
		return nil, a.Store.Withdraw(ctx, e.ID, entrant.ID)
	})
}

func describeEntrant(ctx context.Context, e store.Entrant) Entrant {
	described := Entrant{
		ID: e.ID, Name: e.Name, Mine: e.UserID != "" && e.UserID == caller(ctx).ID, Bot: e.Bot, NextBot: e.NextBot, NextVersion: e.NextVersion, Version: e.Fighter.Number,
		State: e.Fighter.State, Absence: e.Absence(), Extension: e.Extension, Offered: e.Offered,
	}
	if described.Absence != "" {
		described.State = "absent"
	}
	if e.Newest.State == store.Failed {
		described.FailedVersion = e.Newest.Number
	}
	return described
}

// invitation counts each try, so that codes cannot be searched for.
func (a *API) invitation(ctx context.Context, code string) (store.Tournament, error) {
	if err := a.admit(ctx, a.rates.messages); err != nil {
		return store.Tournament{}, err
	}
	t, err := a.Store.TournamentByCode(ctx, code)
	return t, missingAs(err, huma.Error404NotFound("no tournament has this code"))
}

func (a *API) joinTournament(ctx context.Context, in *joinRequest) (*answer[Tournament], error) {
	t, err := a.invitation(ctx, in.Code)
	var bot store.Bot
	if err == nil && in.Body.Bot != "" {
		if bot, err = a.findBot(ctx, in.Body.Bot); err == nil && bot.OwnerID != caller(ctx).ID {
			err = impossible("you can enter only a bot of your own")
		}
	}
	if err == nil {
		err = a.Store.JoinTournament(ctx, t.ID, caller(ctx).ID, cmp.Or(in.Body.Name, caller(ctx).Name), bot.ID)
	}
	if err != nil {
		return nil, err
	}
	return a.getTournament(ctx, &battleID{t.ID})
}

// addEntrant takes nobody else's bot, since the organiser can download the entrants' source.
func (a *API) addEntrant(ctx context.Context, in *addEntrantRequest) error {
	bot, err := a.findBot(ctx, in.Body.Bot)
	if err != nil {
		return err
	}
	if bot.OwnerID != caller(ctx).ID && bot.OwnerID != store.SampleUser {
		return impossible("you can enter only a sample or a bot of your own: others join with the code")
	}
	if _, problem := a.fighter(bot, caller(ctx).ID); problem != "" {
		return impossible(fmt.Sprintf("%s cannot fight: %s", bot.FullName(), problem))
	}
	return a.Store.JoinTournament(ctx, in.ID, "", cmp.Or(in.Body.Name, bot.Name), bot.ID)
}

func (a *API) findEntrant(ctx context.Context, id EntrantID) (event, store.Entrant, error) {
	e, err := a.findTournament(ctx, id.ID)
	i := slices.IndexFunc(e.roster, func(entrant store.Entrant) bool { return entrant.ID == id.Entrant })
	if err != nil || i < 0 {
		return e, store.Entrant{}, cmp.Or[error](err, huma.Error404NotFound("the tournament has no such entrant"))
	}
	return e, e.roster[i], nil
}
