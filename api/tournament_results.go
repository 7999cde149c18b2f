package api

import (
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/league"
)

// Match is one battle of a tournament.
type Match struct {
	Round      int             `json:"round" doc:"From 0."`
	Number     int             `json:"number" doc:"From 0. In a knockout its winner goes on to the next round's match of half this number."`
	Entrants   [2]int          `json:"entrants" doc:"Numbers in the draw. -1 is a bye, and -2 is not yet known."`
	Winner     int             `json:"winner" doc:"-2 while undecided, and if nobody won."`
	Outcome    *league.Outcome `json:"outcome,omitempty"`
	Note       string          `json:"note,omitempty" doc:"Why the scores did not decide it, or why it is held."`
	WatchToken string          `json:"watchToken,omitempty"`
	Versions   *[2]int         `json:"versions,omitempty" doc:"The versions that played it, once it has been played."`
	Held       bool            `json:"held,omitempty" doc:"The server has given up playing it, until the organiser retries it."`
}

// MatchList is some of a tournament's matches.
type MatchList struct {
	Matches []Match `json:"matches" doc:"At most 255."`
}

type matchesRequest struct {
	ID      string `path:"id"`
	Round   int    `query:"round" minimum:"-1" default:"-1" doc:"Only this round."`
	Entrant int    `query:"entrant" minimum:"-1" default:"-1" doc:"Only the matches of this number in the draw."`
}

type retryRequest struct {
	ID     string `path:"id"`
	Round  int    `path:"round" minimum:"0" doc:"From 0."`
	Number int    `path:"number" minimum:"0" doc:"From 0."`
}

func (a *API) resultRoutes() {
	route(a, huma.Operation{
		OperationID: "listMatches", Method: http.MethodGet, Path: "/tournaments/{id}/matches", Security: anyone,
		Summary:     "List a tournament's matches",
		Description: "With no filter, a knockout gives its whole bracket, and a round robin its first round.",
	}, a.listMatches)
	route(a, huma.Operation{
		OperationID: "retryMatch", Method: http.MethodPost, Security: signedIn,
		Path:    "/tournaments/{id}/rounds/{round}/matches/{number}/retry",
		Summary: "Try a held match again", Description: "All other results stay.",
	}, func(ctx context.Context, in *retryRequest) (*answer[Tournament], error) {
		slot := league.Slot{Round: in.Round, Number: in.Number}
		return a.organise(ctx, in.ID, func() error { return a.Store.RetryMatch(ctx, in.ID, slot) })
	})
	route(a, huma.Operation{
		OperationID: "retryTournament", Method: http.MethodPost, Path: "/tournaments/{id}/retry", Security: signedIn,
		Summary: "Try again every match and build that the server has failed", Description: "All results stay.",
	}, func(ctx context.Context, in *pathID) (*answer[Tournament], error) {
		return a.organise(ctx, in.ID, func() error { return a.Store.RetryTournament(ctx, in.ID) })
	})
	a.tournamentExportRoutes()
}

func (a *API) listMatches(ctx context.Context, in *matchesRequest) (*answer[MatchList], error) {
	return respond(a.loadMatches(ctx, *in))
}

func (a *API) loadMatches(ctx context.Context, in matchesRequest) (MatchList, error) {
	e, err := a.findTournament(ctx, in.ID)
	list := MatchList{Matches: []Match{}}
	if err != nil || !e.started() {
		return list, err
	}
	if !e.resultsShown(ctx) {
		return MatchList{}, huma.Error403Forbidden("the organiser has not published the results yet")
	}
	if e.Format == league.RoundRobin && in.Entrant < 0 {
		in.Round = max(in.Round, 0)
	}
	appearances, err := a.Store.Appearances(ctx, e.ID, in.Round)
	if err != nil {
		return MatchList{}, err
	}
	versions := map[league.Slot]*[2]int{}
	for _, appearance := range appearances {
		versions[appearance.Slot] = cmp.Or(versions[appearance.Slot], new([2]int))
		versions[appearance.Slot][appearance.Side] = appearance.Version
	}
	for _, m := range slices.Concat(e.bracket.Rounds()...) {
		inRound := in.Round < 0 || m.Round == in.Round
		hasEntrant := in.Entrant < 0 || slices.Contains(m.Entrants[:], in.Entrant)
		if inRound && hasEntrant {
			list.Matches = append(list.Matches, describeMatch(e, m, versions[m.Slot]))
		}
	}
	return list, nil
}

func describeMatch(e loadedTournament, m league.Match, versions *[2]int) Match {
	fixture := e.bracket.Fixtures[m.Slot]
	described := Match{
		Round: m.Round, Number: m.Number, Entrants: m.Entrants, Winner: m.Winner, Outcome: m.Outcome,
		Note: m.Note(), WatchToken: fixture.WatchToken, Versions: versions, Held: fixture.Held(),
	}
	if described.Held {
		described.Note = fixture.Failure
	}
	return described
}
