package web

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

// guard keeps web pages and strangers out. With a token, every request must carry it. Without one,
// the Host must name this machine, or a page could reach us under its own name by changing its DNS.
func guard(token string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case token == "" && !IsLoopback((&url.URL{Host: r.Host}).Hostname()):
			writeError(w, http.StatusForbidden, "The Host header must be localhost or a loopback address.")
		case isFromAnotherSite(r):
			writeError(w, http.StatusForbidden, "Requests from other web pages are refused.")
		case token != "" && !carries(r, token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeError(w, http.StatusUnauthorized, "Send the server's token in the header Authorization: Bearer TOKEN.")
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// IsLoopback reports whether a host name or address can only mean this machine.
func IsLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// isFromAnotherSite lets a link be followed, but nothing else that another page starts.
func isFromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(u.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}

func carries(r *http.Request, token string) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	// Hashes have one length, so the time tells nothing of the token's.
	a, b := sha256.Sum256([]byte(strings.TrimSpace(given))), sha256.Sum256([]byte(token))
	return strings.EqualFold(scheme, "Bearer") && subtle.ConstantTimeCompare(a[:], b[:]) == 1
}
