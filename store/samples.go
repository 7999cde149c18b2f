package store

import (
	"context"
	"slices"

	"github.com/gunheat/gunheat/bus/job"
)

// firstStage returns the stage in which a new version's build begins. A sample's is blocked until it is needed,
// because building all the samples would keep a new server's cores busy for its first minutes.
func firstStage(ownerID string) stage {
	if ownerID == SampleUser {
		return stageBlocked
	}
	return stageHeld
}

func (s *Store) wakeWantedSamples(ctx context.Context) error {
	_, err := s.writer.ExecContext(ctx, `UPDATE versions SET `+jobHeld+` WHERE `+jobBlocked+` AND id IN
		(SELECT s.version_id FROM battles b JOIN seats s ON s.battle_id = b.id WHERE b.`+jobBlocked+`)`)
	return err
}

// WakeSampleIfIdle unblocks the build of one sample in the given lanes, unless those lanes have other work.
func (s *Store) WakeSampleIfIdle(ctx context.Context, lanes []job.Lane) error {
	type build struct {
		job.Job
		stage stage
	}
	builds, err := list(ctx, s.db, func(b *build) []any { return []any{&b.Lane, &b.stage, &b.ID} },
		`SELECT lane, job, MIN(id) FROM versions WHERE job IS NOT NULL GROUP BY lane, job ORDER BY 3`)
	builds = slices.DeleteFunc(builds, func(b build) bool { return !slices.Contains(lanes, b.Lane) })
	if len(builds) == 0 || slices.ContainsFunc(builds, func(b build) bool { return b.stage != stageBlocked }) {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `UPDATE versions SET `+jobHeld+` WHERE id = $1 AND `+jobBlocked, builds[0].ID)
	return err
}
