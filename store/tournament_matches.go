package store

import (
	"context"
	"slices"
	"strings"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/league"
)

// Fixture is a match that has been scheduled or forfeited.
type Fixture struct {
	// WatchToken is empty if there was no battle.
	WatchToken string
	// Note says why a match was not decided by its scores.
	Note string
}

// Bracket is a started tournament's matches so far.
type Bracket struct {
	league.Tournament
	Fixtures map[league.Slot]Fixture
}

// Bracket returns the matches of a tournament that has so many entrants.
func (s *Store) Bracket(ctx context.Context, t Tournament, entrants int) (Bracket, error) {
	return bracket(ctx, s.db, t, entrants)
}

func bracket(ctx context.Context, q querier, t Tournament, entrants int) (Bracket, error) {
	type match struct {
		league.Slot
		Fixture
		outcome *league.Outcome
	}
	matches, err := list(ctx, q, func(m *match) []any { return []any{&m.Round, &m.Number, &m.WatchToken, &m.Note, fromJSON{&m.outcome}} },
		`SELECT m.round, m.number, COALESCE(b.watch_token, ''), m.note, m.outcome FROM tournament_matches m
		LEFT JOIN battles b ON b.id = m.battle_id WHERE m.tournament_id = $1`, t.ID)
	b := Bracket{league.Tournament{Format: t.Format, Entrants: entrants, Outcomes: map[league.Slot]league.Outcome{}}, map[league.Slot]Fixture{}}
	for _, m := range matches {
		if b.Fixtures[m.Slot] = m.Fixture; m.outcome != nil {
			b.Outcomes[m.Slot] = *m.outcome
		}
	}
	return b, err
}

// AdvanceTournament records the battles that have ended, and holds jobs for the matches that are
// due until so many are under way. All that it knows is in the database, so any gateway may call it at any time.
func (s *Store) AdvanceTournament(ctx context.Context, id string, window int) (a Advance, err error) {
	err = s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if a.OwnerID = t.OwnerID; t.State != Starting && t.State != Running {
			return nil
		}
		playing, err := collectOutcomes(ctx, tx, t.ID)
		// Finding the due matches reads them all, so it waits until there is room for many.
		if err != nil || playing > window/2 {
			return err
		}
		entrants, err := roster(ctx, tx, t.ID)
		if err != nil {
			return err
		}
		if t.State == Starting {
			if fixed, err := fixFighters(ctx, tx, t.ID, entrants); err != nil || !fixed {
				return err
			}
		}
		b, err := bracket(ctx, tx, t, len(entrants))
		if err != nil {
			return err
		}
		if a.Added, err = scheduleDue(ctx, tx, t, b, entrants, window-playing); err != nil || len(b.Outcomes) < b.Battles() {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE tournaments SET state = 'done' WHERE id = $1`, t.ID); err != nil {
			return err
		}
		a.Ended = true
		return post(ctx, tx, t.OwnerID, Message{Type: "tournament", Tournament: t.ID, State: Done})
	})
	return a, err
}

// fixFighters notes the version that each entrant fields, unless one that came in time is still
// building. A sample is not waited for, since it is a battle that has it built.
func fixFighters(ctx context.Context, tx *transaction, tournamentID string, entrants []Entrant) (fixed bool, err error) {
	if slices.ContainsFunc(entrants, func(e Entrant) bool { return e.Fighter.State == Building && e.BotOwnerID != SampleUser && !e.Withdrawn }) {
		return false, nil
	}
	for _, e := range entrants {
		if _, err := tx.ExecContext(ctx, `UPDATE tournament_entrants SET version_id = NULLIF($2, '') WHERE id = $1`, e.ID, e.Fighter.VersionID); err != nil {
			return false, err
		}
	}
	return change(ctx, tx, `UPDATE tournaments SET state = 'running' WHERE id = $1`, tournamentID)
}

// collectOutcomes returns how many battles have not ended.
func collectOutcomes(ctx context.Context, tx *transaction, tournamentID string) (playing int, err error) {
	type match struct {
		rankedEnd
		league.Slot
	}
	matches, err := list(ctx, tx, func(m *match) []any { return append(m.columns(), &m.Round, &m.Number) }, `SELECT `+rankedEndColumns+`, m.round, m.number
		FROM tournament_matches m JOIN battles b ON b.id = m.battle_id WHERE m.tournament_id = $1 AND m.outcome IS NULL`, tournamentID)
	for _, m := range matches {
		var outcome league.Outcome
		switch {
		case !m.over():
			playing++
			continue
		case m.state == Cancelled:
			// That says nothing of the entrants, so the match is due again.
			if err := clearMatches(ctx, tx, `tournament_id = $1 AND round = $2 AND number = $3`, tournamentID, m.Round, m.Number); err != nil {
				return 0, err
			}
			continue
		case m.state == Done:
			outcome = league.Played(league.Sides(m.result))
		case m.culprit.Valid:
			outcome.Forfeits = [2]bool{m.culprit.Int64 == 0, m.culprit.Int64 == 1}
		default:
			lost, err := list(ctx, tx, scalar[int], `SELECT s.seat FROM seats s JOIN versions v ON v.id = s.version_id WHERE s.battle_id = $1 AND v.state = 'failed'`, m.id)
			if err != nil {
				return 0, err
			}
			outcome.Forfeits = [2]bool{slices.Contains(lost, 0), slices.Contains(lost, 1)}
		}
		if err := decide(ctx, tx, tournamentID, m.Slot, outcome, m.problem()); err != nil {
			return 0, err
		}
	}
	return playing, err
}

// clearMatches deletes some matches with their battles. A worker drops a battle that is gone.
func clearMatches(ctx context.Context, tx *transaction, where string, args ...any) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM battles WHERE id IN (SELECT battle_id FROM tournament_matches WHERE `+where+`)`, args...)
	if err == nil {
		_, err = tx.ExecContext(ctx, `DELETE FROM tournament_matches WHERE `+where, args...)
	}
	return err
}

func decide(ctx context.Context, tx *transaction, tournamentID string, slot league.Slot, outcome league.Outcome, note string) error {
	text, err := toJSON(outcome)
	if err == nil {
		_, err = tx.ExecContext(ctx, `INSERT INTO tournament_matches (tournament_id, round, number, battle_id, outcome, note) VALUES ($1, $2, $3, '', $4, $5)
			ON CONFLICT (tournament_id, round, number) DO UPDATE SET outcome = $4, note = $5`, tournamentID, slot.Round, slot.Number, text, note)
	}
	return err
}

// scheduleDue decides forfeits at once, and so goes on to the matches that they make due.
func scheduleDue(ctx context.Context, tx *transaction, t Tournament, b Bracket, entrants []Entrant, room int) (added bool, err error) {
	for again := true; again; {
		again = false
		for _, m := range b.Due() {
			if _, scheduled := b.Fixtures[m.Slot]; scheduled || room == 0 {
				continue
			}
			b.Fixtures[m.Slot] = Fixture{}
			pair := [2]Entrant{entrants[m.Entrants[0]], entrants[m.Entrants[1]]}
			if outcome, note := forfeit(pair); note != "" {
				b.Outcomes[m.Slot], again = outcome, true
				err = decide(ctx, tx, t.ID, m.Slot, outcome, note)
			} else {
				added, room = true, room-1
				err = addMatch(ctx, tx, t, m.Slot, pair)
			}
			if err != nil {
				return false, err
			}
		}
	}
	return added, nil
}

// forfeit has no note if both entrants can play. The note names neither, since names can be erased.
func forfeit(pair [2]Entrant) (outcome league.Outcome, note string) {
	var reasons []string
	for side, e := range pair {
		if outcome.Forfeits[side] = e.Absence() != ""; outcome.Forfeits[side] {
			reasons = append(reasons, e.Absence())
		}
	}
	return outcome, strings.Join(slices.Compact(reasons), "; ")
}

func addMatch(ctx context.Context, tx *transaction, t Tournament, slot league.Slot, pair [2]Entrant) error {
	b := Battle{OwnerID: t.OwnerID, Batch: true, Ranked: true, Recipe: t.Recipe}
	b.Recipe.Seed, b.Recipe.Seats = league.MatchSeed(t.Recipe.Seed, slot, t.Reruns), nil
	for _, e := range pair {
		b.Seats, b.Recipe.Seats = append(b.Seats, Seat{VersionID: e.Fighter.VersionID, State: e.Fighter.State}), append(b.Recipe.Seats, recipe.Seat{Name: e.Name})
	}
	if err := addBattle(ctx, tx, &b); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO tournament_matches (tournament_id, round, number, battle_id) VALUES ($1, $2, $3, $4)`, t.ID, slot.Round, slot.Number, b.ID)
	return err
}
