package imports

import (
	"slices"
	"testing"

	"stele-context/internal/extract/lang"
)

func TestEveryResolverNamesAFamily(t *testing.T) {
	for family := range families {
		if !slices.ContainsFunc(lang.All(), func(l *lang.Language) bool { return l.Family == family }) {
			t.Errorf("no language is of the family %q", family)
		}
	}
	if Supports(lang.Text) || !Supports(lang.ByName("tsx")) {
		t.Error("Supports does not follow the registered families")
	}
}
