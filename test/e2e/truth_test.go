//go:build unix

package e2e_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func awaitReadiness(t *testing.T, client *e2e.Client, status int) {
	t.Helper()
	e2e.Eventually(
		t,
		fmt.Sprint("/readyz answers ", status),
		func() bool { return client.Get("/readyz").Status == status },
	)
}

func refusesWork(t *testing.T, user *e2e.Client) {
	t.Helper()
	awaitReadiness(t, user, http.StatusServiceUnavailable)
	answer := user.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1))
	if answer.Decode(http.StatusServiceUnavailable, nil); answer.Header.Get("Retry-After") == "" {
		t.Error("a 503 has no Retry-After")
	}
	user.Get("/healthz").Decode(http.StatusOK, nil)
}

func duels(count int) (all []e2e.JSON) {
	for seed := range count {
		all = append(all, e2e.Duel(seed, 1))
	}
	return all
}

func TestWipedNATSLosesNothing(t *testing.T) {
	t.Parallel()
	cluster := e2e.NewCluster(t, 1, storetest.SQLiteURL(t))
	gateway, worker := cluster.Gateway(), cluster.Worker()
	user := gateway.Client().Guest()
	duel := e2e.Duel(5, 2)
	live := user.Play(duel, pace)
	spectator := user.Watch(live.WatchToken).UntilFrame(100)

	// With the worker frozen, these are still on the bus when it is wiped.
	worker.Freeze()
	batch := user.Batch(duels(2 * store.Window)...)
	walls, _ := bots.Find("walls")
	user.Put("mine", "bot.js", string(walls.Upload.Content), false).Decode(http.StatusCreated, nil)
	cluster.NATS.Nodes[0].Kill()
	refusesWork(t, user)
	worker.Thaw()
	cluster.NATS.Wipe()

	awaitReadiness(t, user, http.StatusOK)
	sameAsUndisturbed(t, user, duel, spectator)
	eachHasOneResult(t, user, append(batch, live)...)
	e2e.Eventually(t, "the upload is built", func() bool {
		var bot api.Bot
		user.Get("/api/v1/me/bots/mine").Decode(http.StatusOK, &bot)
		return bot.Version.State == store.Ready
	})
}

func TestRestartedPostgresLosesNothing(t *testing.T) {
	t.Parallel()
	postgres := storetest.StartPostgres(t)
	cluster := e2e.NewCluster(t, 1, postgres.NewDatabase(t))
	gateway, worker := cluster.Gateway(), cluster.Worker()
	user := gateway.Client().Guest()
	duel := e2e.Duel(6, 1)
	ticks := user.Result(user.Play(duel, 0).ID).Ticks
	live := user.Play(duel, pace)
	spectator := user.Watch(live.WatchToken).UntilFrame(50)
	batch := user.Batch(duels(3 * store.Window)...)

	postgres.Stop()
	refusesWork(t, user)
	// Frames need no database, so the battle is played out and its result has to wait.
	spectator.UntilFrame(ticks - 1)
	if err := postgres.Start(); err != nil {
		t.Fatal(err)
	}
	awaitReadiness(t, user, http.StatusOK)
	worker.Await(`msg=finished \S+ battle=` + live.ID)
	sameAsUndisturbed(t, user, duel, spectator)
	eachHasOneResult(t, user, append(batch, live)...)
}
