package store

import (
	"context"
	"slices"

	"github.com/gunheat/gunheat/bus/job"
)

// Window is how many of one user's jobs may wait on the bus in one lane. The rest are held in the database, and
// each claim lets the next one out. So users take turns, however many jobs each has asked for.
const Window = 4

// UserQueue is one user's jobs in one lane.
type UserQueue struct {
	Lane    job.Lane
	OwnerID string
}

// window is 1 for the house's builds, so that an upload during an import of hundreds waits behind only one.
func (q UserQueue) window() int {
	if q.OwnerID == HouseUser && q.Lane.Builds() {
		return 1
	}
	return Window
}

// Offer fills a queue's window from its held jobs, and returns them for the caller to publish.
func (s *Store) Offer(ctx context.Context, queue UserQueue) ([]string, error) {
	return s.offerWhere(ctx, queue, `TRUE`)
}

// OfferReruns is Offer for only the finished battles that are to be played again for their replays.
func (s *Store) OfferReruns(ctx context.Context, queue UserQueue) ([]string, error) {
	return s.offerWhere(ctx, queue, `state = 'done'`)
}

func (s *Store) offerWhere(ctx context.Context, queue UserQueue, condition string) ([]string, error) {
	rows := table(queue.Lane)
	offered, err := one(ctx, s.db, scalar[int],
		`SELECT COUNT(*) FROM `+rows+` WHERE `+jobOffered+` AND lane = $1 AND owner_id = $2`, queue.Lane, queue.OwnerID)
	if err != nil || offered >= queue.window() {
		return nil, err
	}
	held, err := list(ctx, s.db, scalar[string],
		`SELECT id FROM `+rows+` WHERE `+jobHeld+` AND lane = $1 AND owner_id = $2 AND `+condition+`
		ORDER BY id LIMIT $3`, queue.Lane, queue.OwnerID, queue.window()-offered)
	var ids []string
	for _, id := range held {
		won, err := change(ctx, s.writer, `UPDATE `+rows+` SET `+jobOffered+`, job_since = $2
			WHERE id = $1 AND `+jobHeld, id, s.now())
		if err != nil {
			return nil, err
		}
		if won {
			ids = append(ids, id)
		}
	}
	return ids, err
}

// HeldQueues lists the queues that have held jobs.
func (s *Store) HeldQueues(ctx context.Context) ([]UserQueue, error) {
	return list(ctx, s.db, func(l *UserQueue) []any { return []any{&l.Lane, &l.OwnerID} },
		`SELECT lane, owner_id FROM versions WHERE `+jobHeld+` UNION SELECT lane, owner_id FROM battles WHERE `+jobHeld)
}

// Playing counts the battles of a user's queue, other than exceptID, that a worker has or has handed back half played.
func (s *Store) Playing(ctx context.Context, queue UserQueue, exceptID string) (int, error) {
	return one(ctx, s.db, scalar[int],
		`SELECT COUNT(*) FROM battles WHERE `+jobOnBus+` AND lane = $1 AND owner_id = $2 AND id <> $3
		AND (`+jobClaimed+` OR state = 'running')`,
		queue.Lane, queue.OwnerID, exceptID)
}

// Place returns a queued battle's place in its lane, from 1, or 0 if the battle is not queued. Users take turns,
// so it is behind its owner's earlier battles, and about as many of each other user's.
func (s *Records) Place(ctx context.Context, b Battle) (int, error) {
	if b.State != Queued {
		return 0, nil
	}
	type waiting struct {
		ownerID      string
		all, earlier int
	}
	queues, err := list(ctx, s.db, func(w *waiting) []any { return []any{&w.ownerID, &w.all, &w.earlier} },
		`SELECT owner_id, COUNT(*), COUNT(CASE WHEN id < $2 THEN 1 END) FROM battles
		WHERE `+jobUnclaimed+` AND lane = $1 GROUP BY owner_id`, b.Job().Lane, b.ID)
	own := 0
	for _, queue := range queues {
		if queue.ownerID == b.OwnerID {
			own = queue.earlier
		}
	}
	place := own + 1
	// By the time that this battle is offered, each user has had this many offered, in whole windows.
	turns := own / Window * Window
	for _, queue := range queues {
		if queue.ownerID != b.OwnerID {
			place += min(queue.all, turns+min(queue.earlier, Window))
		}
	}
	return place, err
}

// Queue counts the jobs in one lane.
type Queue struct {
	Lane    job.Lane `json:"lane"`
	Waiting int      `json:"waiting"`
	Running int      `json:"running"`
}

// Queues counts the jobs in every lane.
func (s *Records) Queues(ctx context.Context) ([]Queue, error) {
	const counts = `SELECT lane, COUNT(CASE WHEN NOT ` + jobClaimed + ` THEN 1 END),
		COUNT(CASE WHEN ` + jobClaimed + ` THEN 1 END) FROM `
	busy, err := list(ctx, s.db, func(q *Queue) []any { return []any{&q.Lane, &q.Waiting, &q.Running} },
		counts+`battles WHERE job IS NOT NULL GROUP BY lane UNION ALL `+counts+`versions
			WHERE job IS NOT NULL AND NOT `+jobBlocked+` GROUP BY lane`)
	var queues []Queue
	for _, lane := range job.Lanes() {
		queue := Queue{Lane: lane}
		i := slices.IndexFunc(busy, func(q Queue) bool { return q.Lane == lane })
		if i >= 0 {
			queue = busy[i]
		}
		queues = append(queues, queue)
	}
	return queues, err
}
