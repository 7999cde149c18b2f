package store

import (
	"context"

	"github.com/gunheat/gunheat/bus/job"
)

// UncountDeath takes one from the workers that are held to have died with a job.
func (s *Store) UncountDeath(ctx context.Context, j job.Job) error {
	_, err := s.writer.ExecContext(ctx,
		`UPDATE `+table(j.Lane)+` SET deaths = deaths - 1 WHERE id = $1 AND deaths > 0 AND job IS NOT NULL`, j.ID)
	return err
}
