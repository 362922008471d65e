package lang

import (
	"os"
	"strings"
	"testing"
)

func TestEveryLanguageAndExtensionIsDocumented(t *testing.T) {
	page, err := os.ReadFile("../../../docs/reference/languages.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, l := range All() {
		_, row, found := strings.Cut(string(page), "\n| `"+l.Name+"` |")
		if !found {
			t.Errorf("docs/reference/languages.md has no row for %s", l.Name)
			continue
		}
		files, _, _ := strings.Cut(row, "|")
		for _, ext := range l.Extensions {
			if !strings.Contains(files, "`"+ext+"`") {
				t.Errorf("docs/reference/languages.md does not list %s for %s", ext, l.Name)
			}
		}
	}
}
