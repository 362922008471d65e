package imports

import (
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract/lang"
)

// checkWritten is check for imports whose line and names matter, so each must be in its file.
func checkWritten(t *testing.T, samples []sample) {
	for _, s := range samples {
		for how, save := range map[string]func(string) string{
			"LF":           strings.Clone,
			"BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(s.name+"/"+how, func(t *testing.T) {
				r := s.open(t, save)
				for line := range strings.Lines(strings.TrimSpace(s.want)) {
					words := strings.Fields(line)
					from, ok := r.view.Find(words[0])
					if !ok {
						t.Fatalf("the sample lacks %s", words[0])
					}
					written := from.Header().Imports
					i := slices.IndexFunc(written, func(imp lang.Import) bool { return imp.Path == words[1] })
					if i < 0 {
						t.Fatalf("%s imports %v, not %s", words[0], written, words[1])
					}
					if got, want := describe(r.Resolve(from, written[i])), strings.Join(words[2:], " "); got != want {
						t.Errorf("%s in %s is %s, want %s", words[1], words[0], got, want)
					}
				}
				if got := r.Warnings(); !slices.EqualFunc(got, s.warnings, strings.HasPrefix) {
					t.Errorf("warnings are %q, want %q", got, s.warnings)
				}
			})
		}
	}
}
