package api

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

// Match is one battle of a tournament.
type Match struct {
	Round      int             `json:"round" doc:"From 0."`
	Number     int             `json:"number" doc:"From 0. In a knockout its winner goes on to the next round's match of half this number."`
	Entrants   [2]int          `json:"entrants" doc:"Numbers in the draw. -1 is a bye, and -2 is not yet known."`
	Winner     int             `json:"winner" doc:"-2 while undecided, and if nobody won."`
	Outcome    *league.Outcome `json:"outcome,omitempty"`
	Note       string          `json:"note,omitempty" doc:"Why the scores did not decide it."`
	WatchToken string          `json:"watchToken,omitempty"`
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

func (a *API) resultRoutes() {
	route(a, huma.Operation{
		OperationID: "listMatches", Method: http.MethodGet, Path: "/tournaments/{id}/matches", Security: anyone,
		Summary: "List a tournament's matches", Description: "With no filter, a knockout gives its whole bracket, and a round robin its first round.",
	}, a.listMatches)
	route(a, huma.Operation{
		OperationID: "exportStandings", Method: http.MethodGet, Path: "/tournaments/{id}/standings.csv", Security: signedIn,
		Summary: "Download a tournament's table", Responses: download("text/csv"),
	}, func(ctx context.Context, in *battleID) (*fileAnswer, error) {
		return a.exportCSV(ctx, in.ID, "standings", league.Tournament.WriteStandings)
	})
	route(a, huma.Operation{
		OperationID: "exportMatches", Method: http.MethodGet, Path: "/tournaments/{id}/matches.csv", Security: signedIn,
		Summary: "Download every match's scores", Responses: download("text/csv"),
	}, func(ctx context.Context, in *battleID) (*fileAnswer, error) {
		return a.exportCSV(ctx, in.ID, "matches", league.Tournament.WriteMatches)
	})
	route(a, huma.Operation{
		OperationID: "exportSources", Method: http.MethodGet, Path: "/tournaments/{id}/sources.zip", Security: signedIn, Metadata: slow,
		Summary: "Download the entrants' source", Responses: download("application/zip"),
		Description: "A folder for each, with the version that fights or, if none built, the last received in time.",
	}, a.exportSources)
}

func (a *API) listMatches(ctx context.Context, in *matchesRequest) (*answer[MatchList], error) {
	e, err := a.findTournament(ctx, in.ID)
	list := MatchList{Matches: []Match{}}
	if err != nil || !e.started() {
		return &answer[MatchList]{list}, err
	}
	if !e.resultsShown(ctx) {
		return nil, huma.Error403Forbidden("the organiser has not published the results yet")
	}
	if e.Format == league.RoundRobin && in.Entrant < 0 {
		in.Round = max(in.Round, 0)
	}
	for _, m := range slices.Concat(e.bracket.Rounds()...) {
		if (in.Round < 0 || m.Round == in.Round) && (in.Entrant < 0 || slices.Contains(m.Entrants[:], in.Entrant)) {
			fixture := e.bracket.Fixtures[m.Slot]
			list.Matches = append(list.Matches, Match{m.Round, m.Number, m.Entrants, m.Winner, m.Outcome, fixture.Note, fixture.WatchToken})
		}
	}
	return &answer[MatchList]{list}, nil
}

func (a *API) exportCSV(ctx context.Context, id, part string, write func(league.Tournament, io.Writer, []league.Label) error) (*fileAnswer, error) {
	e, err := a.myTournament(ctx, id)
	if err != nil {
		return nil, err
	}
	if !e.started() {
		return nil, huma.Error409Conflict("the tournament has not started")
	}
	labels := make([]league.Label, len(e.roster))
	for i, entrant := range e.roster {
		labels[i] = league.Label{Name: entrant.Name, Bot: entrant.Bot}
	}
	// A bot may have gone since it played.
	for _, line := range e.bracket.Standings() {
		if line.Forfeits > 0 {
			labels[line.Entrant].Note = e.roster[line.Entrant].Absence()
		}
	}
	var content bytes.Buffer
	err = write(e.bracket.Tournament, &content, labels)
	return &fileAnswer{"text/csv; charset=utf-8", attachment(e.Name + " " + part + ".csv"), content.Bytes()}, err
}

func (a *API) exportSources(ctx context.Context, in *battleID) (*huma.StreamResponse, error) {
	e, err := a.myTournament(ctx, in.ID)
	if err == nil {
		err = a.rates.exports.take(ctx)
	}
	if err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: func(out huma.Context) {
		out.SetHeader("Content-Type", "application/zip")
		out.SetHeader("Content-Disposition", attachment(e.Name+" sources.zip"))
		archive := exporter{store: a.Store, zip: zip.NewWriter(out.BodyWriter())}
		for i, entrant := range e.roster {
			if err := archive.submission(ctx, fmt.Sprintf("%03d %s", i+1, plainFileName(entrant.Name)), entrant); err != nil {
				a.Log.Warn("an export was cut short", "error", err)
				panic(http.ErrAbortHandler) // so that half an archive cannot pass for a whole one
			}
		}
		_ = archive.zip.Close() // Only a client that has gone can make it fail.
	}}, nil
}

func (e exporter) submission(ctx context.Context, folder string, entrant store.Entrant) error {
	id := cmp.Or(entrant.Fighter.VersionID, entrant.Newest.VersionID)
	if id == "" {
		return nil
	}
	version, err := e.store.Version(ctx, id)
	if err != nil || version.FileName == "" {
		return err // A deleted bot has no file.
	}
	return e.version(ctx, folder, version)
}
