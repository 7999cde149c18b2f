package dispatch_test

import (
	"context"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
)

func (r rig) awaitDelivery(j job.Job) (acknowledge func(), postpone func(time.Duration)) {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	defer cancel()
	delivery, err := r.worker.Queue(j.Lane).Next(ctx)
	if err != nil || delivery.Job != j {
		r.t.Fatalf("in place of %v came %+v: %v", j, delivery, err)
	}
	return delivery.Done, delivery.Return
}

func TestALostJobIsOfferedAgainAfterTheClockHasSteppedBack(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	build := r.upload(r.userID, "bot.js")
	r.store.AdvanceClock(-time.Hour)
	lose, _ := r.awaitDelivery(build)
	lose()
	r.awaitDelivery(build)
}

func TestAJobThatNATSHoldsUntilALaterTimeIsFreedAfterAStepBack(t *testing.T) {
	t.Parallel()
	var config dispatch.Config
	r := newRig(t, func(c *dispatch.Config) { config = *c })
	build := r.upload(r.userID, "bot.js")
	// This is how the database and NATS are left by a server whose clock was an hour fast.
	_, postpone := r.awaitDelivery(build)
	postpone(time.Hour)
	r.stayUp(time.Hour)
	r.store.AdvanceClock(-time.Hour)

	config.Metrics = prometheus.NewRegistry()
	config.Log = bustest.Log(t)
	t.Cleanup(must(dispatch.Start(t.Context(), config)).Close)
	r.awaitDelivery(build)
}
