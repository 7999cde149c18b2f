package gateway_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func TestEveryAddressGetsItsKindOfAnswer(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway()
	token := nobody.Guest().Play(e2e.Duel(1, 1), 0).WatchToken
	const page, problem = "text/html", "application/problem+json"
	for _, c := range []struct {
		request     string
		status      int
		contentType string
	}{
		{"GET /", 200, page},
		{"HEAD /", 200, page},
		{"GET /upload?name=x", 200, page},
		{"GET /watch/" + token, 200, page},
		{"GET /watch/unknown", 404, page},
		{"GET /nowhere", 404, page},
		{"GET /manual", 200, page},
		{"GET /manual/rules", 200, page},
		{"GET /manual/rules.json", 200, "application/json"},
		{"GET /manual/images/architecture.svg", 200, "image/svg+xml"},
		{"GET /manual/nothing", 404, page},
		{"GET /static/app-0.js", 200, "text/javascript"},
		{"GET /static/gone.js", 404, problem},
		{"GET /healthz", 200, "text/plain"},
		{"GET /readyz", 200, "text/plain"},
		{"GET /metrics", 200, "text/plain"},
		{"GET /api/v1/openapi.json", 200, "application/"},
		{"GET /api/v1/watch/" + token, 200, "application/json"},
		{"GET /api/v1/watch/unknown", 404, problem},
		{"GET /api/v1/showcase", 503, problem},
		{"GET /api/v1/nowhere", 404, problem},
		{"DELETE /api/v1/samples", 405, problem},
		{"GET /ws/watch/" + token, 400, problem},
	} {
		method, path, _ := strings.Cut(c.request, " ")
		answer := nobody.Call(method, path, nil)
		got := answer.Header.Get("Content-Type")
		if answer.Status != c.status ||
			!strings.HasPrefix(got, c.contentType) {
			t.Errorf("%s: %d %s, want %d %s", c.request, answer.Status, got, c.status, c.contentType)
		}
		if !strings.Contains(answer.Header.Get("Content-Security-Policy"), "default-src 'self'") {
			t.Errorf("%s has no Content-Security-Policy", c.request)
		}
	}

	nobody.Header.Set("Accept-Encoding", "gzip")
	script := nobody.Get("/static/app-0.js")
	script.Decode(http.StatusOK, nil)
	if script.Header.Get("Content-Encoding") != "gzip" ||
		!strings.Contains(script.Header.Get("Cache-Control"), "immutable") {
		t.Errorf("a script came with %v", script.Header)
	}
}
