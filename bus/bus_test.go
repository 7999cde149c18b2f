package bus_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/bus/bustest"
	"github.com/gunheat/gunheat/bus/job"
)

// must is for a step that sets a test up.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func start(t *testing.T) (server bustest.Server, gateway, worker *bus.Conn) {
	server = bustest.Start(t)
	gateway = server.Gateway()
	if err := gateway.CheckStreams(t.Context()); !errors.Is(err, bus.ErrWiped) {
		t.Fatalf("an empty NATS gave %v", err)
	}
	must(0, errors.Join(gateway.CreateStreams(t.Context(), bustest.Streams), gateway.CheckStreams(t.Context())))
	return server, gateway, server.Worker(bustest.Release)
}

func TestJobIsQueuedOnceHoweverOftenItIsOffered(t *testing.T) {
	_, gateway, worker := start(t)
	ctx, queue := t.Context(), worker.Queue(job.Batch)
	first, second := job.Job{Lane: job.Batch, ID: "first"}, job.Job{Lane: job.Batch, ID: "second"}
	for _, j := range []job.Job{first, first, {Lane: job.Live, ID: "elsewhere"}, second, first} {
		must(0, gateway.Offer(ctx, j))
	}
	for _, want := range []job.Job{first, second} {
		delivery := must(queue.Next(ctx))
		if delivery.Job != want {
			t.Fatalf("got %v, want %v", delivery.Job, want)
		}
		if want == first {
			delivery.Done()
		}
	}
	if silent := must(queue.Next(ctx)); silent.Job != second {
		t.Fatalf("got %v, and not the job whose worker fell silent", silent.Job)
	} else {
		silent.Done()
	}
	must(0, gateway.Offer(ctx, first))
	if again := must(queue.Next(ctx)); again.Job != first {
		t.Errorf("got %v, and not the job that was offered anew after it had ended", again.Job)
	}
}

func publish(t *testing.T, p *bus.Publisher, count int) error {
	frames := make([]bus.Frame, count)
	for i := range frames {
		frames[i].Public = fmt.Appendf(nil, `{"seq":%d}`, p.Next()+i)
	}
	return p.Publish(t.Context(), bus.Chunk{Frames: frames})
}

func lease(battleID, ticket string) job.Lease {
	return job.Lease{Job: job.Job{Lane: job.Live, ID: battleID}, LeaseID: ticket}
}

func TestStaleWorkerIsFenced(t *testing.T) {
	_, gateway, worker := start(t)
	stale := must(worker.Publisher(t.Context(), lease("b", "1")))
	must(0, publish(t, stale, 3))
	successor := must(worker.Publisher(t.Context(), lease("b", "2")))
	must(0, publish(t, successor, 2))
	if err := publish(t, stale, 3); !errors.Is(err, bus.ErrFenced) {
		t.Errorf("the stale worker's publish gave %v", err)
	}
	if last := must(gateway.LastChunk(t.Context(), "b")); last.First != 3 || last.End() != 5 {
		t.Errorf("the last chunk is %+v", last)
	}
	must(0, gateway.ForgetFrames(t.Context(), "b"))
	if err := publish(t, successor, 1); !errors.Is(err, bus.ErrFenced) {
		t.Errorf("publishing after frames were lost gave %v", err)
	}
}

func TestAnyFrameIsFoundAmongOtherBattles(t *testing.T) {
	_, gateway, worker := start(t)
	ours, theirs := must(
		worker.Publisher(t.Context(), lease("ours", "1")),
	), must(
		worker.Publisher(t.Context(), lease("theirs", "2")),
	)
	for i := range 20 {
		must(0, publish(t, ours, 1+i%4))
		for range i % 3 {
			must(0, publish(t, theirs, 2))
		}
	}
	for seq := range ours.Next() {
		// The hint may be from before NATS was wiped.
		chunk := must(gateway.ChunkWith(t.Context(), "ours", seq, uint64(seq%3*20)))
		if chunk == nil || string(chunk.Frames[seq-chunk.First].Public) != fmt.Sprintf(`{"seq":%d}`, seq) {
			t.Fatalf("frame %d: %+v", seq, chunk)
		}
	}
	if chunk := must(gateway.ChunkWith(t.Context(), "ours", ours.Next(), 0)); chunk != nil {
		t.Errorf("a frame that is yet to come was found in %+v", chunk)
	}
}

func TestCallIsRepeatedUntilAnsweredOrRefused(t *testing.T) {
	server, gateway, worker := start(t)
	errDown := errors.New("the database is down")
	responder := gateway.NewResponder(func(err error) bool { return errors.Is(err, errDown) })
	defer responder.Close()
	answers := make(chan error, 4)
	for _, err := range []error{errDown, errDown, nil, errors.New("no such job")} {
		answers <- err
	}
	must(0, bus.Check.Answer(responder, func(context.Context, job.Lease) (bool, error) { return true, <-answers }))

	if mine, err := bus.Check.Ask(t.Context(), worker, job.Lease{}); !mine || err != nil {
		t.Errorf("got %v, %v", mine, err)
	}
	if _, err := bus.Check.Ask(t.Context(), worker, job.Lease{}); !errors.Is(err, bus.ErrRefused) {
		t.Errorf("a refusal gave %v", err)
	}
	_, err := bus.Check.Ask(t.Context(), server.Worker("rules 99"), job.Lease{})
	if !errors.Is(err, bus.ErrIncompatible) || !strings.Contains(err.Error(), "rules 99") ||
		!strings.Contains(err.Error(), bustest.Release) {
		t.Errorf("a worker of another release was told %v", err)
	}
}

func TestWorkersAccountCanDoOnlyAWorkersJob(t *testing.T) {
	server, _, _ := start(t)
	if _, err := nats.Connect(server.Address.String()); !errors.Is(err, nats.ErrAuthorization) {
		t.Fatalf("connecting without credentials gave %v", err)
	}
	user, password, _ := strings.Cut(strings.TrimSpace(string(must(os.ReadFile(server.CredentialsFile)))), ":")
	violations := make(chan error, 1)
	conn := must(nats.Connect(server.Address.String(), nats.UserInfo(user, password),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { violations <- err })))
	defer conn.Close()
	denied := func(subject string) {
		select {
		case err := <-violations:
			if !errors.Is(err, nats.ErrPermissionViolation) {
				t.Errorf("%s: %v", subject, err)
			}
		case <-time.After(time.Minute):
			t.Fatalf("a worker may use %s", subject)
		}
	}
	for _, subject := range []string{"jobs.live.x", "live.x", "notice.x", "worker.x.drop", "$JS.API.STREAM.PURGE.FRAMES", "$JS.API.STREAM.DELETE.JOBS", "$JS.API.CONSUMER.CREATE.JOBS.x"} {
		must(0, conn.Publish(subject, nil))
		denied(subject)
	}
	for _, subject := range []string{">", "gateway.claim", "live.x", "frames.x", "_INBOX.>"} {
		must(conn.SubscribeSync(subject))
		denied(subject)
	}
}

func TestEmbeddedServerThatOthersCanReachDemandsItsOwnTLS(t *testing.T) {
	dir, log := t.TempDir(), bustest.Log(t)
	before := must(bus.Embed(dir, "127.0.0.1:0", log))
	before.Close()
	copied := filepath.Join(t.TempDir(), "copy")
	credentials := must(os.ReadFile(before.CredentialsFile))
	must(0, os.WriteFile(copied, []byte("\uFEFF"+strings.ReplaceAll(string(credentials), "\n", "\r\n")), 0o600))

	server := must(bus.Embed(dir, "127.0.0.1:0", log))
	defer server.Close()
	must(server.Connect("", log)).Close()
	address := server.Address.String()
	must(bus.Connect(bus.Config{URL: address, CredentialsFile: copied, Worker: true, Log: log})).Close()
	password, _, _ := strings.Cut(string(credentials), "\n")
	_, err := bus.Connect(
		bus.Config{URL: "nats://" + password + "@" + address, Log: log},
	)
	if err == nil ||
		!strings.Contains(err.Error(), "certificate") {
		t.Errorf("connecting without the certificate gave %v", err)
	}
}

func TestStartErrorsNameTheirCauseAndNoPassword(t *testing.T) {
	taken := must(net.Listen("tcp", "127.0.0.1:0"))
	if _, err := bus.Embed(
		t.TempDir(),
		taken.Addr().String(),
		bustest.Log(t),
	); err == nil ||
		!strings.Contains(err.Error(), taken.Addr().String()) {
		t.Errorf("a port in use gave %v", err)
	}
	taken.Close()
	for url, down := range map[string]bool{"nats://user:hunter2@" + taken.Addr().String(): true, "nats://user:hunter2@127.0.0.1:port": false} {
		_, err := bus.Connect(bus.Config{URL: url, Log: bustest.Log(t)})
		if err == nil || errors.Is(err, bus.ErrUnavailable) != down || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gave %v", url, err)
		}
	}
}
