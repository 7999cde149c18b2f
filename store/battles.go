package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bots/source"
	"github.com/gunheat/gunheat/bus/job"
)

// The states of a battle, besides Failed.
const (
	Queued    = "queued"
	Running   = "running"
	Done      = "done"
	Cancelled = "cancelled"
)

// Battle is a stored battle.
type Battle struct {
	ID         string
	OwnerID    string
	WatchToken string
	// Batch battles publish no frames, and have no replay until someone views them.
	Batch  bool
	State  string
	Recipe recipe.Recipe
	Pace   int
	Seats  []Seat
	// Result has every seat's fault texts. It is nil until the battle is done.
	Result  *frame.Result
	Failure string
	// ReplayHash and PrivateHash name blobs, if the battle has been recorded.
	ReplayHash, PrivateHash string
	// ReplayProblem says why the battle could not be played again for its replay.
	ReplayProblem string
	// StartedAt is zero until a worker has claimed the battle.
	StartedAt time.Time
	CreatedAt time.Time
	// Visibility is Public, Unlisted or Private.
	Visibility string
	// Ranked battles are a ladder's, a comparison's or a tournament's. They take no messages, and post none.
	Ranked bool
	// Record stores the replay when the battle ends, even a batch battle's. It does not expire.
	Record bool
	// Room is nil unless the battle is a room's.
	Room *job.Room
}

// Ended reports whether the battle's state is final.
func (b Battle) Ended() bool { return b.State != Queued && b.State != Running }

// Seat is the version that sits in a seat.
type Seat struct {
	VersionID string
	OwnerID   string
	// Bot is owner/name.
	Bot        string
	Version    int
	State      string
	Language   source.Language
	ModuleHash string
	// Memory is the most that a battle spends on this seat, in bytes.
	Memory int64
	// ShareWithTeam is the bot's setting of that name.
	ShareWithTeam bool
}

// AddBattles stores one user's battles, all or none, and holds a job for each. It reads OwnerID, Batch,
// Recipe, Pace, Visibility, Ranked, Record, Room and each bot's VersionID and State, and fills in WatchToken, State and any
// missing ID. A battle whose ID already exists is left as it was stored.
func (s *Store) AddBattles(ctx context.Context, battles []Battle) error {
	return s.transact(ctx, func(tx *transaction) error {
		rows := inBulk(tx)
		for i := range battles {
			if err := addBattle(ctx, rows, &battles[i]); err != nil {
				return err
			}
		}
		if len(battles) == 0 {
			return nil
		}
		return checkNotDeleted(ctx, tx, battles[0].OwnerID)
	})
}

func addBattle(ctx context.Context, tx timedQuerier, b *Battle) error {
	if b.ID == "" {
		b.ID = newID()
	}
	b.WatchToken, b.State, b.Visibility = newSecret(), Queued, cmp.Or(b.Visibility, Unlisted)
	settings, err := toPackedJSON(b.Recipe)
	if err != nil {
		return err
	}
	var room sql.NullString
	if room.Valid = b.Room != nil; room.Valid {
		room.String, _ = toJSON(b.Room) // It holds only text and numbers.
	}
	stage := "held"
	if b.Blocked() {
		stage = "blocked"
	}
	added, err := change(ctx, tx, `INSERT INTO battles (id, watch_token, batch, state, recipe, pace, created_at, owner_id, lane, job, job_since, visibility, ranked, room, record)
		VALUES ($1, $2, $3, 'queued', $4, $5, $6, $7, $8, $9, $6, $10, $11, $12, $13) ON CONFLICT (id) DO NOTHING`,
		b.ID, b.WatchToken, b.Batch, settings, b.Pace, tx.now(), b.OwnerID, b.Job().Lane, stage, b.Visibility, b.Ranked, room, b.Record)
	if err != nil || !added {
		return err
	}
	for i, seat := range b.Seats {
		if b.Room != nil && b.Recipe.Seats[i].Driver {
			continue
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO seats (battle_id, seat, version_id) VALUES ($1, $2, $3)`, b.ID, i, seat.VersionID); err != nil {
			return err
		}
	}
	return nil
}

// Blocked reports whether any seat lacks its module.
func (b Battle) Blocked() bool {
	for _, seat := range b.Seats {
		if seat.State != Ready {
			return true
		}
	}
	return false
}

// Job is the job that plays the battle for its result.
func (b Battle) Job() job.Job {
	if b.Batch {
		return job.Job{Lane: job.Batch, ID: b.ID}
	}
	return job.Job{Lane: job.Live, ID: b.ID}
}

// Battle returns a battle by its id.
func (s *Store) Battle(ctx context.Context, id string) (Battle, error) {
	return s.battleBy(ctx, "id", id)
}

// BattleByToken returns a battle by its watch token.
func (s *Store) BattleByToken(ctx context.Context, watchToken string) (Battle, error) {
	return s.battleBy(ctx, "watch_token", watchToken)
}

func (s *Store) battleBy(ctx context.Context, column, value string) (Battle, error) {
	b, err := one(ctx, s.db, func(b *Battle) []any {
		return []any{
			&b.ID, &b.OwnerID, &b.WatchToken, &b.Batch, &b.State, fromJSON{&b.Recipe}, &b.Pace, fromJSON{&b.Result},
			&b.Failure, &b.ReplayHash, &b.PrivateHash, &b.ReplayProblem, fromMillis{&b.StartedAt}, fromMillis{&b.CreatedAt}, &b.Visibility, &b.Ranked,
			fromJSON{&b.Room}, &b.Record,
		}
	}, `SELECT id, owner_id, watch_token, batch, state, recipe, pace, result,
		failure, COALESCE(replay_hash, ''), COALESCE(private_hash, ''), replay_problem, started_at, created_at, visibility, ranked, room, record
		FROM battles WHERE `+column+` = $1`, storable(value))
	if err != nil {
		return b, err
	}
	b.Seats, err = list(ctx, s.db, func(s *Seat) []any {
		return []any{&s.VersionID, &s.OwnerID, &s.Bot, &s.Version, &s.State, &s.Language, &s.ModuleHash, &s.Memory, &s.ShareWithTeam}
	}, `SELECT v.id, v.owner_id, u.name || '/' || b.name, v.number, v.state, v.language, COALESCE(v.module_hash, ''), v.memory, b.share_with_team
		FROM seats s JOIN versions v ON v.id = s.version_id JOIN bots b ON b.id = v.bot_id JOIN users u ON u.id = b.owner_id
		WHERE s.battle_id = $1 ORDER BY s.seat`, b.ID)
	if err == nil && len(b.Seats) == 0 {
		// Either it has only drivers, or it was deleted between the two reads.
		_, err = one(ctx, s.db, scalar[string], `SELECT id FROM battles WHERE id = $1`, b.ID)
	}
	if err == nil {
		b.withDrivers()
	}
	return b, err
}

// CancelBattle ends a queued or running battle, and returns the lease that it had.
// It fails with ErrNotFound if the battle has ended.
func (s *Store) CancelBattle(ctx context.Context, id string) (job.Lease, error) {
	return one(ctx, s.writer, func(l *job.Lease) []any { return []any{&l.Lane, &l.ID, &l.Worker, &l.Ticket} },
		`UPDATE battles SET state = 'cancelled', job = NULL, finished_at = $2 WHERE id = $1 AND state IN ('queued', 'running')
		RETURNING lane, id, worker, ticket`, id, s.now())
}

// DeleteFailedBattle removes a battle if it failed, so that its id can be used again.
func (s *Store) DeleteFailedBattle(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM battles WHERE id = $1 AND state = 'failed'`, id)
	return err
}

// WantReplay holds a job to play a finished battle again, if it has no replay and may yet get one.
func (s *Store) WantReplay(ctx context.Context, id string) (held bool, err error) {
	return change(ctx, s.writer, `UPDATE battles SET lane = 'live', job = 'held', job_since = $2, worker = '', ticket = '', deaths = 0
		WHERE id = $1 AND state = 'done' AND job IS NULL AND replay_hash IS NULL AND replay_problem = ''`, id, s.now())
}

// finishBattle writes a battle's result or failure, and tells its owner.
func finishBattle(ctx context.Context, tx *transaction, id, ownerID string, outcome job.Outcome) error {
	if outcome.Played == nil {
		reason := storable(outcome.Failure)
		if _, err := tx.ExecContext(ctx, `UPDATE battles SET state = 'failed', failure = $2, finished_at = $3 WHERE id = $1`, id, reason, tx.now()); err != nil {
			return err
		}
		return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "failed", Battle: id, Reason: reason})
	}
	result, err := toPackedJSON(outcome.Played.Result)
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE battles SET state = 'done', result = $2, finished_at = $3 WHERE id = $1`, id, result, tx.now()); err != nil {
		return err
	}
	if err := keepReplay(ctx, tx, id, outcome.Played); err != nil {
		return err
	}
	return reportBattle(ctx, tx, ownerID, outcome, Message{Type: "result", Battle: id})
}

// finishRerun keeps the replay of a battle that was played again, if it went the same way.
// The result stands either way.
func finishRerun(ctx context.Context, tx *transaction, id string, outcome job.Outcome) error {
	stored, err := one(ctx, tx, func(r *frame.Result) []any { return []any{fromJSON{r}} }, `SELECT result FROM battles WHERE id = $1`, id)
	if err != nil {
		return err
	}
	var problem string
	switch played := outcome.Played; {
	case played == nil:
		problem = "the battle could not be played again: " + storable(outcome.Failure)
	case played.Result.Hash != stored.Hash:
		problem = "this release of gunheat plays the battle differently from the one that scored it"
	case played.Replay == "":
		problem = "the battle is too long to keep a replay of"
	default:
		return keepReplay(ctx, tx, id, played)
	}
	_, err = tx.ExecContext(ctx, `UPDATE battles SET replay_problem = $2 WHERE id = $1`, id, problem)
	return err
}

func keepReplay(ctx context.Context, tx *transaction, id string, played *job.Played) error {
	if played.Replay == "" {
		return nil
	}
	_, err := tx.ExecContext(ctx, `UPDATE battles SET replay_hash = $2, private_hash = NULLIF($3, ''), recorded_at = $4 WHERE id = $1`,
		id, played.Replay, played.Private, tx.now())
	return err
}
