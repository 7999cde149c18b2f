//go:build linux

package deploy_test

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/gorilla/websocket"

	"github.com/gunheat/gunheat/gateway"
	"github.com/gunheat/gunheat/store/storetest"
	"github.com/gunheat/gunheat/test/e2e"
)

// proxy is where one test's proxy listens, forwards to, and keeps its files.
type proxy struct{ address, gateway, dir string }

func startCaddy(t *testing.T, p proxy) *e2e.Process {
	site := strings.NewReplacer(
		"127.0.0.1:8080",
		p.gateway,
		"arena.example.org {",
		fmt.Sprintf(
			"https://%s {\nbind 127.0.0.1\ntls %s/fullchain.pem %[2]s/privkey.pem",
			p.address,
			p.dir,
		),
	).Replace(read(t, "proxy/Caddyfile"))
	// Caddy is to ask nobody for a certificate, and to open no other port.
	file := write(
		t,
		filepath.Join(p.dir, "Caddyfile"),
		"{\nadmin off\nauto_https off\nservers {\nprotocols h1 h2\n}\n}\n"+site,
	)
	return e2e.Start(
		t,
		[]string{"XDG_DATA_HOME=" + p.dir, "XDG_CONFIG_HOME=" + p.dir},
		needFromConda(t, "caddy"),
		"run",
		"--config",
		file,
	)
}

func startNginx(t *testing.T, p proxy) *e2e.Process {
	site := strings.NewReplacer("127.0.0.1:8080", p.gateway, "listen 443", "listen "+p.address,
		"/etc/letsencrypt/live/arena.example.org", p.dir).Replace(read(t, "proxy/nginx.conf"))
	for _, kind := range []string{"client_body", "proxy", "fastcgi", "scgi", "uwsgi"} {
		site += fmt.Sprintf("%s_temp_path %s/%[1]s;\n", kind, p.dir)
	}
	config := fmt.Sprintf(
		"daemon off; master_process off; pid %s/pid; error_log stderr; events {} http {\naccess_log off;\n%s}",
		p.dir,
		site,
	)
	if os.Geteuid() == 0 {
		// Otherwise it looks for a group that not every system has.
		config = "user root; " + config
	}
	return e2e.Start(
		t,
		nil,
		needFromConda(t, "nginx"),
		"-e",
		"stderr",
		"-c",
		write(t, filepath.Join(p.dir, "nginx.conf"), config),
	)
}

// trust has this process's clients accept a certificate until the test ends, so that cannot be parallel.
func trust(t *testing.T, certificate string) {
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM([]byte(certificate))
	transport, dialer := http.DefaultTransport, websocket.DefaultDialer
	t.Cleanup(func() { http.DefaultTransport, websocket.DefaultDialer = transport, dialer })
	http.DefaultTransport = &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}}
	websocket.DefaultDialer = &websocket.Dialer{TLSClientConfig: &tls.Config{RootCAs: roots}}
}

func TestAnArenaWorksBehindEachProxy(t *testing.T) {
	certificate, key := loopbackCertificate(t)
	trust(t, certificate)
	for name, start := range map[string]func(*testing.T, proxy) *e2e.Process{"caddy": startCaddy, "nginx": startNginx} {
		t.Run(name, func(t *testing.T) {
			p := proxy{address: e2e.FreeAddress(t), dir: t.TempDir()}
			public, arena := e2e.NewClient(t, "https://"+p.address), e2e.NewLocal(t, storetest.SQLiteURL(t))
			p.gateway = strings.TrimPrefix(
				arena.Gateway(func(c *gateway.Config) { c.PublicURL = public.URL }).URL,
				"http://",
			)
			arena.Worker()
			write(t, filepath.Join(p.dir, "fullchain.pem"), certificate)
			write(t, filepath.Join(p.dir, "privkey.pem"), key)
			server := start(t, p)
			e2e.Eventually(t, "the proxy answers", func() bool {
				answer, _ := public.Send(http.MethodGet, "/readyz", "", nil)
				return answer.Status == http.StatusOK || server.Exited()
			})

			// A browser signs in by cookie, which counts only from the arena's own origin.
			public.Header.Set("Origin", public.URL)
			cookie, err := http.ParseSetCookie(
				public.Call(http.MethodPost, "/api/v1/guests", nil).Header.Get("Set-Cookie"),
			)
			if err != nil || !cookie.Secure {
				t.Fatalf("the cookie is %v, %v", cookie, err)
			}
			public.Header.Set("Cookie", cookie.Name+"="+cookie.Value)
			playsABattle(t, public)
			battle := public.Play(e2e.Duel(1, 1), 0)
			if !strings.HasPrefix(battle.WatchURL, public.URL+"/") ||
				public.Watch(battle.WatchToken).ToEnd().Battle.ID != battle.ID {
				t.Errorf("the link is %s, or the socket did not know its owner", battle.WatchURL)
			}
			public.Put("large", "bot.wasm", strings.Repeat("\x00", 2<<20), false).Decode(http.StatusCreated, nil)
			public.Get("/metrics").Decode(http.StatusNotFound, nil)
		})
	}
}
