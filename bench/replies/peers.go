package replies

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stele-context/bench/harness"
)

// A place is a line of a file.
type place struct {
	Path string
	Line int
}

func (p place) String() string { return fmt.Sprintf("%s:%d", p.Path, p.Line) }

// A subject is a definition as Ctags sees it, so that the product has no say in what it is asked.
type subject struct {
	place
	Name, Kind string
}

var (
	askedKinds = []string{"function", "func", "method", "singletonMethod", "class", "struct", "interface"}
	askedName  = regexp.MustCompile(`^[A-Za-z_]\w{3,}$`)
	// inventedName matches what Ctags calls a thing that has no name in the source.
	inventedName = regexp.MustCompile(`^(__anon|[aA]nonymous(Function|Class|Object))[0-9a-f]+$`)
)

// pickSubjects lists the definitions in the files that ripgrep searches, and draws some.
func pickSubjects(s *harness.Sandbox, n int) ([]subject, error) {
	files, err := ripgrep(s, "--files")
	if err != nil {
		return nil, err
	}
	cmd := s.Command("ctags", "--options=NONE", "--output-format=json", "--fields=NFnK", "--sort=no", "-L", "-", "-f", "-")
	cmd.Stdin = strings.NewReader(files.Stdout)
	tags, err := harness.Run(cmd)
	if err != nil {
		return nil, err
	}
	var all []subject
	for line := range strings.Lines(tags.Stdout) {
		var tag subject
		if err := json.Unmarshal([]byte(line), &tag); err != nil {
			return nil, fmt.Errorf("ctags: %w in %.200s", err, line)
		}
		all = append(all, tag)
	}
	return draw(all, n), nil
}

// draw takes up to n functions and types with different names, whatever order they come in.
func draw(all []subject, n int) (drawn []subject) {
	slices.SortFunc(all, func(a, b subject) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), a.Line-b.Line, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Kind, b.Kind))
	})
	seen := map[string]bool{}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(all)) {
		s := all[i]
		if len(drawn) < n && !seen[s.Name] && slices.Contains(askedKinds, s.Kind) && askedName.MatchString(s.Name) && !inventedName.MatchString(s.Name) {
			seen[s.Name], drawn = true, append(drawn, s)
		}
	}
	return drawn
}

// ripgrep searches the working directory, so that no path starts with "./". Finding nothing is no error.
func ripgrep(s *harness.Sandbox, args ...string) (harness.Outcome, error) {
	outcome, err := harness.Run(s.Command("rg", append([]string{"--path-separator=/"}, args...)...))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return outcome, nil
	}
	return outcome, err
}

// matchedPlaces reads the output of rg -n --null.
func matchedPlaces(output string) (places []place) {
	for line := range strings.Lines(output) {
		path, rest, _ := strings.Cut(line, "\x00")
		number, _, _ := strings.Cut(rest, ":")
		if n, err := strconv.Atoi(number); err == nil {
			places = append(places, place{path, n})
		}
	}
	return places
}
