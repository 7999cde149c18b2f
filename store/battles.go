package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/storable"
	"github.com/gunheat/gunheat/room"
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
	Kind       Kind
	State      string
	Recipe     recipe.Recipe
	Pace       int
	Seats      []Seat
	// Result has every seat's fault texts. It is nil until the battle is done.
	Result  *frame.Result
	Failure string
	// ReplayHash and PrivateHash name blobs, if the battle has been recorded.
	ReplayHash, PrivateHash string
	// ReplayProblem says why the battle could not be played again for its replay.
	ReplayProblem string
	// ReplayWillRetry says that the problem is a passing one. It is gone after ReplayRetryDelay.
	ReplayWillRetry bool
	// StartedAt is zero until a worker has claimed the battle.
	StartedAt time.Time
	CreatedAt time.Time
	// Visibility is Public, Unlisted or Private.
	Visibility string
	// Record stores the replay when the battle ends, even a batch battle's. It does not expire.
	Record bool
	// Room is set for KindRoom, and nil otherwise.
	Room *room.Rules
	// Lesson makes a new battle an attempt at a lesson, in the same commit. Reading a battle leaves it nil.
	Lesson *LessonAttempt
	// irreplaceable says that playing the battle again cannot be relied on to give its replay.
	irreplaceable bool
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
	// TeamSize is the version's. It is only for adding a battle, which gives a team a seat for each member.
	TeamSize int
	// ShareWithTeam is the bot's setting of that name.
	ShareWithTeam bool
	// Deleted says that the bot has been deleted, or that the driver has left the server.
	Deleted bool
	// DriverID is the user who steers a driver's seat. It is empty once they have left the server.
	DriverID string
}

// AddBattles stores one user's battles, all or none, and adds a job for each. It reads OwnerID, Kind, Recipe,
// Pace, Visibility, Record, Room and each seat's VersionID, State and TeamSize. It fills in WatchToken, State
// and any missing ID. It is idempotent: a battle whose ID already exists is left as it was stored.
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
	b.WatchToken = newSecret()
	b.State = Queued
	b.Visibility = cmp.Or(b.Visibility, Unlisted)
	b.SeatTeams()
	// A sentry has five times the energy and cannot win, so it would only spoil the others' ranks.
	b.Recipe.NoSentries = b.Kind.Ranked()
	settings, err := toPackedJSON(b.Recipe)
	if err != nil {
		return err
	}
	var room sql.NullString
	if b.Room != nil {
		room.Valid = true
		room.String, _ = toJSON(b.Room) // It holds only text and numbers.
	}
	first := stageHeld
	if b.Blocked() {
		first = stageBlocked
	}
	added, err := change(
		ctx,
		tx,
		`INSERT INTO battles (id, watch_token, batch, state, recipe, pace, created_at, owner_id, lane, job, job_since,
		visibility, ranked, room, record)
		VALUES ($1, $2, $3, 'queued', $4, $5, $6, $7, $8, $9, $6, $10, $11, $12, $13) ON CONFLICT (id) DO NOTHING`,
		b.ID,
		b.WatchToken,
		b.Kind.Batch(),
		settings,
		b.Pace,
		tx.now(),
		b.OwnerID,
		b.Job().Lane,
		first,
		b.Visibility,
		b.Kind.Ranked(),
		room,
		b.Record,
	)
	if err != nil || !added {
		return err
	}
	for i, seat := range b.Seats {
		insert, occupant := `INSERT INTO seats (battle_id, seat, version_id) VALUES ($1, $2, $3)`, seat.VersionID
		if b.Room != nil && b.Recipe.Seats[i].Driver {
			insert = `INSERT INTO drivers (battle_id, seat, user_id) VALUES ($1, $2, $3)`
			occupant = seat.DriverID
		}
		if _, err := tx.ExecContext(ctx, insert, b.ID, i, occupant); err != nil {
			return err
		}
	}
	if err := listWithBots(ctx, tx, b); err != nil {
		return err
	}
	return addLessonAttempt(ctx, tx, b)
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
	if b.Kind.Batch() {
		return job.Job{Lane: job.Batch, ID: b.ID}
	}
	return job.Job{Lane: job.Live, ID: b.ID}
}

// Battle returns a battle by its id. A deleted seat has no name or fault texts in it.
func (s *Records) Battle(ctx context.Context, id string) (Battle, error) {
	b, err := readBattle(ctx, s.db, "id", id)
	return b.anonymized(), err
}

// BattleByToken returns a battle by its watch token. It never returns another game's, which has no frames.
func (s *Records) BattleByToken(ctx context.Context, watchToken string) (Battle, error) {
	b, err := readBattle(ctx, s.db, "watch_token", watchToken)
	if b.Room.ForGame() {
		return Battle{}, ErrNotFound
	}
	return b.anonymized(), err
}

func readBattle(ctx context.Context, q timedQuerier, column, value string) (Battle, error) {
	var retryAt time.Time
	var stored storedKind
	b, err := one(ctx, q, func(b *Battle) []any {
		return append([]any{
			&b.ID,
			&b.OwnerID,
			&b.WatchToken,
			&b.State,
			fromJSON{&b.Recipe},
			&b.Pace,
			fromJSON{&b.Result},
			&b.Failure,
			&b.ReplayHash,
			&b.PrivateHash,
			&b.ReplayProblem,
			fromMillis{&b.StartedAt},
			fromMillis{&b.CreatedAt},
			&b.Visibility,
			fromJSON{&b.Room},
			&b.Record,
			&b.irreplaceable,
			fromMillis{&retryAt},
		}, stored.columns()...)
	}, `SELECT id, owner_id, watch_token, state, recipe, pace, result,
		failure, COALESCE(replay_hash, ''), COALESCE(private_hash, ''), replay_problem, started_at, created_at,
		visibility, room,
		record, irreplaceable, replay_retry_at, `+storedKindColumns+`
		FROM battles WHERE `+column+` = $1`, storable.Text(value))
	if err != nil {
		return b, err
	}
	b.Kind = stored.kind()
	b.ReplayWillRetry = retryAt.UnixMilli() > q.now()
	if !retryAt.IsZero() && !b.ReplayWillRetry {
		b.ReplayProblem = ""
	}
	b.Seats, err = list(ctx, q, func(s *Seat) []any {
		return []any{
			&s.VersionID,
			&s.OwnerID,
			&s.Bot,
			&s.Version,
			&s.State,
			&s.Language,
			&s.ModuleHash,
			&s.Memory,
			&s.ShareWithTeam,
			&s.Deleted,
		}
	}, `SELECT v.id, v.owner_id, u.name || '/' || b.name, v.number, v.state, v.language, COALESCE(v.module_hash, ''),
		v.memory, b.share_with_team, b.deleted
		FROM seats s JOIN versions v ON v.id = s.version_id JOIN bots b ON b.id = v.bot_id
		JOIN users u ON u.id = b.owner_id
		WHERE s.battle_id = $1 ORDER BY s.seat`, b.ID)
	if err == nil && len(b.Seats) == 0 {
		// Either it has only drivers, or it was deleted between the two reads.
		_, err = one(ctx, q, scalar[string], `SELECT id FROM battles WHERE id = $1`, b.ID)
	}
	if err == nil && b.Room != nil {
		err = b.withDrivers(ctx, q)
	}
	return b, err
}

// CancelBattle ends a queued or running battle, and returns the lease that it had.
// It fails with ErrNotFound if the battle has ended.
func (s *Store) CancelBattle(ctx context.Context, id string) (lease job.Lease, err error) {
	err = s.transact(ctx, func(tx *transaction) error {
		lease, err = one(ctx, tx, func(l *job.Lease) []any { return []any{&l.Lane, &l.ID, &l.Worker, &l.LeaseID} },
			`UPDATE battles SET state = 'cancelled', job = NULL, finished_at = $2
			WHERE id = $1 AND state IN ('queued', 'running')
			RETURNING lane, id, worker, ticket`, id, tx.now())
		if err != nil {
			return err
		}
		return forgetGameLog(ctx, tx, id)
	})
	return lease, err
}

// DeleteFailedBattle removes a battle if it failed, so that its id can be used again.
func (s *Store) DeleteFailedBattle(ctx context.Context, id string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM battles WHERE id = $1 AND state = 'failed'`, id)
	return err
}
