package store

import (
	"context"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/league"
)

// Fixture is a match that has been scheduled or forfeited.
type Fixture struct {
	league.Attempt
	// WatchToken is empty if it has no battle.
	WatchToken string
	// Failure is the server's last failure to play it, while it is undecided.
	Failure string
}

// Bracket is a started tournament's matches so far.
type Bracket struct {
	league.Tournament
	Fixtures map[league.Slot]Fixture
}

// Bracket returns the matches of a started tournament. entrants is the number of entrants in its draw.
func (s *Records) Bracket(ctx context.Context, t Tournament, entrants int) (Bracket, error) {
	return bracket(ctx, s.db, t, entrants)
}

func bracket(ctx context.Context, q querier, t Tournament, entrants int) (Bracket, error) {
	type match struct {
		league.Slot
		Fixture
		note    string
		outcome *league.Outcome
		result  *frame.Result
	}
	columns := func(m *match) []any {
		return []any{
			&m.Round, &m.Number, &m.Playing, &m.Failures, &m.WatchToken,
			&m.note, fromJSON{&m.outcome}, fromJSON{&m.result},
		}
	}
	// An outcome that release 0.1.0 stored has no faults in it, so they are read from its battle.
	matches, err := list(ctx, q, columns, `SELECT m.round, m.number, m.outcome IS NULL AND b.id IS NOT NULL, m.failures,
		COALESCE(b.watch_token, ''), m.note, m.outcome, CASE WHEN m.outcome NOT LIKE '%"faults"%' THEN b.result END
		FROM tournament_matches m LEFT JOIN battles b ON b.id = m.battle_id WHERE m.tournament_id = $1`, t.ID)
	b := Bracket{
		Tournament: league.Tournament{Format: t.Format, Entrants: entrants, Outcomes: map[league.Slot]league.Outcome{}},
		Fixtures:   map[league.Slot]Fixture{},
	}
	for _, m := range matches {
		switch {
		case m.outcome == nil:
			m.Failure = m.note
		case m.result != nil:
			b.Outcomes[m.Slot] = league.OutcomeOf(*m.result)
		default:
			m.outcome.Reason = m.note
			b.Outcomes[m.Slot] = *m.outcome
		}
		b.Fixtures[m.Slot] = m.Fixture
	}
	return b, err
}

// Appearance is a version that played a match.
type Appearance struct {
	league.Slot
	Side      int
	VersionID string
	// Fielded has no Bot if that has been deleted, or its owner is banned.
	league.Fielded
}

// Appearances lists the versions that played a tournament's decided matches, in the order of the rounds.
// A round of -1 means all.
func (s *Records) Appearances(ctx context.Context, tournamentID string, round int) ([]Appearance, error) {
	columns := func(a *Appearance) []any {
		return []any{&a.Round, &a.Number, &a.Side, &a.VersionID, &a.Version, &a.Bot}
	}
	return list(ctx, s.db, columns, `SELECT m.round, m.number, `+sideOfSeat+`, v.id, v.number,
		CASE WHEN b.deleted OR u.banned THEN '' ELSE u.name || '/' || b.name END
		FROM tournament_matches m JOIN battles f ON f.id = m.battle_id AND f.state = 'done'
		JOIN seats s ON s.battle_id = f.id JOIN versions v ON v.id = s.version_id
		JOIN bots b ON b.id = v.bot_id JOIN users u ON u.id = b.owner_id
		WHERE m.tournament_id = $1 AND (m.round = $2 OR $2 < 0) AND m.outcome IS NOT NULL AND `+standsForSide+`
		ORDER BY m.round, m.number, s.seat`, tournamentID, round)
}

// clearMatches deletes some matches with their battles. Those under way go at once, and a worker drops a battle that
// is gone. The others may be tens of thousands, and are left to a chore.
func clearMatches(ctx context.Context, tx *transaction, where string, args ...any) error {
	theirBattles := `SELECT battle_id FROM tournament_matches WHERE battle_id <> '' AND ` + where
	err := execEach(ctx, tx, []string{
		`DELETE FROM battles WHERE id IN (` + theirBattles + ` AND outcome IS NULL)`,
		`INSERT INTO cleared_battles (battle_id) ` + theirBattles + ` AND outcome IS NOT NULL`,
		`DELETE FROM tournament_matches WHERE ` + where,
	}, args...)
	if err != nil {
		return err
	}
	return addChore(ctx, tx, clearBattlesChore, "")
}

func decide(ctx context.Context, tx *transaction, tournamentID string, slot league.Slot, outcome league.Outcome) error {
	text, err := toJSON(outcome)
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx,
		`INSERT INTO tournament_matches (tournament_id, round, number, battle_id, outcome, note)
		VALUES ($1, $2, $3, '', $4, $5)
		ON CONFLICT (tournament_id, round, number) DO UPDATE SET outcome = $4, note = $5, failures = 0`,
		tournamentID, slot.Round, slot.Number, text, outcome.Reason)
	return err
}

// RetryMatch has a held match played again, with all other results left as they are.
func (s *Records) RetryMatch(ctx context.Context, tournamentID string, slot league.Slot) error {
	return s.withTournament(ctx, tournamentID, func(tx *transaction, t Tournament) error {
		held, err := change(ctx, tx, `UPDATE tournament_matches SET failures = 0
			WHERE tournament_id = $1 AND round = $2 AND number = $3 AND failures >= $4`,
			t.ID, slot.Round, slot.Number, league.MaxFailures)
		if err != nil {
			return err
		}
		if !held {
			return refuse("that match is not held: to replace a result, rerun its round")
		}
		return resume(ctx, tx, t.ID)
	})
}

// RetryTournament tries again each match and each build that the server has failed.
func (s *Records) RetryTournament(ctx context.Context, id string) error {
	return s.withTournament(ctx, id, func(tx *transaction, t Tournament) error {
		if t.State != Starting && t.State != Running {
			return refuse("nothing is held: the tournament is %s", t.State)
		}
		_, err := tx.ExecContext(ctx,
			`UPDATE tournament_matches SET failures = 0 WHERE tournament_id = $1 AND failures > 0`, id)
		if err != nil {
			return err
		}
		entrants, err := roster(ctx, tx, t)
		if err != nil {
			return err
		}
		for _, e := range Drawn(entrants) {
			if e.Absence == "" && e.Fighter.Build == league.Unbuilt {
				if err := rebuild(ctx, tx, e.Fighter.ID, 0); err != nil {
					return err
				}
			}
		}
		return resume(ctx, tx, id)
	})
}

// resume has a held tournament advanced again. If nothing has changed, it is soon held once more.
func resume(ctx context.Context, tx *transaction, id string) error {
	_, err := tx.ExecContext(ctx, `UPDATE tournaments SET held = FALSE WHERE id = $1`, id)
	return err
}

// rebuild queues another build of a version that the server has failed to build, and sets its count of failures.
func rebuild(ctx context.Context, tx *transaction, versionID string, failures int) error {
	_, err := tx.ExecContext(ctx, `UPDATE versions SET state = 'building', diagnostics = '[]', server_failures = $2,
		`+jobHeld+`, job_since = $3, worker = '', ticket = '', deaths = 0
		WHERE id = $1 AND state = 'failed' AND file_name <> ''`, versionID, failures, tx.now())
	return err
}
