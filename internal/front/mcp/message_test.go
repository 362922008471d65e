package mcp

import (
	"context"
	"encoding/json"
	"sync"
	"testing"
	"unicode/utf8"
)

// FuzzMessages holds that any bytes lead to well-formed output, and that a lone request gets
// exactly one response, with its own id.
func FuzzMessages(f *testing.F) {
	for _, seed := range []string{
		pingLine, "", "[", "null", "[[]]", "[" + pingLine + ",1]", "\xff",
		`{"jsonrpc":"2.0","id":"a","method":"initialize","params":{"capabilities":{"roots":{}}}}`,
		`{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"build","_meta":{"progressToken":1}}}`,
		`{"jsonrpc":"2.0","id":3,"method":"subscriptions/listen","params":{"notifications":{},` + modernMeta("") + `}}`,
		`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1}}`,
		`{"jsonrpc":"2.0","id":1,"result":{"roots":[{"uri":"file:///a"}]}}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s := newSession(&fakeHost{})
		s.version = batchVersion
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		var mu sync.Mutex
		var responses []*outgoing
		send := func(message any) {
			if line, err := json.Marshal(message); err != nil || !utf8.Valid(line) {
				t.Errorf("sent %q, %v", line, err)
			}
			mu.Lock()
			defer mu.Unlock()
			if m, ok := message.(*outgoing); ok && m.Method == "" {
				responses = append(responses, m)
			}
		}
		if rest := s.receive(ctx, data, send); rest != nil {
			rest()
		}
		for _, r := range responses {
			if (r.Result == nil) == (r.Error == nil) {
				t.Errorf("a response needs a result or an error: %+v", r)
			}
		}
		if m, err := parseMessage(data); err == nil && utf8.Valid(data) && m.Method != "" && m.ID != nil {
			if len(responses) != 1 || string(responses[0].ID) != string(m.ID) {
				t.Errorf("request %s got %d responses: %+v", m.ID, len(responses), responses)
			}
		}
	})
}
