package provider

import (
	"regexp"
	"strings"
	"sync"
)

const redacted = "[redacted]"

// tokenShapes are secrets by their form alone. A prefix that could end a word must start one.
var tokenShapes = []string{
	`(?:AKIA|ASIA)[A-Z0-9]{16}`,                        // AWS
	`(?:AIza|GOCSPX-|ya29\.)[\w-]{28,}`,                // Google
	`gh[oprsu]_[\w.-]{30,}|github_pat_\w{30,}`,         // GitHub
	`gl(?:pat|ptt|rt|dt)-[\w.-]{20,}`,                  // GitLab
	`(?:xox[a-z]|xapp)-[\w-]{20,}`,                     // Slack
	`hooks\.slack\.com/[\w/]{30,}`,                     // Slack's webhooks
	`(?:[rs]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}`,   // Stripe
	`\bsk-[\w-]{32,}|\b(?:pa|al)-[\w-]{40,}`,           // OpenAI, Anthropic, Voyage
	`(?:hf|npm|gsk|shpat|do[opr]_v1)_[A-Za-z0-9]{32,}`, // Hugging Face, npm, Groq, Shopify, DigitalOcean
	`pypi-AgE[\w-]{40,}`,                               // PyPI
	`SG\.[\w-]{16,}\.[\w-]{16,}`,                       // SendGrid
	`AGE-SECRET-KEY-1\w{50,}`,                          // age
	`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*`,               // a JSON Web Token
	// The short last line of a private key, which may be a string in code.
	`[A-Za-z0-9+/=]+(?:\\[rn]|[\s"',+])*-----END [A-Z ]*PRIVATE KEY`,
}

// The parts of an assignment, as in conf["api_key"] = "..." or const API_KEY: &str = "...".
const (
	quote      = `["'\x60]`
	secretName = `(?i:key|token|secret|password)\w*` + quote + `?\]?`
	typeOfName = `(?::? +&?\w+\??)?`
)

type maskPatterns struct{ token, password, value *regexp.Regexp }

var masks = sync.OnceValue(func() maskPatterns {
	return maskPatterns{
		token:    regexp.MustCompile(strings.Join(tokenShapes, "|")),
		password: regexp.MustCompile(`(://[^\s:/@]*:)[^\s/]+@`),
		// The last form is a full line of a private key, whose header may lie in another chunk.
		value: regexp.MustCompile(`(` + secretName + typeOfName + `\s*[:=]+>?\s*[bru]?` + quote + `)[^\s"'\x60]{20,}` +
			`|(` + secretName + `\s*[:=]+\s*|(?i:bearer) )[\w+/=-]{20,}(?:\.[\w+/=-]{8,})*|[A-Za-z0-9+/]{64,}`),
	}
})

// Mask replaces what has the shape of a secret. Call it before cutting a text, as a part of a
// secret may not have that shape.
func Mask(text string) string {
	m := masks()
	text = m.token.ReplaceAllLiteralString(text, redacted)
	text = m.password.ReplaceAllString(text, "${1}"+redacted+"@")
	return m.value.ReplaceAllStringFunc(text, func(match string) string {
		name := strings.Join(m.value.FindStringSubmatch(match)[1:], "")
		if !strings.ContainsAny(match[len(name):], "0123456789") {
			return match // A long identifier or path.
		}
		return name + redacted
	})
}
