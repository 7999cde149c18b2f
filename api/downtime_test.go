package api_test

import (
	"database/sql"
	"path/filepath"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

const guestLife = 30 * 24 * time.Hour

// startExpiry starts a dispatcher that expires guests, and waits until it has swept once.
func startExpiry(t *testing.T, local *e2e.Local, database *sql.DB) {
	t.Helper()
	_, err := local.Store.AddOneTimeSecret(t.Context(), store.Setup, "", -time.Hour)
	check(t, err)
	dispatcher, err := dispatch.Start(t.Context(), dispatch.Config{
		Store: local.Store, Bus: local.NATS.Gateway(), Streams: bustest.Streams, MaxDeaths: 3,
		Metrics: prometheus.NewRegistry(), Log: bustest.Log(t), KeepGuests: guestLife,
	})
	check(t, err)
	defer dispatcher.Close()
	e2e.Eventually(t, "the sweep, which follows the guests' turn, takes the expired pass", func() bool {
		var passes int
		check(t, database.QueryRowContext(t.Context(), `SELECT COUNT(*) FROM passes`).Scan(&passes))
		return passes == 0
	})
}

// localWithDatabase also returns a connection of the test's own to the arena's database.
func localWithDatabase(t *testing.T) (*e2e.Local, *sql.DB) {
	path := filepath.Join(t.TempDir(), "arena.db")
	local := e2e.NewLocal(t, "sqlite:"+path)
	database, err := sql.Open("sqlite", path+"?_pragma=busy_timeout(10000)")
	check(t, err)
	t.Cleanup(func() { _ = database.Close() })
	return local, database
}

func TestAServerThatStartsAfterTheHolidaysExpiresNobody(t *testing.T) {
	local, database := localWithDatabase(t)
	nobody := local.Gateway()
	guest, ada := nobody.Guest(), account(t, nobody, "ada")
	room := guest.OpenRoom(e2e.JSON{})

	local.Store.AdvanceClock(100 * 24 * time.Hour)
	startExpiry(t, local, database)
	get[api.Me](t, guest, "/me")
	get[api.Me](t, ada, "/me")
	mustSucceed(t, guest.Get("/api/v1/rooms/"+room))
}

func TestAGuestWhoCannotBeDeletedHoldsUpNoOtherExpiry(t *testing.T) {
	local, database := localWithDatabase(t)
	nobody := local.Gateway()
	stuck, idle := nobody.Guest(), nobody.Guest()
	_, err := database.ExecContext(t.Context(), `CREATE TRIGGER stuck BEFORE DELETE ON tokens
		WHEN OLD.user_id = '`+get[api.Me](t, stuck, "/me").Key+`' BEGIN SELECT RAISE(FAIL, 'a damaged row'); END`)
	check(t, err)

	storetest.StayUp(t, local.Store, guestLife+time.Hour)
	startExpiry(t, local, database)
	refused(t, idle.Get("/api/v1/me"), 401, "token")
	get[api.Me](t, stuck, "/me")
}

func TestAGuestStaysWhileATournamentNeedsThem(t *testing.T) {
	local, database := localWithDatabase(t)
	nobody := local.Gateway()
	organiser, entrant, idle := nobody.Guest(), nobody.Guest(), nobody.Guest()
	organiseCup(t, organiser)
	joinCup(t, entrant, organiseCup(t, account(t, nobody, "teacher")), "early bird", "")

	storetest.StayUp(t, local.Store, guestLife+time.Hour)
	startExpiry(t, local, database)
	refused(t, idle.Get("/api/v1/me"), 401, "token")
	get[api.Me](t, organiser, "/me")
	get[api.Me](t, entrant, "/me")
}
