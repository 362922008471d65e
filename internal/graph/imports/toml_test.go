package imports

import (
	"strings"
	"testing"
)

func TestTOMLFindsAValue(t *testing.T) {
	for _, text := range []string{
		"[a]\nb = 'x#y' # note",
		`"a".b = "x#y"`,
		"a = { c = [1.5, [true],\n], b = \"x#y\" }\n",
		"[a]\nb = 'x#y'\nc = \"\"\"\nb = \"no\"\n\"\"\"\nd = 1979-05-27 07:32:00.5\ne = ''",
	} {
		if v, err := parseTOML(text); err != nil || v.get("a", "b").text != "x#y" {
			t.Errorf("%q gives %q, %v", text, v.get("a", "b").text, err)
		}
	}
}

func TestTOMLNamesTheLineOfAFault(t *testing.T) {
	for _, text := range []string{"[a", "a =", "a = [1", "a = 1 = 2", "a = " + strings.Repeat("[", 100) + strings.Repeat("]", 100)} {
		if _, err := parseTOML("# note\n" + text); err == nil || !strings.HasPrefix(err.Error(), "line 2:") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}
