package provider

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	maxMessage = 300 // bytes of a server's words that an error repeats
	keyPiece   = 8   // a word with this many consecutive bytes of a key is hidden
)

// A failure is an error together with what can be done about it.
type failure struct {
	text      string
	cause     error         // the context's error, if that ended the request
	permanent bool          // the configuration or the account has to change first
	refused   bool          // the texts may be at fault, and others might pass
	crashed   bool          // a 500, which a server also gives for a text that breaks its model
	throttled bool          // a rate limit was reached
	retry     bool          // worth repeating at once
	wait      time.Duration // the pause that the server asked for, if asked
	asked     bool
}

func (f *failure) Error() string { return f.text }
func (f *failure) Unwrap() error { return f.cause }

// Permanent reports whether trying again cannot help: the key, the model, the
// address or the account has to change first.
func Permanent(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.permanent
}

func refused(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.refused
}

func crashed(err error) bool {
	f, ok := errors.AsType[*failure](err)
	return ok && f.crashed
}

// misuse is a mistake in the configuration or the arguments.
func misuse(format string, args ...any) error {
	return &failure{text: fmt.Sprintf(format, args...), permanent: true}
}

// fail names the service before the reason.
func (c *client) fail(format string, args ...any) *failure {
	return &failure{text: fmt.Sprintf("%s at %s: %s", c.name, c.url.Host, fmt.Sprintf(format, args...))}
}

// rejection classifies a reply whose status is not 200.
func (c *client) rejection(status int, header http.Header, body []byte) *failure {
	message, noQuota := serverMessage(body)
	f := c.fail("%s", strings.TrimSpace(fmt.Sprint(status, " ", http.StatusText(status))))
	if message = c.sanitize(message); message != "" {
		f.text += ": " + message
	}
	f.wait, f.asked = askedWait(header)
	switch {
	case noQuota, status == 404, status == 501:
		f.permanent = true
		return f
	case status == 401, status == 403, status == 498: // 498 is Cohere's "invalid token"
		f.text += " (check " + c.keyName + ")"
		f.permanent = true
		return f
	case status/100 == 3:
		f.text += " (the redirect is not followed; configure the final address)"
		f.permanent = true
		return f
	case status == 400, status == 413, status == 422:
		f.permanent, f.refused = true, true
	case status == 408, status == 409, status == 429, status >= 500:
		f.retry, f.crashed, f.throttled = true, status == 500, status == 429
	default:
		f.permanent = status != 499 // Cohere's "request cancelled"
	}
	switch header.Get("X-Should-Retry") {
	case "true":
		f.retry, f.permanent, f.refused = true, false, false
	case "false":
		f.retry = false
	}
	return f
}

// serverMessage finds the explanation in any of the services' error bodies.
func serverMessage(body []byte) (message string, noQuota bool) {
	var reply struct {
		Error           any
		Detail, Message string
	}
	if json.Unmarshal(body, &reply) != nil {
		return string(body), false
	}
	switch e := reply.Error.(type) {
	case string:
		message = e
	case map[string]any:
		message, _ = e["message"].(string)
		noQuota = e["code"] == "insufficient_quota" || e["type"] == "insufficient_quota"
	}
	return cmp.Or(message, reply.Detail, reply.Message, string(body)), noQuota
}

// sanitize makes outside text one short, printable line without secrets.
func (c *client) sanitize(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) || unicode.IsSpace(r) {
			return r
		}
		return -1
	}, text)
	var line strings.Builder
	for word := range strings.FieldsSeq(text) {
		// OpenAI echoes the two ends of a wrong key around a row of stars.
		if strings.Contains(word, "***") || slices.ContainsFunc(c.secrets, func(s string) bool { return reveals(word, s) }) {
			word = redacted
		}
		if line.WriteString(word); line.Len() > maxMessage {
			return cut(line.String(), maxMessage) + "..."
		}
		line.WriteByte(' ')
	}
	return strings.TrimSpace(line.String())
}

// reveals reports whether word holds the secret or a telling piece of it.
func reveals(word, secret string) bool {
	n := min(keyPiece, len(secret))
	for i := 0; n > 0 && i+n <= len(secret); i++ {
		if strings.Contains(word, secret[i:i+n]) {
			return true
		}
	}
	return false
}
