package store

import (
	"context"
	"errors"
	"time"

	"github.com/gunheat/gunheat/bus/job"
)

// table returns the table that holds a lane's jobs. The two tables have the same columns for their jobs.
func table(lane job.Lane) string {
	if lane.Builds() {
		return "versions"
	}
	return "battles"
}

// Attempt is the state of a job that has been offered to the workers.
type Attempt struct {
	// Lease has no Worker or Ticket while the job is only offered.
	Lease   job.Lease
	OwnerID string
	// Network is the owner's, and is empty if they have none.
	Network string
	// Age is the time since the job was offered or claimed.
	Age time.Duration
	// Number counts the claims so far, and Deaths those whose worker vanished.
	Number, Deaths int
}

// Attempt returns where a job stands, or ErrNotFound if no worker should take it.
func (s *Store) Attempt(ctx context.Context, j job.Job) (Attempt, error) {
	var since int64
	a, err := one(ctx, s.db, func(a *Attempt) []any {
		return []any{&a.Lease.Worker, &a.Lease.LeaseID, &a.OwnerID, &a.Network, &since, &a.Number, &a.Deaths}
	}, `SELECT worker, ticket, owner_id, (SELECT network FROM users WHERE users.id = owner_id),
		job_since, attempts, deaths FROM `+table(j.Lane)+`
		WHERE id = $1 AND lane = $2 AND `+jobOnBus, j.ID, j.Lane)
	a.Lease.Job = j
	a.Age = s.Now().Sub(time.UnixMilli(since))
	return a, err
}

// Claim gives a job to a lease and counts the attempt, unless the job has ended or its ticket
// is no longer previousTicket.
func (s *Store) Claim(ctx context.Context, lease job.Lease, previousTicket string, deaths int) (bool, error) {
	start := ""
	if !lease.Lane.Builds() {
		start = `, started_at = COALESCE(started_at, $6),
			state = CASE state WHEN 'queued' THEN 'running' ELSE state END`
	}
	return change(ctx, s.writer, `UPDATE `+table(lease.Lane)+`
		SET `+jobClaimed+`, worker = $3, ticket = $4, deaths = $5, job_since = $6, attempts = attempts + 1`+start+`
		WHERE id = $1 AND ticket = $2 AND `+jobOnBus,
		lease.ID, previousTicket, lease.Worker, lease.LeaseID, deaths, s.now())
}

// Release offers a job again, if the lease still has it.
func (s *Store) Release(ctx context.Context, r job.ReleaseRequest) (bool, error) {
	release := func(also, only string) (bool, error) {
		return change(ctx, s.writer,
			`UPDATE `+table(r.Lane)+` SET `+jobOffered+`, worker = '', ticket = '', job_since = $3`+also+`
			WHERE id = $1 AND ticket = $2 AND `+jobClaimed+only, r.ID, r.LeaseID, s.now())
	}
	if r.Untouched && !r.Lane.Builds() {
		// No worker has played any of it, so it is queued afresh. Otherwise the next worker would play it fast, to
		// catch up with its first start time.
		released, err := release(`, state = 'queued', started_at = NULL, attempts = 0`,
			` AND state = 'running' AND attempts = 1`)
		if released || err != nil {
			return released, err
		}
	}
	return release("", "")
}

// Finish stores a job's outcome and posts the owner's message in one transaction, and only once. Battles and
// builds are deterministic, so a success is accepted from any attempt. A failure is accepted only from the attempt
// that holds the current lease. Finish returns the owner's id, or ErrNotFound if it changed nothing.
func (s *Store) Finish(ctx context.Context, lease job.Lease, outcome job.Outcome) (ownerID string, err error) {
	succeeded := outcome.Played != nil
	if lease.Lane.Builds() {
		succeeded = outcome.Built != nil
	}
	if succeeded == (outcome.Failure != "") {
		return "", errors.New("an outcome must be either a success of its job's kind or a failure")
	}
	err = s.transact(ctx, func(tx *transaction) error {
		var state string
		_, err := one(ctx, tx, func(*struct{}) []any { return []any{&ownerID, &state} },
			`UPDATE `+table(lease.Lane)+` SET job = NULL, worker = '', ticket = ''
			WHERE id = $1 AND lane = $2 AND job IS NOT NULL AND ($3 OR ticket = $4) RETURNING owner_id, state`,
			lease.ID, lease.Lane, succeeded, lease.LeaseID)
		switch {
		case err != nil:
			return err
		case lease.Lane.Builds():
			return finishBuild(ctx, tx, lease.ID, ownerID, outcome)
		case state == Done:
			return finishRerun(ctx, tx, lease.ID, outcome)
		}
		return finishBattle(ctx, tx, lease.ID, ownerID, outcome)
	})
	return ownerID, err
}

// Outstanding lists the jobs that should be on the bus, but for those that were put there or claimed within the
// last while. One that is dated later than now is listed: the clock has stepped back since.
func (s *Store) Outstanding(ctx context.Context, while time.Duration) ([]job.Job, error) {
	const settled = jobOnBus + ` AND (job_since <= $1 OR job_since > $2)`
	now := s.now()
	return list(ctx, s.db, func(j *job.Job) []any { return []any{&j.Lane, &j.ID} },
		`SELECT lane, id FROM versions WHERE `+settled+` UNION ALL
		SELECT lane, id FROM battles WHERE `+settled+` ORDER BY id`, now-while.Milliseconds(), now)
}

// WaitingBuilds lists the builds in a lane that no worker has claimed. It leaves out the samples' builds.
func (s *Store) WaitingBuilds(ctx context.Context, lane job.Lane) ([]string, error) {
	return list(ctx, s.db, scalar[string],
		`SELECT id FROM versions WHERE `+jobAwaitsWorker+` AND lane = $1 AND owner_id <> $2`, lane, SampleUser)
}

// Blocker is a version without a module, and a battle that waits for it.
type Blocker struct {
	Battle job.Job
	Seat   Seat
}

// Unblock lets the battles go on whose bots have all been built, and returns what the other battles still wait
// for. If a build has failed, the bot's active version takes the seat instead. Call it after a build's commit, not
// inside it: two builds that end together would each miss the other.
func (s *Store) Unblock(ctx context.Context) ([]Blocker, error) {
	const lastGood = `FROM versions v JOIN bots b ON b.id = v.bot_id
		JOIN versions a ON a.bot_id = b.id AND a.number = b.active_version
		WHERE v.id = seats.version_id AND v.state = 'failed'`
	if err := s.wakeWantedSamples(ctx); err != nil {
		return nil, err
	}
	_, err := s.writer.ExecContext(ctx, `UPDATE seats SET version_id = (SELECT a.id `+lastGood+`)
		WHERE battle_id IN (SELECT id FROM battles WHERE `+jobBlocked+`) AND EXISTS (SELECT 1 `+lastGood+`)`)
	if err != nil {
		return nil, err
	}
	_, err = s.writer.ExecContext(ctx, `UPDATE battles SET `+jobHeld+` WHERE `+jobBlocked+` AND NOT EXISTS
		(SELECT 1 FROM seats s JOIN versions v ON v.id = s.version_id
		WHERE s.battle_id = battles.id AND v.state <> 'ready')`)
	if err != nil {
		return nil, err
	}
	return list(ctx, s.db, func(b *Blocker) []any {
		return []any{&b.Battle.Lane, &b.Battle.ID, &b.Seat.Bot, &b.Seat.State, &b.Seat.Language}
	}, `SELECT f.lane, f.id, u.name || '/' || b.name, v.state, v.language
		FROM battles f JOIN seats s ON s.battle_id = f.id JOIN versions v ON v.id = s.version_id
		JOIN bots b ON b.id = v.bot_id JOIN users u ON u.id = b.owner_id
		WHERE f.`+jobBlocked+` AND (v.state = 'building' OR v.state = 'failed' AND b.active_version = 0)`)
}
