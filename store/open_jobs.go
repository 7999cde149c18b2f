package store

import (
	"context"
	"time"

	"github.com/gunheat/gunheat/battle/recipe"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/internal/storable"
	"github.com/gunheat/gunheat/room/lobby"
)

// shortID is SQL for the part of a job's id that admins see. It is enough to find the job in a log. The whole id
// would let them read an unlisted battle's bots and result.
const shortID = `SUBSTR(id, 1, 20)`

// OpenJob is a battle or a build that is queued or running.
type OpenJob struct {
	job.Job
	ShortID        string
	OwnerID, Owner string
	// Worker is empty unless the job is running.
	Worker string
	// Since is when it was claimed, or else when it last joined the queue.
	Since time.Time
	// Language is a build's, and the fields after it a battle's.
	Language source.Language
	Kind     Kind
	// Rerun says that the battle has its result, and is being played again for its replay.
	Rerun               bool
	Seats, Rounds, Pace int
}

// OpenJobs lists the jobs that are running, or else those that are queued, oldest first. Its page goes by ShortID.
// An ownerID other than "" leaves out other users' jobs.
func (s *Records) OpenJobs(ctx context.Context, running bool, ownerID string, page Page) ([]OpenJob, error) {
	which := jobUnclaimed
	if running {
		which = jobClaimed
	}
	which = `job IS NOT NULL AND ` + which + ` AND ($1 = '' OR owner_id = $1)`
	// Without MATERIALIZED, a database might walk through all battles in the order of their ids.
	found, err := list(ctx, s.db, func(j *job.Job) []any { return []any{&j.Lane, &j.ID} },
		`WITH open AS MATERIALIZED (SELECT lane, id FROM battles WHERE `+which+`
			UNION ALL SELECT lane, id FROM versions WHERE `+which+` AND NOT `+jobBlocked+`)
		SELECT lane, id FROM open WHERE `+shortID+` > $2 ORDER BY id LIMIT $3`,
		storable.Text(ownerID), page.after(), page.Limit)
	jobs := make([]OpenJob, 0, len(found))
	for _, j := range found {
		open, err := s.openJob(ctx, j)
		if err == nil {
			jobs = append(jobs, open)
		}
		// It may have been deleted since.
		if MissingAs(err, nil) != nil {
			return nil, err
		}
	}
	return jobs, err
}

func (s *Records) openJob(ctx context.Context, j job.Job) (OpenJob, error) {
	const shared = `SELECT ` + shortID + `, owner_id, (SELECT name FROM users WHERE id = owner_id), worker, job_since, `
	sharedColumns := func(o *OpenJob, more ...any) []any {
		o.Job = j
		return append([]any{&o.ShortID, &o.OwnerID, &o.Owner, &o.Worker, fromMillis{&o.Since}}, more...)
	}
	if j.Lane.Builds() {
		return one(ctx, s.db, func(o *OpenJob) []any { return sharedColumns(o, &o.Language) },
			shared+`language FROM versions WHERE id = $1`, j.ID)
	}
	var stored storedKind
	var settings recipe.Recipe
	columns := func(o *OpenJob) []any {
		return append(sharedColumns(o, &o.Rerun, &o.Pace, fromJSON{&settings}), stored.columns()...)
	}
	open, err := one(ctx, s.db, columns,
		shared+`state = 'done', pace, recipe, `+storedKindColumns+` FROM battles WHERE id = $1`, j.ID)
	open.Kind = stored.kind()
	open.Seats = len(settings.Seats)
	open.Rounds = settings.Rounds
	return open, err
}

// UnfinishedBattle returns the queued or running battle that has a ShortID.
func (s *Records) UnfinishedBattle(ctx context.Context, short string) (Battle, error) {
	id, err := one(ctx, s.db, scalar[string],
		`SELECT id FROM battles WHERE job IS NOT NULL AND `+shortID+` = $1 AND state <> 'done'`, storable.Text(short))
	if err != nil {
		return Battle{}, err
	}
	return s.Battle(ctx, id)
}

// TellCancelled lets a user know that an admin has cancelled one of their battles, or with no id all of them.
func (s *Records) TellCancelled(ctx context.Context, userID, battleID string) error {
	return s.transact(ctx, func(tx *transaction) error {
		return post(ctx, tx, userID, Message{Type: "cancelled", Battle: battleID})
	})
}

// OpenRooms returns the newest rooms, listed or not.
func (s *Records) OpenRooms(ctx context.Context) ([]lobby.Lobby, error) {
	return list(ctx, s.db, s.lobbyColumns,
		`SELECT id, lobby, changed_at FROM rooms ORDER BY id DESC LIMIT $1`, maxListed)
}
