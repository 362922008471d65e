package provider

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"stele-context/internal/sys/version"
)

const (
	attemptTimeout = 2 * time.Minute // room for a local server to load its model
	maxErrorBody   = 16 << 10
	replyOverhead  = 64 << 10 // bytes of a reply beside its items
	maxRedirects   = 3
)

// A client posts JSON to one endpoint.
type client struct {
	name    string
	url     *url.URL
	key     string
	keyName string   // what to check when access is denied
	secrets []string // what no message may repeat
	http    http.Client
}

func newClient(name string, endpoint *url.URL, key, keyName string) *client {
	c := &client{name: name, url: endpoint, key: key, keyName: keyName, secrets: []string{key}}
	if user := endpoint.User; user != nil {
		password, _ := user.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		c.secrets = append(c.secrets, user.Username(), password, basic)
	}
	for _, values := range endpoint.Query() {
		c.secrets = append(c.secrets, values...)
	}
	c.http = http.Client{Timeout: attemptTimeout, CheckRedirect: sameOrigin}
	return c
}

// sameOrigin keeps the key and the texts with the server that the user named.
func sameOrigin(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	if next.URL.Scheme != first.Scheme || next.URL.Host != first.Host || next.Method != http.MethodPost || len(via) > maxRedirects {
		return http.ErrUseLastResponse
	}
	return nil
}

// post sends request and decodes into reply an answer of at most limit bytes.
// Without retryCrash, a 500 is left to the caller.
func (c *client) post(ctx context.Context, request, reply any, limit int, retryCrash bool) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return retrying(ctx, func() *failure {
		f := c.attempt(ctx, body, reply, limit)
		if f != nil && f.crashed && !retryCrash {
			f.retry = false
		}
		return f
	})
}

func (c *client) attempt(ctx context.Context, body []byte, reply any, limit int) *failure {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, c.url.String(), bytes.NewReader(body))
	if err != nil {
		f := c.unreachable(ctx, err)
		f.retry, f.permanent = false, true
		return f
	}
	req.Header.Set("Content-Type", "application/json")
	req.Header.Set("User-Agent", version.Name+"/"+version.Version)
	if c.key != "" {
		req.Header.Set("Authorization", "Bearer "+c.key)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return c.unreachable(ctx, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		text, _ := io.ReadAll(io.LimitReader(resp.Body, maxErrorBody)) // the status is enough without it
		return c.rejection(resp.StatusCode, resp.Header, text)
	}
	data, err := io.ReadAll(io.LimitReader(resp.Body, int64(limit)+1))
	if err != nil {
		return c.unreachable(ctx, err)
	}
	if len(data) > limit {
		return c.fail("the reply is larger than %d bytes", limit)
	}
	if err := json.Unmarshal(data, reply); err != nil {
		return c.fail("the reply is not the expected JSON: %s", c.sanitize(err.Error()))
	}
	return nil
}

// unreachable classifies a request that got no whole reply.
func (c *client) unreachable(ctx context.Context, err error) *failure {
	if ctx.Err() != nil {
		f := c.fail("no reply: %v", ctx.Err())
		f.cause = ctx.Err()
		return f
	}
	if wrapper, ok := errors.AsType[*url.Error](err); ok {
		err = wrapper.Err // the wrapper spells out the whole address
	}
	f := c.fail("%s", c.sanitize(err.Error()))
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case untrusted, errors.Is(err, http.ErrSchemeMismatch):
		f.permanent = true
	case notListening(err):
		f.text += " (is the server running?)"
	default:
		f.retry = true
	}
	return f
}

// notListening reports a failed connection to this machine. No network is in
// between, so retries would only delay every search while the server is off.
func notListening(err error) bool {
	op, ok := errors.AsType[*net.OpError](err)
	if !ok || op.Op != "dial" {
		return false
	}
	addr, ok := op.Addr.(*net.TCPAddr)
	return ok && addr.IP.IsLoopback()
}
