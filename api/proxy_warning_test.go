package api_test

import (
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// proxyWarnings is a log that counts the lines which name --trusted-proxies.
type proxyWarnings struct {
	slog.Handler
	count atomic.Int32
}

func (w *proxyWarnings) Handle(_ context.Context, line slog.Record) error {
	if strings.Contains(line.Message, "--trusted-proxies") {
		w.count.Add(1)
	}
	return nil
}

func TestAProxyThatIsNotTrustedIsLoggedOnce(t *testing.T) {
	local := e2e.NewLocal(t, storetest.SQLiteURL(t))
	loopback := []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	for name, c := range map[string]struct {
		header  string
		trusted []netip.Prefix
		want    int32
	}{
		"no proxy":               {header: "Accept"},
		"trusted":                {header: "X-Forwarded-For", trusted: loopback},
		"not trusted":            {header: "X-Forwarded-For", want: 1},
		"giving only the scheme": {header: "X-Forwarded-Proto", want: 1},
	} {
		log := &proxyWarnings{}
		client := local.Gateway(func(config *gateway.Config) {
			log.Handler = slog.Default().Handler()
			config.Log = slog.New(log)
			config.TrustedProxies = c.trusted
		})
		client.Header.Set(c.header, "192.0.2.1")
		for range 3 {
			client.Get("/api/v1/policy").Decode(http.StatusOK, nil)
		}
		if got := log.count.Load(); got != c.want {
			t.Errorf("%s: %d warnings, want %d", name, got, c.want)
		}
	}
}
