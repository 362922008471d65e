package imports_test

import (
	"strings"
	"testing"

	"stele-context/internal/graph/imports/importstest"
)

func TestBashSource(t *testing.T) {
	for script, want := range map[string]string{
		`. ./log.sh`:                      "bin/log.sh",
		`. lib/x.sh`:                      "lib/x.sh",
		`. x.sh`:                          "unresolved",
		`. /lib/x.sh`:                     "external",
		`. "$HOME/log.sh"`:                "external",
		`. "$UNKNOWN/log.sh"`:             "unresolved",
		`source "$(dirname "$0")/log.sh"`: "bin/log.sh",
		`. "${BASH_SOURCE%/*}/log.sh"`:    "bin/log.sh",
		`. "$(dirname "$(readlink -f "$0")")/../lib/x.sh"`:                                             "lib/x.sh",
		`D="$(command cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"` + "\nTOP=$D/..\n. ${TOP}/lib/x.sh": "lib/x.sh",
		"D=$(dirname $0)\nD=elsewhere\n. $D/log.sh":                                                    "unresolved",
	} {
		r, view := importstest.Sample{Files: map[string]string{"bin/run.sh": script + "\n"}, Sources: "bin/log.sh lib/x.sh"}.Open(t, strings.Clone)
		from, _ := view.Find("bin/run.sh")
		if got := importstest.Describe(r.Resolve(from, from.Header().Imports[0])); got != want {
			t.Errorf("%s is %s, want %s", script, got, want)
		}
	}
}
