package dispatch_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
	"github.com/gunheat/gunheat/dispatch"
	"github.com/gunheat/gunheat/internal/source"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
)

// must is for a step that sets a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is a dispatcher, and a worker's connection over which the test speaks for itself.
type rig struct {
	*dispatch.Dispatcher
	t       *testing.T
	store   *store.Store
	gateway *bus.Conn
	worker  *bus.Conn
	userID  string
}

func newRig(t *testing.T, options ...func(*dispatch.Config)) rig {
	server := bustest.Start(t)
	config := dispatch.Config{
		Store:     storetest.Open(t, storetest.SQLiteURL(t)),
		Bus:       server.Gateway(),
		Streams:   bustest.Streams,
		MaxDeaths: 3,
		Metrics:   prometheus.NewRegistry(),
		Log:       bustest.Log(t),
	}
	for _, option := range options {
		option(&config)
	}
	d := must(dispatch.Start(t.Context(), config))
	t.Cleanup(d.Close)
	user, _, err := config.Store.AddGuest(t.Context())
	return rig{
		Dispatcher: d,
		t:          t,
		store:      config.Store,
		gateway:    config.Bus,
		worker:     server.Worker(bustest.Release),
		userID:     must(user, err).ID,
	}
}

func (r rig) upload(ownerID, fileName string) job.Job {
	v, _, err := r.Upload(r.t.Context(), ownerID, fileName, source.Upload{FileName: fileName, Content: []byte("code")})
	return job.Job{Lane: job.BuildLane(v.Language), ID: must(v, err).ID}
}

func (r rig) claim(j job.Job, worker, ticket string) job.Claim {
	return must(
		bus.Claim.Ask(
			r.t.Context(),
			r.worker,
			job.ClaimRequest{Lease: job.Lease{Job: j, Worker: worker, LeaseID: ticket}},
		),
	)
}

func (r rig) failure(j job.Job) string {
	must(0, r.AwaitBuild(r.t.Context(), r.userID, j.ID, time.Minute))
	v := must(r.store.Version(r.t.Context(), j.ID))
	if v.State != store.Failed {
		r.t.Fatalf("the version is %+v", v)
	}
	return v.Diagnostics[0].Message
}

func TestThirdDeathFailsAJob(t *testing.T) {
	r := newRig(t)
	j := r.upload(r.userID, "bot.js")
	for attempt := range 3 {
		// No such worker listens, so each is taken for dead. A claim that is repeated counts once.
		for range 2 {
			c := r.claim(j, fmt.Sprint("w", attempt), fmt.Sprint(attempt))
			if c.Verdict != job.Granted ||
				c.Suspect != (attempt == 2) {
				t.Fatalf("attempt %d: %+v", attempt, c)
			}
		}
	}
	if c := r.claim(j, "w3", "3"); c.Verdict != job.Gone || !strings.Contains(r.failure(j), "3 workers died") {
		t.Errorf("the fourth claim gave %+v, and the build says %q", c, r.failure(j))
	}
}

func TestRedeliveryIsNoDeathWhileTheWorkerLives(t *testing.T) {
	r := newRig(t)
	var working atomic.Bool
	must(
		0,
		r.worker.Attend(
			bus.Worker{
				ID:       "alive",
				Holds:    func(string) bool { return working.Load() },
				Drop:     func(string) {},
				RollCall: func() {},
			},
		),
	)
	j := r.upload(r.userID, "bot.js")
	r.claim(j, "alive", "first")
	working.Store(true)
	if c := r.claim(j, "other", "rival"); c.Verdict != job.Later {
		t.Fatalf("a job was taken from a worker at work: %+v", c)
	}
	working.Store(false)
	for attempt := range 5 {
		if c := r.claim(j, "alive", fmt.Sprint(attempt)); c.Verdict != job.Granted || c.Suspect {
			t.Fatalf("attempt %d: %+v", attempt, c)
		}
	}
	late := job.FinishRequest{
		Lease:   job.Lease{Job: j, Worker: "alive", LeaseID: "first"},
		Outcome: job.Outcome{Failure: "late"},
	}
	if must(bus.Finish.Ask(t.Context(), r.worker, late)) {
		t.Error("a stale worker was told that it may acknowledge a job that has not ended")
	}
	late.Outcome = job.Outcome{}
	if _, err := bus.Finish.Ask(t.Context(), r.worker, late); !errors.Is(err, bus.ErrRefused) {
		t.Errorf("an empty outcome gave %v", err)
	}
}

func TestJobThatWasCommittedButNeverPublishedIsFound(t *testing.T) {
	r := newRig(t)
	v, _, err := r.store.AddVersion(
		t.Context(),
		r.userID,
		"mine",
		source.Upload{FileName: "bot.js", Content: []byte("code")},
	)
	queue := r.worker.Queue(job.BuildLane(must(v, err).Language))
	// The second time, it is a job that the bus has lost.
	for range 2 {
		delivery := must(queue.Next(t.Context()))
		if delivery.Done(); delivery.Job.ID != v.ID {
			t.Fatalf("got %v", delivery.Job)
		}
	}
}

func TestLanguageThatNoWorkerHasGetsItsInstallCommand(t *testing.T) {
	r := newRig(t)
	early, sample := r.upload(r.userID, "early.c"), r.upload(store.SampleUser, "sample.c")
	battles := []store.Battle{r.battleOf(store.Seat{VersionID: sample.ID, State: store.Building})}
	must(0, r.Play(t.Context(), battles))

	r.worker.Report(
		job.Report{
			ID: "w",
			Languages: []source.Support{
				{Language: source.C, Title: "C", Problem: "no clang", Install: "install clang"},
			},
		},
	)
	for _, j := range []job.Job{early, r.upload(r.userID, "late.c")} {
		if says := r.failure(j); !strings.HasSuffix(says, "install clang") {
			t.Errorf("the build says %q", says)
		}
	}
	b := must(r.store.Battle(t.Context(), battles[0].ID))
	if b.State != store.Failed ||
		!strings.HasSuffix(b.Failure, "install clang") {
		t.Errorf("the battle is %+v", b)
	}
	if c := r.claim(sample, "has-clang", "1"); c.Verdict != job.Granted {
		t.Errorf("a worker that joins later cannot build the sample: %+v", c)
	}
}
