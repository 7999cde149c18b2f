package gateway_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/battle/frame"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func endsWith(t *testing.T, what string, s *e2e.Socket, code int) {
	t.Helper()
	if s.Rest(); s.CloseCode != code {
		t.Errorf("%s: close code %d, want %d", what, s.CloseCode, code)
	}
}

func greeted(t *testing.T, what string, s *e2e.Socket) *e2e.Socket {
	t.Helper()
	if s.Next() == nil {
		t.Fatalf("%s: closed with %d", what, s.CloseCode)
	}
	return s
}

func TestTicketWorksOnceOnAnyGatewayAndIsNeverLogged(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	must(t, err)
	defer log.Close()
	logged := func(c *gateway.Config) {
		c.Log = slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	local := e2e.NewLocal(t, storetest.PostgresURL(t))
	user, elsewhere := local.Gateway(logged).Guest(), local.Gateway(logged)
	var ticket, unused api.Ticket
	user.Call(http.MethodPost, "/api/v1/me/tickets", nil).Decode(http.StatusCreated, &ticket)
	user.Call(http.MethodPost, "/api/v1/me/tickets", nil).Decode(http.StatusCreated, &unused)

	socket := greeted(t, "a new ticket", elsewhere.Open("/ws/me?ticket="+ticket.Ticket))
	endsWith(t, "a used ticket", elsewhere.Open("/ws/me?ticket="+ticket.Ticket), frame.CloseSignedOut)
	endsWith(t, "a used ticket", elsewhere.Open("/ws/watch/any?ticket="+ticket.Ticket), frame.CloseSignedOut)
	endsWith(t, "nobody", elsewhere.Open("/ws/me"), frame.CloseSignedOut)
	token := strings.TrimPrefix(user.Header.Get("Authorization"), "Bearer ")
	endsWith(t, "a token in the address", elsewhere.Open("/ws/me?ticket="+token), frame.CloseSignedOut)
	browser := e2e.NewClient(t, elsewhere.URL)
	browser.Header = http.Header{"Cookie": {"gunheat_token=" + token}, "Origin": {elsewhere.URL}}
	greeted(t, "the cookie", browser.Open("/ws/me"))
	browser.Header.Set("Origin", "https://other.example")
	endsWith(t, "the cookie from another site", browser.Open("/ws/me"), frame.CloseSignedOut)

	user.Call(http.MethodDelete, "/api/v1/sessions/current", nil).Decode(http.StatusNoContent, nil)
	endsWith(t, "a socket whose user signed out", socket, frame.CloseSignedOut)
	endsWith(t, "a ticket whose user signed out", elsewhere.Open("/ws/me?ticket="+unused.Ticket), frame.CloseSignedOut)
	text, err := os.ReadFile(log.Name())
	must(t, err)
	if ticket.ExpiresIn != 60 || bytes.Contains(text, []byte(ticket.Ticket)) ||
		bytes.Contains(text, []byte(token)) {
		t.Errorf("the ticket is %+v, and the log:\n%s", ticket, text)
	}
}

func TestOwnerDecidesWhoGoesOnWatching(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	owner, nobody := local.Gateway().Guest(), local.Gateway()
	local.Worker()
	battle := owner.Play(e2e.Duel(1, 1), 10)
	watch := func(c *e2e.Client) *e2e.Socket { return c.Open("/ws/watch/" + battle.WatchToken) }
	old, oldToken := greeted(t, "the first link", watch(nobody)), battle.WatchToken
	owner.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/watch-token", nil).Decode(http.StatusOK, &battle)
	current := greeted(t, "the new link", watch(nobody))
	endsWith(t, "a socket on a replaced link", old, frame.CloseUnknown)
	nobody.Get("/watch/"+oldToken).Decode(http.StatusNotFound, nil)

	owner.Call(http.MethodPatch, "/api/v1/battles/"+battle.ID, e2e.JSON{"visibility": "private"}).
		Decode(http.StatusOK, nil)
	endsWith(t, "a socket on a battle made private", current, frame.CloseUnknown)
	endsWith(t, "another user", watch(nobody.Guest()), frame.CloseUnknown)
	own := greeted(t, "the owner", watch(owner))
	owner.Call(http.MethodDelete, "/api/v1/sessions/current", nil).Decode(http.StatusNoContent, nil)
	endsWith(t, "an owner who signed out", own, frame.CloseSignedOut)
}

func TestSocketsAreLimitedByUserAndByAddress(t *testing.T) {
	nobody := e2e.NewLocal(t, storetest.SQLiteURL(t)).
		Gateway(func(c *gateway.Config) { c.Limits.Sockets = access.Limit{PerUser: 1, PerAddress: 2} })
	user := nobody.Guest()
	path := "/ws/watch/" + user.Play(e2e.Duel(1, 1), 1).WatchToken
	oneTooMany := func(c *e2e.Client) {
		_, answer := c.Dial(path)
		if answer.Decode(http.StatusTooManyRequests, nil); answer.Header.Get("Retry-After") == "" {
			t.Error("a 429 has no Retry-After")
		}
	}
	first := user.Open("/ws/me")
	oneTooMany(user)
	nobody.Open(path)
	oneTooMany(nobody)
	first.Close()
	e2e.Eventually(t, "the closed socket's place is free", func() bool { s, _ := user.Dial(path); return s != nil })
}

func TestFramesFlowToASignedInSpectatorWhileTheDatabaseHangs(t *testing.T) {
	t.Parallel()
	databaseURL := storetest.PostgresURL(t)
	user := e2e.InProcess(t, databaseURL).Guest()
	watching := user.Watch(user.Play(e2e.Duel(1, 10), 30).WatchToken).UntilFrame(1)
	blocker, err := pgx.Connect(t.Context(), databaseURL)
	must(t, err)
	defer blocker.Close(t.Context())
	_, err = blocker.Exec(t.Context(), "BEGIN; LOCK TABLE tokens")
	must(t, err)
	// The token is looked up again after five seconds.
	watching.UntilFrame(7 * 30)
}
