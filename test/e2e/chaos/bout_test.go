//go:build linux

package chaos_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"mime/multipart"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/bots"
	"github.com/gunheat/gunheat/bus"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/test/e2e"
)

const retryPause = 200 * time.Millisecond

// bout is one planned battle, from its request to its last spectator.
type bout struct {
	order
	want   undisturbed
	doomed bool
	// driver is nil unless it is a room's battle.
	driver *driver
	// deaths counts the workers that were killed or frozen since it was begun.
	deaths int

	// build names the version that was uploaded for it, and is set before link.
	build string
	link  atomic.Pointer[api.BattleLink]
	// seen is the most frames that any spectator has had.
	seen     atomic.Int64
	visitors atomic.Int64
}

func (b *bout) over() bool { return b.visitors.Load() == 0 }

func (b *bout) allSeen() bool { return int(b.seen.Load()) >= len(b.want.frames) }

func (b *bout) id() string {
	if link := b.link.Load(); link != nil {
		return link.ID
	}
	return "(not yet accepted)"
}

func (b *bout) String() string { return fmt.Sprintf("battle %s %+v", b.id(), b.order) }

func (b *bout) pace() int {
	switch {
	case b.doomed:
		return 1
	case b.Length == 0:
		return 0
	}
	return min(2000, 1+int(float64(len(b.want.frames))/b.Length.Seconds()))
}

// judge compares how a battle ended with how it should have.
func (b *bout) judge(result *frame.Result, failure string) error {
	switch {
	case b.doomed && strings.Contains(failure, "workers died"):
		return nil
	case b.doomed || result == nil:
		return fmt.Errorf("it ended with the failure %q", failure)
	}
	// A server shows a bot's fuel only to its owner, and an upload is not byte for byte its sample.
	withoutFuel := cmpopts.IgnoreFields(frame.BotResult{}, "Fuel")
	if diff := cmp.Diff(b.want.result, *result, cmpopts.EquateEmpty(), withoutFuel); diff != "" {
		return fmt.Errorf("its result is not that of the undisturbed run:\n%s", diff)
	}
	return nil
}

// visit runs one of a battle's users in the background.
func (r *run) visit(b *bout, do func() error) {
	b.visitors.Add(1)
	r.visitors.Go(func() {
		defer b.visitors.Add(-1)
		if err := do(); err != nil && r.t.Context().Err() == nil {
			r.t.Errorf("%v: %v", b, err)
		}
	})
}

func (r *run) pause(d time.Duration) error { return bus.Pause(r.t.Context(), d) }

func (r *run) nextDoor() *e2e.Client { return r.doors[int(r.turn.Add(1))%len(r.doors)] }

// begin has a battle's owner ask for it, send its spectators in, and wait for its end.
func (r *run) begin(b *bout) {
	r.bouts = append(r.bouts, b)
	r.visit(b, func() error {
		if err := r.pause(b.Delay); err != nil {
			return err
		}
		link, err := r.submit(b)
		if err != nil {
			return err
		}
		b.link.Store(&link)
		r.auditor.follow(link.ID)

		for _, delay := range b.Spectators {
			r.visit(b, (&spectator{run: r, bout: b, delay: delay}).watch)
		}
		for r.pause(retryPause) == nil {
			var status api.BattleStatus
			if err := r.ask(b, http.MethodGet, "/api/v1/battles/"+link.ID, "", nil, &status); err != nil {
				return err
			}
			if status.State != store.Queued && status.State != store.Running {
				return b.judge(status.Result, status.Failure)
			}
		}
		return nil
	})
}

func (r *run) botID(b *bout, sample string) string {
	if sample == java {
		return r.javaBots[b.User]
	}
	return "sample/" + sample
}

func (r *run) submit(b *bout) (link api.BattleLink, err error) {
	var ids []string
	for _, name := range b.Samples {
		ids = append(ids, r.botID(b, name))
	}
	if b.Upload != "" {
		if ids[0], err = r.upload(b); err != nil {
			return link, err
		}
	}
	settings := e2e.JSON{"bots": ids, "seed": b.Seed, "rounds": b.Rounds}
	post := func(path string, body e2e.JSON, into any) error {
		text, err := json.Marshal(body)
		if err != nil {
			return err
		}
		return r.ask(b, http.MethodPost, path, "application/json", text, into)
	}
	if !b.Batch {
		settings["pace"] = b.pace()
		err = post("/api/v1/battles", settings, &link)
		return link, err
	}
	var links api.BatchLinks
	if err := post("/api/v1/batches", e2e.JSON{"battles": []e2e.JSON{settings}}, &links); err != nil {
		return link, err
	}
	return links.Battles[0], nil
}

// upload does not wait for the build: the battle must. The added comment defeats every cache.
func (r *run) upload(b *bout) (id string, err error) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", "bot.js")
	if err != nil {
		return "", err
	}
	sample, _ := bots.Find(b.Samples[0])
	fmt.Fprintf(file, "%s// %s\n", sample.Upload.Content, form.Boundary())
	if err := form.Close(); err != nil {
		return "", err
	}
	var bot api.Bot
	err = r.ask(b, http.MethodPut, "/api/v1/me/bots/"+b.Upload, form.FormDataContentType(), body.Bytes(), &bot)
	b.build = fmt.Sprint(bot.ID, " version ", bot.Version.Number)
	return bot.ID, err
}

// ask is fetch for an answer in JSON.
func (r *run) ask(b *bout, method, path, contentType string, body []byte, into any) error {
	answer, err := r.fetch(b, method, path, contentType, body)
	if err != nil {
		return err
	}
	return json.Unmarshal(answer, into)
}

// fetch is a patient client: after no answer, a 503 or a 507 it tries another gateway. Any other error is a bug.
func (r *run) fetch(b *bout, method, path, contentType string, body []byte) ([]byte, error) {
	for {
		answer, err := r.users[b.User].Through(r.nextDoor()).Send(method, path, contentType, body)
		switch {
		case err != nil || tryLater(answer.Status):
			r.retries.Add(1)
		case answer.Status >= http.StatusMultipleChoices:
			return nil, fmt.Errorf("%s %s answered %d: %s", method, path, answer.Status, answer.Body)
		default:
			return answer.Body, nil
		}
		if err := r.pause(retryPause); err != nil {
			return nil, err
		}
	}
}
