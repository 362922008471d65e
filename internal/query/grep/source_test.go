package grep

import (
	"slices"
	"testing"
)

const goSample = `package shop

import "example/cart"

// Add puts an item in the cart.
func (c *cartBox) cart(item string) {
	log("cart", item) // cart

	cart.Save()
}
`

const pythonSample = `from store import cart

class Shop:
    def cart(self):
        # cart
        return cart("cart")
`

func TestMatchesAreClassifiedAndScoped(t *testing.T) {
	c := newCorpus(t, map[string]string{"a.go": goSample, "b.py": pythonSample})
	for pattern, want := range map[string][]string{
		`cart`: {
			"import ", "comment cartBox.cart", "code cartBox.cart", "definition cartBox.cart",
			"string cartBox.cart", "comment cartBox.cart", "code cartBox.cart",
			"import ", "definition Shop.cart", "comment Shop.cart", "code Shop.cart", "string Shop.cart",
		},
		`^$`:         {"blank ", "blank ", "blank cartBox.cart", "blank "},
		`^\s+# cart`: {"comment Shop.cart"},
		`class \w+`:  {"definition Shop"},
	} {
		var got []string
		var source Source
		c.check(c.search(compile(t, pattern, regex)).VisitMatches(t.Context(), 0, func(m Match) bool {
			got = append(got, string(source.Classify(m))+" "+source.Scope(m))
			return true
		}))
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", pattern, got, want)
		}
	}
}
