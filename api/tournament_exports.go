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
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

func (a *API) tournamentExportRoutes() {
	route(a, huma.Operation{
		OperationID: "exportStandings",
		Method:      http.MethodGet,
		Path:        "/tournaments/{id}/standings.csv",
		Security:    signedIn,
		Summary:     "Download a tournament's table",
		Responses:   download("text/csv"),
	}, func(ctx context.Context, in *pathID) (*fileAnswer, error) {
		return a.exportCSV(ctx, in.ID, "standings", league.Tournament.WriteStandings)
	})
	route(a, huma.Operation{
		OperationID: "exportMatches", Method: http.MethodGet, Path: "/tournaments/{id}/matches.csv", Security: signedIn,
		Summary: "Download every match's scores", Responses: download("text/csv"),
	}, func(ctx context.Context, in *pathID) (*fileAnswer, error) {
		return a.exportCSV(ctx, in.ID, "matches", league.Tournament.WriteMatches)
	})
	route(a, huma.Operation{
		OperationID: "exportSources", Method: http.MethodGet, Path: "/tournaments/{id}/sources.zip", Security: signedIn,
		Summary: "Download the entrants' source", Responses: download("application/zip"), Metadata: slow,
		Description: "A folder for each, with every version that has played, and the one that fights now or, if none " +
			"built, the last chosen in time. contents.csv lists them, and says what is missing and why.",
	}, a.exportSources)
}

type csvWriter func(league.Tournament, io.Writer, []league.Label) error

func (a *API) exportCSV(ctx context.Context, id, part string, write csvWriter) (*fileAnswer, error) {
	e, err := a.myTournament(ctx, id)
	if err != nil {
		return nil, err
	}
	if !e.started() {
		return nil, huma.Error409Conflict("the tournament has not started")
	}
	played, err := a.appearances(ctx, e)
	if err != nil {
		return nil, err
	}
	notes := tableNotes(e)
	labels := make([]league.Label, e.bracket.Entrants)
	for i := range labels {
		labels[i] = league.Label{
			Name: e.roster[i].Name, Bot: e.roster[i].Bot, Note: strings.Join(notes[i], "; "),
			Played: map[league.Slot]league.Fielded{},
		}
		for _, appearance := range played[i] {
			labels[i].Played[appearance.Slot] = appearance.Fielded
		}
	}
	var content bytes.Buffer
	err = write(e.bracket.Tournament, &content, labels)
	return &fileAnswer{"text/csv; charset=utf-8", attachment(e.Name + " " + part + ".csv"), content.Bytes()}, err
}

// tableNotes says, by number in the draw, why an entrant has forfeited or lacks a result. It uses the reasons that
// were stored with the matches, since the entrant may have changed their bot since.
func tableNotes(e loadedTournament) map[int][]string {
	notes := map[int][]string{}
	for _, m := range slices.Concat(e.bracket.Rounds()...) {
		for side, entrant := range m.Entrants {
			note := ""
			switch {
			case e.bracket.Fixtures[m.Slot].Held():
				note = "has a match that the server could not play"
			case m.Outcome != nil:
				note = m.Outcome.ReasonOf(side)
			}
			if note != "" && !slices.Contains(notes[entrant], note) {
				notes[entrant] = append(notes[entrant], note)
			}
		}
	}
	return notes
}

func (a *API) exportSources(ctx context.Context, in *pathID) (*huma.StreamResponse, error) {
	e, err := a.myTournament(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	if err := a.Gate.Rates.Exports.Take(caller(ctx)); err != nil {
		return nil, err
	}
	played, err := a.appearances(ctx, e)
	if err != nil {
		return nil, err
	}
	if err := a.reserve(ctx, exportBytes); err != nil {
		return nil, err
	}
	return a.streamZip(e.Name+" sources.zip", func(archive *zip.Writer) error {
		return exporter{store: a.Store, zip: archive}.sources(ctx, e.roster, played)
	}), nil
}

// submission is a version of an entrant's that belongs in the export.
type submission struct {
	league.SourceLine
	versionID string
}

// submissionsOf lists the versions that have played for an entrant, and the one that it has entered now.
func submissionsOf(entrant store.Entrant, played []store.Appearance) (all []submission) {
	find := func(versionID string, fielded league.Fielded) *submission {
		i := slices.IndexFunc(all, func(s submission) bool { return s.versionID == versionID })
		if i < 0 {
			i = len(all)
			all = append(all, submission{league.SourceLine{Entrant: entrant.Name, Fielded: fielded}, versionID})
		}
		return &all[i]
	}
	for _, appearance := range played {
		s := find(appearance.VersionID, appearance.Fielded)
		s.Rounds = append(s.Rounds, appearance.Round)
	}
	entered := cmp.Or(entrant.Fighter, entrant.Latest)
	if entered.Number > 0 || len(all) == 0 {
		find(entered.ID, league.Fielded{Bot: entrant.Bot, Version: entered.Number})
	}
	return all
}

func (e exporter) sources(ctx context.Context, roster []store.Entrant, played [][]store.Appearance) error {
	var lines []league.SourceLine
	for i, entrant := range roster {
		folder := fmt.Sprintf("%03d %s", i+1, plainFileName(entrant.Name))
		for _, s := range submissionsOf(entrant, played[i]) {
			line, err := e.submission(ctx, folder, entrant, s)
			if err != nil {
				return err
			}
			lines = append(lines, line)
		}
	}
	contents, err := e.create("contents.csv")
	if err != nil {
		return err
	}
	return league.WriteSources(contents, lines)
}

// submission writes a version's source, and returns its line with the file's path or the reason why there is none.
func (e exporter) submission(ctx context.Context, folder string, entrant store.Entrant, s submission) (
	league.SourceLine, error,
) {
	line := s.SourceLine
	if s.versionID == "" || entrant.Left || entrant.Banned {
		line.Missing = entrant.Absence
		return line, nil
	}
	version, err := e.store.Version(ctx, s.versionID)
	if err != nil {
		return line, err
	}
	if version.FileName == "" {
		line.Missing = league.BotDeleted
		return line, nil
	}
	if entrant.BotOwnerID == store.HouseUser {
		bot, err := e.store.BotByID(ctx, version.BotID)
		if err != nil || !bot.OpenSource || bot.Active.ID != version.ID {
			line.Missing = "is a house bot, whose source is private"
			return line, store.MissingAs(err, nil)
		}
	}
	// An earlier bot of the entrant's may have a version of the same number.
	if s.Bot != entrant.Bot {
		_, name, _ := strings.Cut(s.Bot, "/")
		folder += "/bot " + plainFileName(name)
	}
	line.File = versionPath(folder, version)
	return line, e.version(ctx, folder, version)
}
