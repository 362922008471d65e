package graph

import (
	"strings"
	"testing"
)

func TestAnInvalidRulesFileIsAnErrorWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "1: not valid JSON",
		"{\"deny\": [\n{},\n]}":               "3: not valid JSON",
		"{\"deny\": []}\n{}":                  "2: not valid JSON",
		"\n[]":                                "2: the file must be an object",
		"{}":                                  `1: the file has no "deny" list`,
		"{\n\"allow\": []}":                   `2: unknown key "allow"`,
		"{\n\"deny\": null}":                  `2: "deny" must be a list`,
		"{\"deny\": [],\n\"deny\": []}":       `2: the file has "deny" twice`,
		"{\"deny\": [\n\"a\"]}":               "2: a rule must be an object",
		"{\"deny\": [{\n\"from\": [\"a\"]}]}": `2: "from" must be a string`,
		"{\"deny\": [{\n\"name\": 1e999}]}":   `2: "name" must be a string`,
		"{\"deny\": [\n{\"from\": \"a\",\n\"to\": \" \"}]}": `2: the rule needs "to"`,
	} {
		for _, saved := range []string{text, "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")} {
			if _, err := ParseBoundaries([]byte(saved)); err == nil || !strings.HasPrefix(err.Error(), BoundariesFile+":"+want) {
				t.Errorf("%q: got %v, want %s", saved, err, want)
			}
		}
	}
}
