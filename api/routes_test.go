package api_test

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// roles are in the order in which they try a route. The owner, who may spoil it, comes last.
var roles = [...]string{"nobody", "guest", "other", "admin", "owner"}

// statuses is what each of the roles gets.
type statuses [len(roles)]int

func everyone(status int) statuses  { return statuses{status, status, status, status, status} }
func withToken(status int) statuses { return statuses{401, status, status, status, status} }
func adminOnly(status int) statuses { return statuses{401, 403, 403, status, 403} }

func ownerOnly(others, owner int) statuses { return statuses{401, others, others, others, owner} }

// routeCase is one request. In its path and its body's strings, {x} stands for the world's value x,
// and {new} for a name that nothing has.
type routeCase struct {
	// route is "METHOD /path?query", without /api/v1. Its path is as in the OpenAPI description.
	route string
	body  e2e.JSON
	want  statuses
	// values replace some of the world's.
	values map[string]string
	// prepare may add to the world and its values.
	prepare func(*testing.T, *world)
	// spoils has the next case start in a new world.
	spoils bool
}

var (
	privateBattle = map[string]string{"id": "{private}", "token": "{privateToken}"}
	ofOther       = map[string]string{"name": "{other}"}
	friendly      = e2e.JSON{"bots": []string{"{owner}/{name}", "sample/duck"}, "rounds": 1}
)

var routeTable = slices.Concat(leagueRoutes, lessonRoutes, replayRoutes, roomRoutes, loadRoutes, []routeCase{
	{route: "POST /guests", want: everyone(201)},
	{route: "POST /accounts", body: e2e.JSON{"name": "{new}", "password": password}, want: everyone(201), spoils: true},
	{route: "POST /sessions", body: e2e.JSON{"name": "{owner}", "password": "a wrong one"}, want: everyone(401)},
	{route: "DELETE /sessions/current", want: everyone(204), spoils: true},
	{route: "POST /password-resets", body: e2e.JSON{"secret": "{new}", "password": password}, want: everyone(403)},
	{route: "POST /setup", body: e2e.JSON{"secret": "", "name": "{new}", "password": password}, want: everyone(403)},
	{route: "GET /me", want: withToken(200)},
	{route: "GET /me/quotas", want: withToken(200)},
	{route: "GET /me/belongings", want: withToken(200)},
	{route: "POST /me/merge", body: e2e.JSON{"token": "{new}"}, want: statuses{401, 403, 409, 409, 409}},
	{route: "GET /me/export", want: withToken(200)},
	{
		route: "PUT /me/password",
		body:  e2e.JSON{"current": password, "password": password},
		want:  statuses{401, 403, 204, 204, 204},
	},
	{route: "DELETE /me", want: statuses{401, 204, 403, 403, 403}, spoils: true},
	{route: "GET /me/tokens", want: withToken(200)},
	{route: "POST /me/tokens", body: e2e.JSON{"name": "laptop"}, want: withToken(201)},
	{route: "DELETE /me/tokens/{id}", values: map[string]string{"id": "{apiToken}"}, want: ownerOnly(404, 204)},
	{route: "POST /me/tickets", want: withToken(201)},

	{route: "GET /samples", want: everyone(200)},
	{route: "GET /languages", want: everyone(200)},
	{route: "GET /me/bots", want: withToken(200)},
	{route: "GET /me/bots/{name}", want: ownerOnly(404, 200)},
	{route: "PUT /me/bots/{name}", want: withToken(415)},
	{route: "PATCH /me/bots/{name}", body: e2e.JSON{"listed": true, "active": 1}, want: ownerOnly(404, 200)},
	{route: "GET /me/bots/{name}/versions", want: ownerOnly(404, 200)},
	{route: "GET /bots", want: everyone(200)},
	{route: "GET /bots/{owner}/{name}", want: everyone(200)},
	{route: "GET /bots/{owner}/{name}/battles", want: everyone(200)},
	{route: "GET /bots/{owner}/{name}/source", want: statuses{403, 403, 403, 403, 200}},
	{route: "GET /bots/{owner}/{name}/files", want: statuses{403, 403, 403, 403, 200}},
	{route: "POST /unpack", want: everyone(415)},
	{route: "POST /bots/{owner}/{name}/forks", body: e2e.JSON{"name": "{new}"}, want: ownerOnly(403, 201)},

	{route: "POST /battles", body: friendly, want: withToken(201)},
	{route: "POST /batches", body: e2e.JSON{"battles": []e2e.JSON{friendly}}, want: withToken(201)},
	{route: "GET /battles", want: everyone(200)},
	{route: "GET /me/battles", want: withToken(200)},
	{route: "GET /battles/{id}", want: everyone(200)},
	{route: "GET /battles/{id}", values: privateBattle, want: statuses{404, 404, 404, 404, 200}},
	{route: "POST /battles/{id}/cancel", want: ownerOnly(403, 409)},
	{route: "POST /battles/{id}/cancel", values: privateBattle, want: ownerOnly(404, 409)},
	{route: "GET /watch/{token}", want: everyone(200)},
	{route: "GET /watch/{token}", values: privateBattle, want: statuses{404, 404, 404, 404, 200}},
	{route: "GET /watch/{token}/replay", want: everyone(200)},
	{route: "GET /watch/{token}/replay", values: privateBattle, want: statuses{404, 404, 404, 404, 200}},
	{route: "POST /battles/{id}/messages", body: e2e.JSON{"text": "hello"}, want: ownerOnly(403, 409)},
	{route: "POST /watch/{token}/rematch", want: ownerOnly(403, 201)},
	{route: "POST /watch/{token}/profile", want: ownerOnly(403, 201)},
	{route: "GET /watch/{token}/profile", want: withToken(404)},
	{route: "GET /watch/{token}/pprof", want: withToken(404)},
	{route: "POST /watch/{token}/messages", body: e2e.JSON{"text": "hello"}, want: ownerOnly(403, 409)},
	{route: "PATCH /battles/{id}", body: e2e.JSON{"visibility": "public"}, want: ownerOnly(403, 200)},
	{route: "POST /battles/{id}/watch-token", want: ownerOnly(403, 200)},
	{route: "DELETE /me/bots/{name}", want: ownerOnly(404, 204), spoils: true},
	{route: "GET /showcase", want: everyone(503)},

	{route: "GET /me/messages", want: withToken(200)},
	{route: "PUT /me/messages/read", body: e2e.JSON{"seq": 1}, want: withToken(200)},

	{route: "GET /status", want: everyone(200)},
	{route: "GET /policy", want: everyone(200)},
	{route: "PATCH /policy", body: e2e.JSON{"guests": true}, want: adminOnly(200)},
	{route: "GET /users", want: adminOnly(200)},
	{route: "PATCH /users/{name}", values: ofOther, body: e2e.JSON{"banned": false}, want: adminOnly(200)},
	{route: "POST /users/{name}/reset-link", values: ofOther, want: adminOnly(201)},
})

// world is a client for each role, and an owner who has a bot, an API token and two finished battles.
type world struct {
	local   *e2e.Local
	clients map[string]*e2e.Client
	values  map[string]string
}

func newWorld(t *testing.T, local *e2e.Local, nobody *e2e.Client) *world {
	w := &world{
		local:   local,
		clients: map[string]*e2e.Client{"nobody": nobody, "guest": nobody.Guest()},
		values:  map[string]string{"name": "tank"},
	}
	for _, role := range []string{"other", "admin", "owner"} {
		w.values[role] = role + rand.Text()
		w.clients[role] = account(t, nobody, w.values[role])
	}
	promote(t, local, w.values["admin"])
	owner := w.clients["owner"]
	// Tanks that only stand still would take thousands of ticks.
	settings := e2e.JSON{
		"bots":            []string{owner.Upload("tank", bot("this.fire(3);")), "sample/duck"},
		"rounds":          1,
		"inactivityTicks": 1,
	}
	unlisted := owner.Play(settings, 0)
	settings["visibility"] = store.Private
	private := owner.Play(settings, 0)
	owner.Result(unlisted.ID)
	owner.Result(private.ID)
	var token api.NewToken
	owner.Call(http.MethodPost, "/api/v1/me/tokens", e2e.JSON{"name": "script"}).Decode(http.StatusCreated, &token)
	maps.Copy(w.values, map[string]string{
		"id":           unlisted.ID,
		"token":        unlisted.WatchToken,
		"private":      private.ID,
		"privateToken": private.WatchToken,
		"apiToken":     token.ID,
	})
	return w
}

func fill(text string, values map[string]string) string {
	for name, value := range values {
		text = strings.ReplaceAll(text, "{"+name+"}", value)
	}
	return text
}

func (w *world) try(t *testing.T, c routeCase, role string) e2e.Answer {
	expand := func(text string) string {
		return strings.ReplaceAll(fill(fill(text, c.values), w.values), "{new}", rand.Text())
	}
	method, path, _ := strings.Cut(expand(c.route), " ")
	var body string
	if c.body != nil {
		body = expand(toJSON(t, c.body))
	}
	answer, err := w.clients[role].Send(method, "/api/v1"+path, "application/json", []byte(body))
	check(t, err)
	return answer
}

func TestEveryRouteAsEveryRole(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		local := e2e.NewLocal(t, databaseURL)
		nobody := local.Gateway()
		local.Worker()
		w := newWorld(t, local, nobody)
		for _, c := range routeTable {
			if c.prepare != nil {
				c.prepare(t, w)
			}
			for i, role := range roles {
				answer := w.try(t, c, role)
				if answer.Status != c.want[i] {
					t.Errorf(
						"%s %v as %s: status %d, want %d: %.200s",
						c.route,
						c.values,
						role,
						answer.Status,
						c.want[i],
						answer.Body,
					)
				}
				kind := answer.Header.Get("Content-Type")
				if answer.Status >= 400 &&
					kind != "application/problem+json" {
					t.Errorf("%s as %s: the error is %q", c.route, role, kind)
				}
			}
			if c.spoils {
				w = newWorld(t, local, nobody)
			}
		}
	})
}

func TestEverySocketAsEveryRole(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	nobody := local.Gateway()
	local.Worker()
	w := newWorld(t, local, nobody)
	// Each gets a close code, or 0 for a socket that is let in.
	for path, want := range map[string]statuses{
		"/ws/me": {4401, 0, 0, 0, 0}, "/ws/watch/{token}": everyone(0),
		"/ws/watch/{token}?seat=0": {4400, 4400, 4400, 4400, 0}, "/ws/watch/{privateToken}": {4404, 4404, 4404, 4404, 0},
	} {
		for i, role := range roles {
			socket := w.clients[role].Open(fill(path, w.values))
			if socket.Next(); socket.CloseCode != want[i] {
				t.Errorf("%s as %s: close code %d, want %d", path, role, socket.CloseCode, want[i])
			}
			socket.Close()
		}
	}
}

func TestEveryRouteIsInTheTableAndOnTheReferencePage(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.SQLiteURL(t)).Gateway()
	var description struct {
		Paths      map[string]map[string]struct{ OperationID, Summary string }
		Components struct {
			Schemas map[string]struct{ Properties map[string]any }
		}
	}
	nobody.Get("/api/v1/openapi.json").Decode(http.StatusOK, &description)
	reference := nobody.Get("/api/v1/docs")
	reference.Decode(http.StatusOK, nil)
	page := string(reference.Body)
	if len(description.Paths) == 0 {
		t.Fatal("the description has no routes")
	}
	var problem map[string]any
	nobody.Guest().Get("/api/v1/me/bots/missing/versions").Decode(http.StatusNotFound, &problem)
	for field := range problem {
		if description.Components.Schemas["ErrorModel"].Properties[field] == nil {
			t.Errorf("the description of a problem lacks %s", field)
		}
	}
	for path, operations := range description.Paths {
		for method, op := range operations {
			route := strings.ToUpper(method) + " " + strings.TrimPrefix(path, "/api/v1")
			if !slices.ContainsFunc(
				routeTable,
				func(c routeCase) bool { return strings.Split(c.route, "?")[0] == route },
			) {
				t.Errorf("routeTable lacks %s", route)
			}
			if op.Summary == "" || !strings.Contains(page, fmt.Sprintf("id=%q", cmp.Or(op.OperationID, "?"))) {
				t.Errorf("the reference page does not describe %s", route)
			}
		}
	}
	for _, outside := range []string{"<script", "src=", `href="http`, `href="//`, "url(", "@import"} {
		style := nobody.Get("/api/v1/docs.css")
		if style.Status != http.StatusOK ||
			strings.Contains(page+string(style.Body), outside) {
			t.Errorf("the reference page has %s, or no style", outside)
		}
	}
}
