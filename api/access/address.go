package access

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Anonymous returns where a request comes from, as a Caller who is not signed in.
func (g *Gate) Anonymous(r *http.Request) Caller {
	return Caller{
		Origin:       g.originOf(r),
		Address:      g.addressOf(r),
		OtherOrigin:  !g.SameOrigin(r),
		MayHostGames: g.FromGamePage(r),
	}
}

// WarnOfProxy tells the operator, once, of a proxy that the server has not been told to trust.
func (g *Gate) WarnOfProxy(r *http.Request) {
	forwarded := r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("X-Forwarded-Proto") != ""
	peer := parseAddress(r.RemoteAddr)
	if !forwarded || g.trusts(peer) {
		return
	}
	g.proxyWarning.Do(func() {
		advice := "a request came through a proxy that is not trusted, so all its users share one address's limits: " +
			"if the proxy is yours, add it to --trusted-proxies"
		if g.PublicURL == "" {
			advice += ", and set --public-url so that links use HTTPS and the cookie is Secure"
		}
		g.Log.Warn(advice, "proxy", peer)
	})
}

func (g *Gate) originOf(r *http.Request) string {
	if g.PublicURL != "" {
		return strings.TrimSuffix(g.PublicURL, "/")
	}
	proxyHasTLS := r.Header.Get("X-Forwarded-Proto") == "https" && g.trusts(parseAddress(r.RemoteAddr))
	if r.TLS != nil || proxyHasTLS {
		return "https://" + r.Host
	}
	return "http://" + r.Host
}

func (g *Gate) trusts(address netip.Addr) bool {
	return slices.ContainsFunc(g.TrustedProxies, func(proxies netip.Prefix) bool { return proxies.Contains(address) })
}

// addressOf follows X-Forwarded-For back only through trusted proxies. It stops at the first other
// address, because that client could have made up everything that stands before it.
func (g *Gate) addressOf(r *http.Request) string {
	address := parseAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		previous := parseAddress(strings.TrimSpace(hop))
		if !g.trusts(address) || !previous.IsValid() {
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
