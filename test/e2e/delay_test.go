//go:build unix

package e2e_test

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// BenchmarkDelay measures how long a person waits, by the clock, beside a bare request to the same gateway.
func BenchmarkDelay(b *testing.B) {
	cluster := e2e.NewCluster(b, 1, storetest.PostgresURL(b))
	cluster.Env = append([]string{"GUNHEAT_NO_LIMITS=true"}, e2e.NoToolchains...)
	gateway, worker := cluster.Gateway(), cluster.Worker("--slots=1")
	nobody := gateway.Client()
	e2e.Eventually(
		b,
		"the server has settled",
		func() bool { return nobody.Get("/api/v1/showcase").Status == http.StatusOK },
	)
	user := nobody.Guest()
	user.Result(user.Play(e2e.Duel(1, 1), 0).ID)

	// Each wait is for a frame of a battle, which is then cancelled.
	var watched api.BattleLink
	watch := func(user *e2e.Client, settings e2e.JSON, pace int) *e2e.Spectator {
		watched = user.Play(settings, pace)
		return user.Watch(watched.WatchToken)
	}
	measure := func(name string, times int, wait func(user *e2e.Client) (began time.Time)) {
		var waits []time.Duration
		for range times {
			user := nobody.Guest()
			waits = append(waits, time.Since(wait(user)))
			user.Call(http.MethodPost, "/api/v1/battles/"+watched.ID+"/cancel", nil)
		}
		slices.Sort(waits)
		b.ReportMetric(waits[times/2].Seconds()*1000, name+"-median-ms")
		b.ReportMetric(waits[times-1].Seconds()*1000, name+"-worst-ms")
	}
	measure("request", 21, func(user *e2e.Client) time.Time {
		began := time.Now()
		user.Get("/api/v1/me")
		return began
	})
	walls, _ := bots.Find("walls")
	measure("upload", 21, func(user *e2e.Client) time.Time {
		began := time.Now()
		id := user.Upload("mine", fmt.Sprintf("%s// %d", walls.Upload.Content, began.UnixNano()))
		watch(user, e2e.JSON{"bots": []string{id, "sample/spinner"}}, 30).UntilFrame(0).Close()
		return began
	})
	measure("failover", 5, func(user *e2e.Client) time.Time {
		spectator := watch(user, e2e.Duel(1, 1), 30).UntilFrame(30)
		defer spectator.Close()
		began := time.Now()
		worker.Kill()
		worker.Restart()
		// The dead worker may have stored a few more frames.
		spectator.UntilFrame(39)
		return began
	})
	user.Batch(slices.Repeat([]e2e.JSON{e2e.Duel(1, 10)}, 5000)...)
	measure("behind-5000", 21, func(user *e2e.Client) time.Time {
		began := time.Now()
		watch(user, e2e.Duel(1, 1), 0).UntilFrame(0).Close()
		return began
	})
	b.ReportMetric(0, "ns/op")
}
