package accuracy

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

// inventedName matches what Ctags calls a thing that has no name in the source.
var inventedName = regexp.MustCompile(`^(__anon|[aA]nonymous(Function|Class|Object))[0-9a-f]+$|^<(lambda|anonymous)>$`)

// ctags returns an oracle that keeps the given kinds of tag from one of Universal Ctags's parsers.
func ctags(parser string, kinds ...string) oracle[[]declaration] {
	return oracle[[]declaration]{name: "Ctags", ask: func(s *harness.Sandbox, q question) ([]declaration, error) {
		cmd := s.Command("ctags", "--options=NONE", "--language-force="+parser, "--output-format=json", "--fields=NFnK", "--sort=no", "-L", "-", "-f", "-")
		cmd.Stdin = strings.NewReader(strings.Join(q.Files, "\n"))
		output, err := harness.Run(cmd)
		if err != nil {
			return nil, err
		}
		var found []declaration
		for line := range strings.Lines(output.Stdout) {
			var tag struct {
				Name, Path, Kind string
				Line             int
			}
			if err := json.Unmarshal([]byte(line), &tag); err != nil {
				return nil, fmt.Errorf("ctags: %w in %.200s", err, line)
			}
			if slices.Contains(kinds, tag.Kind) && !inventedName.MatchString(tag.Name) {
				found = append(found, declaration{File: tag.Path, Name: tag.Name, Kind: tag.Kind, Line: tag.Line})
			}
		}
		return found, nil
	}}
}
