package store_test

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

func TestABotStoredBeforeSharingWasAChoiceSharesNothing(t *testing.T) {
	firstRelease := fstest.MapFS{}
	for _, path := range must(fs.Glob(store.Migrations, "migrations/000[1-8]_*.sql")) {
		firstRelease[path] = &fstest.MapFile{Data: must(fs.ReadFile(store.Migrations, path))}
	}
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		old := storetest.OpenRaw(t, databaseURL).Migrate(firstRelease)
		old.MustExec(`INSERT INTO users (id, name, name_key, guest, created_at) VALUES ('u', 'ada', 'ada', FALSE, 0)`)
		old.MustExec(`INSERT INTO blobs (hash, pieces, put_at) VALUES ('h', 0, 0)`)
		old.MustExec(`INSERT INTO bots (id, owner_id, name, name_key, newest_version, active_version, created_at)
			VALUES ('b', 'u', 'tank', 'tank', 2, 1, 0)`)
		old.MustExec(`INSERT INTO versions
			(id, bot_id, number, state, language, file_name, source_hash, created_at, owner_id, lane, job_since) VALUES
			('v1', 'b', 1, 'ready', 'javascript', 'bot.js', 'h', 10, 'u', '', 0),
			('v2', 'b', 2, 'ready', 'javascript', 'bot.js', 'h', 20, 'u', '', 0)`)

		s := storetest.Open(t, databaseURL)
		ada := owner{store.User{ID: "u"}, s, t}
		bot := must(s.Bot(t.Context(), "ada", "tank"))
		if seat := ada.reread(ada.battles(1, bot.Active, bot.Active)[0]).Seats[0]; bot.ShareWithTeam ||
			seat.ShareWithTeam {
			t.Errorf("the bot is %+v, and its seat %+v", bot, seat)
		}
		ada.build(ada.practiseTank("3"), true)
		ada.expectActive("after an upgrade and a practice", bot.Active)
	})
}
