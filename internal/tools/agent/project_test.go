package agent_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools/tooltest"
)

// newShop has a call chain through a base class, a namesake, a test and a document.
func newShop(t *testing.T) *tooltest.Project {
	return tooltest.New(t, map[string]string{
		"shop/store.py": `class Store:
    def save(self, order):
        raise NotImplementedError

class DiskStore(Store):
    def save(self, order):
        write_bytes(order)

def write_bytes(data):
    print(data)
`,
		"shop/app.py": `from shop.store import Store

def checkout(store: Store, order):
    validate(order)
    # We save only valid orders.
    store.save(order)

def validate(order):
    return order

def handle(store: Store):
    checkout(store, 1)
`,
		"shop/draft.py":     "class Draft:\n    def save(self):\n        pass\n\ndef keep():\n    Draft().save()\n",
		"tests/test_app.py": "from shop.app import checkout\n\ndef test_checkout():\n    checkout(None, 1)\n",
		"README.md":         "# Shop\n\nWe save orders.\n",
	})
}

// A row has the keys of any tool's rows.
type row struct {
	Path, Symbol, Role string
	Line               int
	Sure               *bool
}

func (r row) place() string { return fmt.Sprintf("%s:%d", r.Path, r.Line) }

// A result is a tool's JSON as a program reads it.
type result struct {
	Rows, Broken, Affected []row
	Counted                map[string]int
	Tests                  []string
}

func resultOf(t *testing.T, p *tooltest.Project, tool, members string) (r result) {
	t.Helper()
	if err := json.Unmarshal(p.Ask(tool, members).JSON, &r); err != nil {
		t.Fatal(err)
	}
	return r
}

func wantPlaces(t *testing.T, rows []row, want string) {
	t.Helper()
	var places []string
	for _, r := range rows {
		places = append(places, r.place())
	}
	if got := strings.Join(places, " "); got != want {
		t.Errorf("got rows at %q, want %q", got, want)
	}
}

func omits(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Contains(text, part) {
			t.Errorf("the reply holds %q:\n%s", part, text)
		}
	}
}

func refuses(t *testing.T, p *tooltest.Project, tool, members, part string) {
	t.Helper()
	if _, err := p.Try(tool, members); err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("%s %s: got the error %v, want one with %q", tool, members, err, part)
	}
}

// numbered repeats a format that takes one number.
func numbered(format string, n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}
