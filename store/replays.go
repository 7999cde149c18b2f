package store

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/storable"
)

// ReplayRetryDelay is how long a battle that the server failed to play again rests before the next try.
const ReplayRetryDelay = 5 * time.Second

// BattleToPlay returns a battle as a worker needs it. A bot's behaviour can depend on the other bots' names, so
// deleted bots keep theirs here until the battle's review is over. For a finished battle they keep their modules
// too.
func (s *Store) BattleToPlay(ctx context.Context, id string) (Battle, error) {
	return battleToPlay(ctx, s.db, id)
}

func battleToPlay(ctx context.Context, q timedQuerier, id string) (Battle, error) {
	b, err := readBattle(ctx, q, "id", id)
	if err != nil || b.State != Done || !b.HasDeletedSeat() {
		return b, err
	}
	type module struct {
		seat int
		hash string
	}
	modules, err := list(ctx, q, func(m *module) []any { return []any{&m.seat, &m.hash} },
		`SELECT seat, module_hash FROM review_modules WHERE battle_id = $1
		UNION ALL SELECT s.seat, e.module_hash FROM seats s JOIN erased_versions e ON e.version_id = s.version_id
		WHERE s.battle_id = $1 AND e.module_hash IS NOT NULL`, id)
	for _, m := range modules {
		b.Seats[m.seat].ModuleHash = m.hash
	}
	return b, err
}

// LacksModule reports whether a bot's module has been deleted, so that the battle cannot be played.
func (b Battle) LacksModule() bool {
	return slices.ContainsFunc(b.Seats, func(seat Seat) bool { return seat.VersionID != "" && seat.ModuleHash == "" })
}

// MetLimits reports whether a limit on fuel or memory affected how a finished battle went.
func (b Battle) MetLimits() bool {
	return b.irreplaceable || b.Result != nil && b.Result.HasSkipsOrFaults()
}

// WantReplay adds a job to play a finished battle again, if it has no replay and may yet get one.
func (s *Store) WantReplay(ctx context.Context, id string) (held bool, err error) {
	return change(ctx, s.writer, `UPDATE battles
		SET lane = 'live', `+jobHeld+`, job_since = $2, worker = '', ticket = '', deaths = 0,
			replay_problem = '', replay_retry_at = NULL
		WHERE id = $1 AND state = 'done' AND job IS NULL AND replay_hash IS NULL
		AND (replay_problem = '' OR replay_retry_at <= $2)`, id, s.now())
}

// finishRerun keeps the replay of a battle that was played again, if it went the same way.
// The result stands either way.
func finishRerun(ctx context.Context, tx *transaction, id string, outcome job.Outcome) error {
	b, err := battleToPlay(ctx, tx, id)
	if err != nil {
		return err
	}
	problem, permanent := judgeRerun(b, outcome)
	if problem == "" {
		err = keepReplay(ctx, tx, id, outcome.Played)
	} else {
		retryAt := sql.NullInt64{Int64: tx.now() + ReplayRetryDelay.Milliseconds(), Valid: !permanent}
		_, err = tx.ExecContext(ctx, `UPDATE battles SET replay_problem = $2, replay_retry_at = $3 WHERE id = $1`,
			id, problem, retryAt)
	}
	willRetry := problem != "" && !permanent
	if err != nil || willRetry {
		return err
	}
	// If the battle is under review, the review can now go on.
	_, err = tx.ExecContext(ctx, `UPDATE battle_reviews SET due_at = $2 WHERE battle_id = $1`, id, tx.now())
	return err
}

// judgeRerun says why playing a battle again gave no replay, or returns "" if it gave one. permanent means that no
// later attempt can succeed.
func judgeRerun(b Battle, outcome job.Outcome) (problem string, permanent bool) {
	played := outcome.Played
	switch {
	case played == nil && b.LacksModule():
		return "the battle could not be played again: one of its bots has been deleted", true
	case played == nil:
		return "the battle could not be played again just now: " + storable.Text(outcome.Failure), false
	case played.Result.Hash != b.Result.Hash:
		return "this release of gunheat plays the battle differently from the one that scored it", true
	case played.Replay == "":
		return "the battle is too long to keep a replay of", true
	}
	return "", false
}

func keepReplay(ctx context.Context, tx *transaction, id string, played *job.Played) error {
	if played.Replay == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `UPDATE battles
		SET replay_hash = $2, private_hash = NULLIF($3, ''), recorded_at = $4, irreplaceable = irreplaceable OR $5
		WHERE id = $1`, id, played.Replay, played.Private, tx.now(), played.MetLimits)
	return err
}
