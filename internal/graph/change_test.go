package graph

import (
	"strings"
	"testing"

	"stele-context/internal/index/indextest"
	"stele-context/internal/project"
	"stele-context/internal/project/gitdiff"
)

const cartSource = `import tax

class Cart:
    def add(self):
        self.n += 1
        self.dirty = True

    def total(self):
        return tax.on(self.n)
`

func namesOfOrigins(origins []*Reach) string {
	var names []string
	for _, o := range origins {
		names = append(names, o.QualifiedName())
	}
	return strings.Join(names, " ")
}

func TestAChangeNamesWhatItEditedAndRemoved(t *testing.T) {
	for _, test := range []struct{ old, new, edited, removed string }{
		{"+= 1", "+= 2", "Cart.add", ""},
		{"        self.n += 1\n", "", "Cart.add", ""},
		{"def total", "def price", "Cart.price", "Cart.total"},
		{"import tax", "import tax, os", "", ""},
	} {
		after := strings.Replace(cartSource, test.old, test.new, 1)
		change := Change{Path: "cart.py", File: new(indextest.File(t, "cart.py", after)), Lines: ChangedLines(cartSource, after)}
		edited, removed := namesOfOrigins(Origins(change.Edited())), namesOfOrigins(change.Removed(project.Config{}, []byte(cartSource)))
		if edited != test.edited || removed != test.removed {
			t.Errorf("%q to %q edited %q and removed %q", test.old, test.new, edited, removed)
		}
	}
}

func TestADeletedFileRemovesDefinitionsOnlyIfItWasCode(t *testing.T) {
	if got := namesOfOrigins(Change{Path: "cart.py"}.Removed(project.Config{}, []byte(cartSource))); got != "Cart Cart.add Cart.total" {
		t.Errorf("code: got %q", got)
	}
	if got := namesOfOrigins(Change{Path: "cart.md"}.Removed(project.Config{}, []byte("# Cart\n"))); got != "" {
		t.Errorf("a document: got %q", got)
	}
}

func TestAChangedImportChangesItsUsers(t *testing.T) {
	users := usersOfChangedImports(indextest.File(t, "cart.py", cartSource), []gitdiff.Range{{First: 1, Last: 1}}, []byte(cartSource))
	if got := namesOfOrigins(Origins(users)); got != "Cart.total" {
		t.Errorf("got %q", got)
	}
}
