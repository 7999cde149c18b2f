//go:build linux

package noisy_test

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/test/e2e"
)

const endlessBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() { for (;;); }
}`

const chattyBot = `import { Robot } from "gunheat";
export default class extends Robot {
  run() {
    for (let i = 0; i < 100; i++) this.sendToOwner(String(Math.random()).padEnd(4000, "x"));
  }
}`

// gang is a handful of guests at one address, and what they have prepared.
type gang struct {
	t       testing.TB
	visitor *e2e.Client
	guests  []*e2e.Client
	// hoarder owns the stored battles.
	hoarder *e2e.Client

	// These are bots' ids.
	endless, chatty, swelling string
	// long is a finished battle of longTicks ticks.
	long      api.BattleLink
	longTicks int

	noises []*noise
}

func prepareGang(t testing.TB, s *server, storedBattles int) *gang {
	g := &gang{t: t, visitor: s.visitor("192.0.2.1")}
	for range 5 {
		g.guests = append(g.guests, g.visitor.Guest())
	}
	author := g.guests[0]
	g.endless = author.Upload("endless", endlessBot)
	g.chatty = author.Upload("chatty", chattyBot)

	var bot api.Bot
	author.Put("swelling", "bot.zip", swellingZip(t), true).Decode(http.StatusCreated, &bot)
	author.Call(http.MethodPatch, "/api/v1/me/bots/swelling", e2e.JSON{"openSource": true}).Decode(http.StatusOK, nil)
	g.swelling = bot.ID

	g.long = author.Play(e2e.Duel(1, 35), 0)
	g.longTicks = author.Result(g.long.ID).Ticks

	g.hoarder = g.visitor.Guest()
	original := g.hoarder.Batch(e2e.Duel(1, 1))[0].ID
	g.hoarder.Result(original)
	s.copyBattle(original, storedBattles)
	s.capMemory()
	return g
}

// swellingZip is a bot of some kilobytes, with nearly 16 MiB of text that is six times as long in JSON.
func swellingZip(t testing.TB) string {
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, file := range [][2]string{
		{"bot.js", endlessBot},
		{"data/notes.txt", strings.Repeat("\x01", 16<<20-4096)},
	} {
		entry, err := w.Create(file[0])
		check(t, err)
		_, err = io.WriteString(entry, file[1])
		check(t, err)
	}
	check(t, w.Close())
	return archive.String()
}

// noise is one kind of misuse in progress.
type noise struct {
	*gang
	name string
	seed int64

	mu sync.Mutex
	// answers counts each status that the server has answered with.
	answers map[int]int
}

func (n *noise) count(status int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.answers[status]++
}

func (n *noise) statuses() []int {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.Sorted(maps.Keys(n.answers))
}

// send makes a request, and reads and drops the answer. A body that is not yet text is sent as JSON.
func (n *noise) send(ctx context.Context, user *e2e.Client, method, path string, body any) {
	text, isText := body.(string)
	if !isText && body != nil {
		encoded, _ := json.Marshal(body)
		text = string(encoded)
	}
	request, _ := http.NewRequestWithContext(ctx, method, user.URL+"/api/v1"+path, strings.NewReader(text))
	request.Header = user.Header.Clone()
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return // The server may hang up on a request that it refuses.
	}
	defer response.Body.Close()
	_, _ = io.Copy(io.Discard, response.Body)
	n.count(response.StatusCode)
}

// repeat keeps some requests going at once until the noise ends. Each is given a guest to be made by.
func (n *noise) repeat(ctx context.Context, atOnce int, request func(guest *e2e.Client)) {
	var running sync.WaitGroup
	for i := range atOnce {
		running.Go(func() {
			for request(n.guests[i%len(n.guests)]); pause(ctx, 250*time.Millisecond); {
				request(n.guests[i%len(n.guests)])
			}
		})
	}
	running.Wait()
}

// allHeard reports whether the server has answered every noise.
func (g *gang) allHeard() bool {
	return !slices.ContainsFunc(g.noises, func(n *noise) bool { return len(n.statuses()) == 0 })
}

// checkAnswers makes sure that each noise was either served or refused for its size. Any other answer is the
// server's failure, or means that the run has not asked what it meant to.
func (g *gang) checkAnswers() {
	refusals := []int{http.StatusRequestEntityTooLarge, http.StatusTooManyRequests, http.StatusServiceUnavailable}
	for _, n := range g.noises {
		g.t.Logf("%s: %v", n.name, n.answers)
		for _, status := range n.statuses() {
			isMalformed := n.name == malformedBatches && status == http.StatusUnprocessableEntity
			if status >= http.StatusMultipleChoices && !slices.Contains(refusals, status) && !isMalformed {
				g.t.Errorf("%s were answered with %d", n.name, status)
			}
		}
	}
}
