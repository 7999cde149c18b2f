package api

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// sender is where a request comes from.
type sender struct {
	// origin is the scheme and host by which it knows this server.
	origin string
	// address is what limits count by.
	address string
}

type senderKey struct{}

func (a *API) withSender(ctx context.Context, r *http.Request) context.Context {
	a.warnOfProxy(r)
	return context.WithValue(ctx, senderKey{}, sender{a.originOf(r), a.addressOf(r)})
}

// warnOfProxy tells the operator, once, of a proxy that the server has not been told to trust.
func (a *API) warnOfProxy(r *http.Request) {
	forwarded := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("X-Forwarded-Proto") != ""
	peer := parseAddress(r.RemoteAddr)
	if !forwarded || a.trusts(peer) {
		return
	}
	a.proxyWarning.Do(func() {
		advice := "a request came through a proxy that is not trusted, so all its users share one address's limits: " +
			"if the proxy is yours, add it to --trusted-proxies"
		if a.PublicURL == "" {
			advice += ", and set --public-url so that links use HTTPS and the cookie is Secure"
		}
		a.Log.Warn(advice, "proxy", peer)
	})
}

// link returns the full address of one of this server's pages.
func link(ctx context.Context, path string) string {
	from, _ := ctx.Value(senderKey{}).(sender)
	return from.origin + path
}

func addressOf(ctx context.Context) string {
	from, _ := ctx.Value(senderKey{}).(sender)
	return from.address
}

func (a *API) originOf(r *http.Request) string {
	switch {
	case a.PublicURL != "":
		return strings.TrimSuffix(a.PublicURL, "/")
	case r.TLS != nil, r.Header.Get("X-Forwarded-Proto") == "https" && a.trusts(parseAddress(r.RemoteAddr)):
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func (a *API) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(a.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}

// addressOf follows X-Forwarded-For back only through trusted proxies: whatever stands before
// the first other address is that client's own claim.
func (a *API) addressOf(r *http.Request) string {
	address := parseAddress(r.RemoteAddr)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		previous := parseAddress(strings.TrimSpace(hop))
		if !a.trusts(address) || !previous.IsValid() {
			break
		}
		address = previous
	}
	if address.Is6() {
		// One subscriber has a whole /64.
		return netip.PrefixFrom(address, 64).Masked().String()
	}
	return address.String()
}

// parseAddress takes an address with or without a port.
func parseAddress(text string) netip.Addr {
	address, _ := netip.ParseAddr(text)
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
