package store_test

import (
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// firstReleaseBattles fills a database of release 0.1.0 with battles that have no replay.
func firstReleaseBattles(t *testing.T, databaseURL string) {
	migrations := fstest.MapFS{}
	for _, path := range must(fs.Glob(store.Migrations, "migrations/000[1-8]_*")) {
		migrations[path] = &fstest.MapFile{Data: must(fs.ReadFile(store.Migrations, path))}
	}
	db := storetest.OpenRaw(t, databaseURL).Migrate(migrations)
	db.MustExec(`INSERT INTO blobs (hash, pieces, put_at) VALUES ('code', 1, 0)`)
	db.MustExec(`INSERT INTO bots (id, owner_id, name, name_key, created_at) VALUES ('bot', 'sample', 'bot', 'bot', 0)`)
	db.MustExec(`INSERT INTO versions (id, bot_id, number, state, language, file_name, source_hash, module_hash,
		created_at, owner_id, lane, job_since)
		VALUES ('version', 'bot', 1, 'ready', 'javascript', 'bot.js', 'code', 'code',
		0, 'sample', 'build-javascript', 0)`)
	const calm, skipping = `{"hash": "h"}`, `{"hash": "h", "bots": [{"skippedTicks": 1}]}`
	const failed = "the battle could not be played again: "
	for id, battle := range map[string]struct{ result, problem string }{
		"plain":    {calm, ""},
		"match":    {calm, ""},
		"skipping": {skipping, ""},
		"unlucky":  {calm, failed + "3 workers died while working on it, so it was given up"},
		"orphaned": {calm, failed + "one of its bots has been deleted"},
		"changed":  {calm, "this release of gunheat plays the battle differently from the one that scored it"},
	} {
		db.MustExec(`INSERT INTO battles (id, watch_token, batch, state, recipe, pace, result, replay_problem,
			created_at, owner_id, lane, job_since)
			VALUES ($1, $1, TRUE, 'done', '{}', 0, $2, $3, 0, 'sample', 'batch', 0)`,
			id, battle.result, battle.problem)
		db.MustExec(`INSERT INTO seats (battle_id, seat, version_id) VALUES ($1, 0, 'version')`, id)
	}
	db.MustExec(`INSERT INTO tournaments (id, owner_id, code, name, format, recipe, deadline, hidden, state, created_at)
		VALUES ('cup', 'sample', 'code', 'Cup', 'knockout', '{}', 0, FALSE, 'done', 0)`)
	db.MustExec(`INSERT INTO tournament_matches (tournament_id, round, number, battle_id, outcome)
		VALUES ('cup', 0, 0, 'match', '{}')`)
}

func TestAnUpgradeRecordsTheReplaysThatShouldExistAndForgivesPassingFailures(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		firstReleaseBattles(t, databaseURL)
		ctx, s := t.Context(), storetest.Open(t, databaseURL)
		for id, lost := range map[string]bool{"unlucky": false, "orphaned": true, "changed": true} {
			if problem := must(s.Battle(ctx, id)).ReplayProblem; (problem != "") != lost {
				t.Errorf("%s has the problem %q", id, problem)
			}
		}

		finishReviews(t, s)
		ids := must(s.Offer(ctx, store.UserQueue{Lane: job.Live, OwnerID: store.SampleUser}))
		if !slices.Equal(ids, []string{"match", "skipping"}) {
			t.Fatalf("these are played again: %v", ids)
		}
		worker := owner{s: s, t: t}
		for _, id := range ids {
			outcome := played("h")
			outcome.Played.Replay = worker.put("replay")
			worker.finishRerun(store.Battle{ID: id}, outcome)
		}
		finishReviews(t, s)
		must(0, s.ForgetReplays(ctx, s.Now().AddDate(1, 0, 0)))
		for _, id := range ids {
			if must(s.Battle(ctx, id)).ReplayHash == "" {
				t.Errorf("the replay of %s has expired", id)
			}
		}
	})
}
