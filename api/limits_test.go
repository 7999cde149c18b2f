package api_test

import (
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"testing"

	"github.com/gunheat/gunheat/api"
	"github.com/gunheat/gunheat/api/access"
	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

func limited(local *e2e.Local, limits access.Limits, proxies ...netip.Prefix) *e2e.Client {
	return local.Gateway(func(c *gateway.Config) { c.Limits, c.TrustedProxies = limits, proxies })
}

func tooMany(t *testing.T, answer e2e.Answer, says string) {
	t.Helper()
	refused(t, answer, http.StatusTooManyRequests, says)
	if wait, err := strconv.Atoi(answer.Header.Get("Retry-After")); err != nil || wait < 1 {
		t.Errorf("%s: Retry-After is %q", says, answer.Header.Get("Retry-After"))
	}
}

func TestRatesCountByUserAndByAddress(t *testing.T) {
	limit := access.Limit{PerUser: 1, PerAddress: 2}
	nobody := limited(
		e2e.NewLocal(t, storetest.SQLiteURL(t)),
		access.Limits{Uploads: limit, Battles: limit, Messages: limit},
	)
	first, second, third := nobody.Guest(), nobody.Guest(), nobody.Guest()
	var battle api.BattleLink
	for _, c := range []struct {
		what string
		try  func(*e2e.Client) e2e.Answer
	}{
		{"uploads", func(c *e2e.Client) e2e.Answer { return c.Put("tank", "bot.js", bot(""), false) }},
		{"battles", func(c *e2e.Client) e2e.Answer {
			answer := c.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1))
			answer.Decode(answer.Status, &battle)
			return answer
		}},
		{"messages", func(c *e2e.Client) e2e.Answer {
			return c.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/messages", e2e.JSON{"text": ""})
		}},
		{"tickets", func(c *e2e.Client) e2e.Answer { return c.Call(http.MethodPost, "/api/v1/me/tickets", nil) }},
	} {
		allowed := c.try(first).Status
		tooMany(t, c.try(first), "too many "+c.what+":")
		if status := c.try(second).Status; status != allowed || status == http.StatusTooManyRequests {
			t.Errorf("%s within the limit got %d and %d", c.what, allowed, status)
		}
		tooMany(t, c.try(third), c.what+" from your address")
	}
}

func from(t *testing.T, at *e2e.Client, forwardedFor string) *e2e.Client {
	client := e2e.NewClient(t, at.URL)
	client.Header.Set("X-Forwarded-For", forwardedFor)
	return client
}

func TestForwardedAddressesAreBelievedOnlyFromAProxy(t *testing.T) {
	local, limits := e2e.NewLocal(t, storetest.SQLiteURL(t)), access.Limits{NewUsers: 1}
	direct, proxied := limited(local, limits), limited(local, limits, netip.MustParsePrefix("127.0.0.0/8"))
	for _, c := range []struct {
		gateway      *e2e.Client
		forwardedFor string
		want         int
	}{
		{direct, "192.0.2.1", 201}, {direct, "192.0.2.2", 429},
		{proxied, "192.0.2.1", 201}, {proxied, "192.0.2.2", 201}, {proxied, "192.0.2.9, 192.0.2.1", 429}, {proxied, "192.0.2.2:81, 127.0.0.5", 429},
		{proxied, "2001:db8::1", 201}, {proxied, "2001:db8::2", 429},
	} {
		if got := from(
			t,
			c.gateway,
			c.forwardedFor,
		).Call(http.MethodPost, "/api/v1/guests", nil).
			Status; got != c.want {
			t.Errorf("for %s: status %d, want %d", c.forwardedFor, got, c.want)
		}
	}
}

func TestWrongPasswordsStopTheGuesserAndNotTheOwner(t *testing.T) {
	limits := access.Limits{SignIns: access.Limit{PerUser: 1, PerAddress: 3}}
	nobody := limited(e2e.NewLocal(t, storetest.SQLiteURL(t)), limits, netip.MustParsePrefix("127.0.0.0/8"))
	account(t, nobody, "ada")
	guesser, owner := from(t, nobody, "192.0.2.1"), from(t, nobody, "192.0.2.2")
	refused(t, signIn(guesser, "ada", "a wrong one"), 401, "wrong")
	tooMany(t, signIn(guesser, "ADA", password), "wrong passwords")
	for range 3 {
		signIn(owner, "ada", password).Decode(http.StatusCreated, nil)
	}
	tooMany(t, signIn(owner, "ada", password), "sign-ins")
}

func TestQuotasAreFreedByDeleting(t *testing.T) {
	storetest.EachURL(t, func(t *testing.T, databaseURL string) {
		limits := access.Limits{
			Quota:        store.Usage{Bots: 1, Bytes: 10_000, Battles: 2, Tokens: 1},
			AddressBytes: 20 << 10,
		}
		user := limited(e2e.NewLocal(t, databaseURL), limits).Guest()
		put := func(name string, bytes int) e2e.Answer {
			return user.Put(name, "bot.js", strings.Repeat(";", bytes), false)
		}
		put("one", 4000).Decode(http.StatusCreated, nil)
		tooMany(t, put("two", 1), "1 bots")
		tooMany(t, put("one", 6001), "may take")
		put("one", 6000).Decode(http.StatusOK, nil)
		user.Call(http.MethodDelete, "/api/v1/me/bots/one", nil).Decode(http.StatusNoContent, nil)
		put("two", 9000).Decode(http.StatusCreated, nil)
		user.Call(http.MethodDelete, "/api/v1/me/bots/two", nil).Decode(http.StatusNoContent, nil)
		tooMany(t, put("three", 9000), "today")

		battle := user.Batch(e2e.Duel(1, 1), e2e.Duel(2, 1))[0]
		tooMany(t, user.Call(http.MethodPost, "/api/v1/battles", e2e.Duel(1, 1)), "2 battles")
		user.Call(http.MethodPost, "/api/v1/battles/"+battle.ID+"/cancel", nil).Decode(http.StatusOK, nil)
		user.Play(e2e.Duel(1, 1), 0)
		user.Call(http.MethodPost, "/api/v1/me/tokens", e2e.JSON{"name": "a"}).Decode(http.StatusCreated, nil)
		tooMany(t, user.Call(http.MethodPost, "/api/v1/me/tokens", e2e.JSON{"name": "b"}), "revoke one")
		got := get[api.Quotas](t, user, "/me/quotas")
		if got.Used != (store.Usage{Battles: 2, Tokens: 1}) ||
			got.Allowed != limits.Quota {
			t.Errorf("the quotas are %+v", got)
		}
		refused(
			t,
			user.Call(http.MethodPost, "/api/v1/me/tokens", e2e.JSON{"name": strings.Repeat("x", 256<<10)}),
			413,
			"too large",
		)
	})
}
