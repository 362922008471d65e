package search_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"stele-context/internal/tools/search"
	"stele-context/internal/tools/tooltest"
)

const copiedFunction = `func Checksum(rows []Row, seed int) int {
	sum := seed
	for position, row := range rows {
		sum = sum*prime + row.Weight + position
		if sum > ceiling { sum = fold(sum, ceiling, seed) }
	}
	return finish(sum, len(rows), seed)
}
`

func newShop(t *testing.T) *tooltest.Project {
	return tooltest.New(t, map[string]string{
		"session/store.go": `package session

// Store keeps sessions.
type Store struct{}

func (s *Store) Expire(now int) error {
	return fmt.Errorf("lease of %s was not renewed in time", s.id)
}

func (s *Store) IsEmpty() bool {
	return s.n == 0
}

func (s *Store) Recv(msg Message) {
	s.queue(msg)
}
`,
		"session/store_test.go":   "package session\n\nfunc TestExpire(t *T) {\n\tExpire(session)\n}\n",
		"vendor/x/session.go":     "package x\n\nfunc Expire(session int) {\n\texpire(session)\n}\n",
		"lease/renew.go":          "package lease\n\nfunc Renew(lease Lease, time Time) {\n\trenew(lease, time)\n}\n",
		"docs/sessions.md":        "# Sessions\n\nA session expires after a day.\n",
		"a/sum.go":                "package a\n\n" + copiedFunction,
		"b/sum.go":                "package b\n\n" + copiedFunction,
		"globals.py":              "g = object()\n",
		"transport/compress.go":   "package transport\n\nfunc Compress(b []byte) {\n\tcompress(b)\n}\n",
		"transport/decompress.go": "package transport\n\nfunc Inflate(b []byte) {\n\tinflate(b)\n}\n",
	})
}

func ranked(p *tooltest.Project, members string) ([]search.SearchRow, string) {
	reply := p.Ask("search", members)
	return reply.Value.([]search.SearchRow), strings.Join(reply.Notes.Notices, " ")
}

func TestEachKindOfQuestionFindsItsAnswer(t *testing.T) {
	p := newShop(t)
	for query, want := range map[string]string{
		"expire session":                    "session/store.go Store.Expire",
		"Store.Expire":                      "session/store.go Store.Expire",
		"g":                                 "globals.py g",
		"tests for expire":                  "session/store_test.go TestExpire",
		"session expiry documentation":      "docs/sessions.md Sessions",
		"reports whether the store is bare": "session/store.go Store.IsEmpty",
		"receives a message":                "session/store.go Store.Recv",
		"inflaet":                           "transport/decompress.go Inflate",
		"09:26:53 ERROR lease of db7 was not renewed in time": "session/store.go Store.Expire",
	} {
		rows, _ := ranked(p, fmt.Sprintf(`"query": %q`, query))
		if len(rows) == 0 || rows[0].DocumentPath+" "+rows[0].Symbol != want {
			t.Errorf("%q: got %+v, want %s first", query, rows, want)
		}
	}
}

func TestAReplyOwnsUpToGuesses(t *testing.T) {
	p := newShop(t)
	for query, want := range map[string]string{
		"inflaet":                              `"inflaet", so it was read as "inflate"`,
		"kubernetes ingress certificate queue": "Nothing matches well",
		"zebra":                                "No chunk holds any word",
	} {
		if _, notices := ranked(p, fmt.Sprintf(`"query": %q`, query)); !strings.Contains(notices, want) {
			t.Errorf("%q: the notices are %q", query, notices)
		}
	}
	noise := `"query": "kubernetes ingress gateway mesh sidecar tenant quota billing queue"`
	if text := p.Ask("code_search", noise).Blocks()[0]; !strings.HasPrefix(text, "No results.") || !strings.Contains(text, "session/store.go") {
		t.Errorf("code_search gave %q", text)
	}
}

func TestCopiesCollapseIntoOneRow(t *testing.T) {
	rows, _ := ranked(newShop(t), `"query": "Checksum"`)
	if len(rows) != 1 || rows[0].DocumentPath != "a/sum.go" || fmt.Sprint(rows[0].AlsoIn) != "[b/sum.go:3]" {
		t.Errorf("got %+v", rows)
	}
}

func TestExplainedScoresGiveTheOrder(t *testing.T) {
	rows, _ := ranked(newShop(t), `"query": "session expire", "explain": true, "top_k": 3`)
	previous := math.Inf(1)
	for _, row := range rows {
		sum := 0.0
		for _, reason := range row.Explain {
			sum += reason.Value * reason.Weight
		}
		if len(row.Explain) == 0 || sum > previous {
			t.Errorf("%s scores %v after %v", row.DocumentPath, sum, previous)
		}
		previous = sum
	}
	if len(rows) != 3 {
		t.Errorf("got %d rows", len(rows))
	}
}

func TestTheCutoffKeepsOnlyCloseRivals(t *testing.T) {
	p := newShop(t)
	for members, want := range map[string]int{
		`"query": "Store.Expire"`: 1, `"query": "Store.Expire", "tau": 0`: 3, `"query": "Store.Expire", "tau": 0, "max": 2`: 2,
	} {
		if got := p.Ask("code_search", members).Value.(search.CodeSearchResult).Results; len(got) != want {
			t.Errorf("%s: got %d chunks, want %d", members, len(got), want)
		}
	}
}
