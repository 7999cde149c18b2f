package api

import (
	"context"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/gunheat/gunheat/league"
	"github.com/gunheat/gunheat/store"
)

const tournamentTerms = "The organiser can download the source of the version that you enter. " +
	"They can move the deadline until the start, and after it only with your consent. " +
	"An admin can hand the tournament to another organiser. " +
	"Anyone with the tournament's link sees your name, " +
	"your bot's name and your matches, but not your source or your logs."

// maxHeldListed bounds the held matches that a tournament lists.
const maxHeldListed = 50

// TournamentSummary is a tournament without its entrants.
type TournamentSummary struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Organiser string        `json:"organiser"`
	Orphaned  bool          `json:"orphaned,omitempty" doc:"Its organiser has left or is banned. An admin can hand it over."`
	Mine      bool          `json:"mine" doc:"The caller organises it."`
	Code      string        `json:"code,omitempty" doc:"The join code, for the organiser, the entrants and the invited."`
	Format    league.Format `json:"format" enum:"round-robin,knockout"`
	Rounds    int           `json:"rounds" doc:"The rounds in each match's battle."`
	Deadline  time.Time     `json:"deadline"`
	Hidden    bool          `json:"hidden"`
	State     string        `json:"state" enum:"open,starting,running,held,done" doc:"starting: uploads that came in time are still building. held: the server has failed to play a match or to build a bot, and waits for the organiser."`
	Reruns    int           `json:"reruns" doc:"How many reruns there have been, each of one round or of several."`
	LastRerun *RoundRange   `json:"lastRerun,omitempty" doc:"The rounds of the latest rerun, if they are known."`
	TieBreak  string        `json:"tieBreak"`
	Terms     string        `json:"terms" doc:"What joining means. Show it to whoever joins."`
}

// RoundRange is some of a tournament's rounds, counted from 0.
type RoundRange struct {
	First int `json:"first"`
	Last  int `json:"last"`
}

// Tournament is a tournament with its roster and its table.
type Tournament struct {
	TournamentSummary
	Entrants  []Entrant         `json:"entrants" doc:"From the start, in the order of the draw, and then any latecomers."`
	Stages    int               `json:"stages" doc:"The tournament's own rounds, from the start."`
	Matches   int               `json:"matches"`
	Decided   int               `json:"decided"`
	Standings []league.Standing `json:"standings" doc:"Empty before the start, and while the results are hidden from the caller."`

	Held        int          `json:"held,omitempty" doc:"How many matches the server has given up playing."`
	HeldMatches []Match      `json:"heldMatches,omitempty" doc:"The first 50 of those, unless the results are hidden from the caller."`
	Invitations []Invitation `json:"invitations,omitempty" doc:"The organiser gets all, and anyone else their own."`
	Refusal     string       `json:"refusal,omitempty" doc:"Why the caller cannot join now, or change their entry."`
}

// Invitation is an extension for someone who has not joined yet.
type Invitation struct {
	User  string    `json:"user"`
	Until time.Time `json:"until"`
	Mine  bool      `json:"mine"`
}

// Entrant is a line of a tournament's roster.
type Entrant struct {
	ID            string    `json:"id"`
	Name          string    `json:"name"`
	Mine          bool      `json:"mine"`
	Bot           string    `json:"bot,omitempty"`
	NextBot       string    `json:"nextBot,omitempty" doc:"Another bot, chosen under an extension, that fights from the next rerun."`
	Version       int       `json:"version,omitempty" doc:"The one that fights: the bot's choice at the deadline. A practice upload never counts."`
	NextVersion   int       `json:"nextVersion,omitempty" doc:"A version that came under an extension and has built, and fights from the next rerun."`
	State         string    `json:"state" enum:"ready,building,unbuilt,absent" doc:"unbuilt: the server has failed to build it, and tries again at the start."`
	Absence       string    `json:"absence,omitempty" doc:"Why it would forfeit a match now, if it is absent. Its results so far stand."`
	FailedVersion int       `json:"failedVersion,omitempty" doc:"The last version chosen in time, if that did not build."`
	Extension     time.Time `json:"extension,omitzero" doc:"Its own deadline, if it has one."`
	Offered       bool      `json:"offered,omitempty" doc:"The tournament has started, so the extension lets in no later upload until the entrant accepts it by joining again."`

	Trial     string `json:"trial,omitempty" enum:"playing,passed,crashed,unknown" doc:"How its version did in one round against itself. This decides nothing."`
	CrashTick *int   `json:"crashTick,omitempty" doc:"When it crashed, or ran out of fuel, in that trial."`
	Latecomer bool   `json:"latecomer,omitempty" doc:"It joined after the start, and plays once all the rounds are rerun."`
	PlayedAll bool   `json:"playedAll,omitempty" doc:"The tournament is done, and it forfeited no match."`
	Played    []int  `json:"playedVersions,omitempty" doc:"The versions that have played its matches, which a rerun can make several."`
}

// loadedTournament is all that is stored of a tournament. Its bracket is empty before the start.
type loadedTournament struct {
	store.Tournament
	roster  []store.Entrant
	bracket store.Bracket
}

func (e loadedTournament) started() bool { return e.State != store.Opened }

func (e loadedTournament) resultsShown(ctx context.Context) bool {
	return e.started() && (!e.Hidden || e.OwnerID == caller(ctx).ID)
}

func (a *API) findTournament(ctx context.Context, id string) (e loadedTournament, err error) {
	// A large round robin has tens of thousands of matches, which even a route that changes it reads.
	if err := takeTurn(ctx, a.Gate.Pools.Reading); err != nil {
		return e, err
	}
	e.Tournament, err = a.Store.Tournament(ctx, id)
	if err != nil {
		return e, store.MissingAs(err, huma.Error404NotFound("there is no such tournament"))
	}
	e.roster, err = a.Store.Roster(ctx, e.Tournament)
	if err == nil && e.started() {
		e.bracket, err = a.Store.Bracket(ctx, e.Tournament, len(store.Drawn(e.roster)))
	}
	return e, err
}

func summariseTournament(ctx context.Context, t store.Tournament) TournamentSummary {
	summary := TournamentSummary{
		ID: t.ID, Name: t.Name, Organiser: t.Owner, Orphaned: t.Orphaned, Mine: t.OwnerID == caller(ctx).ID,
		Code: t.Code, Format: t.Format, Rounds: t.Recipe.Rounds, Deadline: t.Deadline, Hidden: t.Hidden,
		State: t.State, Reruns: t.Reruns, TieBreak: t.Format.TieBreak(), Terms: tournamentTerms,
	}
	if t.Held {
		summary.State = store.Held
	}
	if t.LastRerun[0] >= 0 {
		summary.LastRerun = &RoundRange{First: t.LastRerun[0], Last: t.LastRerun[1]}
	}
	return summary
}

func (a *API) getTournament(ctx context.Context, in *pathID) (*answer[Tournament], error) {
	return respond(a.loadTournament(ctx, in.ID))
}

func (a *API) loadTournament(ctx context.Context, id string) (Tournament, error) {
	e, err := a.findTournament(ctx, id)
	if err != nil {
		return Tournament{}, err
	}
	invited, err := a.Store.Invitations(ctx, e.ID)
	if err != nil {
		return Tournament{}, err
	}
	t := Tournament{
		TournamentSummary: summariseTournament(
			ctx,
			e.Tournament,
		),
		Entrants:  []Entrant{},
		Standings: []league.Standing{},
	}
	for _, entrant := range e.roster {
		t.Entrants = append(t.Entrants, describeEntrant(ctx, e.Tournament, entrant))
	}
	for _, invitation := range invited {
		mine := invitation.UserID == caller(ctx).ID
		if mine || t.Mine {
			t.Invitations = append(
				t.Invitations,
				Invitation{User: invitation.User, Until: invitation.Until, Mine: mine},
			)
		}
	}
	me := store.EntrantOf(caller(ctx).ID, e.roster, invited)
	t.Refusal = e.Calendar().Refusal(me.Entry, a.Store.Now())
	if !t.Mine && me.ID == "" && len(t.Invitations) == 0 {
		t.Code = ""
	}
	if e.started() {
		t.addProgress(ctx, e)
	}
	if e.resultsShown(ctx) {
		err = a.addResults(ctx, &t, e)
	}
	return t, err
}

func (t *Tournament) addProgress(ctx context.Context, e loadedTournament) {
	rounds := e.bracket.Rounds()
	t.Stages = len(rounds)
	t.Matches = e.bracket.Battles()
	t.Decided = len(e.bracket.Outcomes)
	for _, round := range rounds {
		for _, m := range round {
			if !e.bracket.Fixtures[m.Slot].Held() {
				continue
			}
			t.Held++
			if e.resultsShown(ctx) && t.Held <= maxHeldListed {
				t.HeldMatches = append(t.HeldMatches, describeMatch(e, m, nil))
			}
		}
	}
}

func (a *API) addResults(ctx context.Context, t *Tournament, e loadedTournament) error {
	t.Standings = e.bracket.Standings()
	for _, line := range t.Standings {
		t.Entrants[line.Entrant].PlayedAll = e.State == store.Done && line.Forfeits == 0
	}
	// Without a rerun, each entrant has had one version, and the matches need not be read again.
	if e.Reruns == 0 {
		return nil
	}
	played, err := a.appearances(ctx, e)
	for i, appearances := range played {
		var versions []int
		for _, appearance := range appearances {
			versions = append(versions, appearance.Version)
		}
		slices.Sort(versions)
		t.Entrants[i].Played = slices.Compact(versions)
	}
	return err
}

// appearances lists, for each line of the roster, the versions that played its matches.
func (a *API) appearances(ctx context.Context, e loadedTournament) ([][]store.Appearance, error) {
	played := make([][]store.Appearance, len(e.roster))
	if !e.started() {
		return played, nil
	}
	all, err := a.Store.Appearances(ctx, e.ID, -1)
	decided := map[league.Slot][2]int{}
	for _, m := range slices.Concat(e.bracket.Rounds()...) {
		if m.Outcome != nil {
			decided[m.Slot] = m.Entrants
		}
	}
	for _, appearance := range all {
		// A match may have ended since the bracket was read.
		if entrants, found := decided[appearance.Slot]; found {
			entrant := entrants[appearance.Side]
			played[entrant] = append(played[entrant], appearance)
		}
	}
	return played, err
}

func describeEntrant(ctx context.Context, t store.Tournament, e store.Entrant) Entrant {
	described := Entrant{
		ID: e.ID, Name: e.Name, Mine: e.UserID != "" && e.UserID == caller(ctx).ID,
		Bot: e.Bot, Version: e.Fighter.Number, NextBot: e.NextBot, NextVersion: e.Next.Number,
		State: string(e.Fighter.Build), Absence: e.Absence, Extension: e.Extension, Offered: e.Offered,
		Trial: e.Trial.State, Latecomer: e.Draw < 0 && t.State != store.Opened,
	}
	if e.Absence != "" {
		described.State = "absent"
	}
	if e.Latest.Build == league.Rejected && !e.BotDeleted {
		described.FailedVersion = e.Latest.Number
	}
	if e.Trial.State == "crashed" {
		described.CrashTick = &e.Trial.CrashTick
	}
	return described
}
