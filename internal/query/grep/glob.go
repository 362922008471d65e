package grep

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"stele-context/internal/project/ignore"
	"stele-context/internal/text/textfile"
)

const maxGlobChoices = 64

// A Glob selects files as a line of .gitignore would: without a slash it applies at any depth, and
// a folder stands for all that it holds. It also knows {a,b}, and a leading ! selects the others.
type Glob struct {
	choices []ignore.Glob
	negated bool
}

// CompileGlob prepares a glob. Its error is a [*PatternError].
func CompileGlob(pattern string) (*Glob, error) {
	bad := func(problem, fix string) error {
		return &PatternError{fmt.Sprintf("The glob %q %s.", textfile.Clip(pattern, 80), problem), fix}
	}
	body, negated := strings.CutPrefix(pattern, "!")
	choices := expandBraces(body)
	if choices == nil {
		return nil, bad(fmt.Sprintf("has more than %d bytes or %d alternatives", MaxPattern, maxGlobChoices), "Use a broader one, or path_prefix.")
	}
	g := &Glob{negated: negated}
	for _, choice := range choices {
		choice = strings.TrimSuffix(choice, "/")
		if !strings.Contains(choice, "/") {
			choice = "**/" + choice
		}
		choice = strings.TrimPrefix(strings.TrimPrefix(choice, "./"), "/")
		for _, form := range []string{choice, choice + "/**"} {
			compiled, ok := ignore.CompileGlob(form, false)
			if !ok {
				return nil, bad("has an unclosed [, an unknown class or a final backslash", "Write it like *.go, src/**/*.{ts,tsx} or !vendor.")
			}
			g.choices = append(g.choices, compiled)
		}
	}
	return g, nil
}

// Match reports whether the glob selects the file at path.
func (g *Glob) Match(path string) bool {
	return slices.ContainsFunc(g.choices, func(c ignore.Glob) bool { return c.Match(path) }) != g.negated
}

// expandBraces spells out each {a,b}, innermost first. It returns nil past the limits.
func expandBraces(pattern string) (done []string) {
	for todo := []string{pattern}; len(todo) > 0; todo = todo[1:] {
		if len(pattern) > MaxPattern || len(done)+len(todo) > maxGlobChoices {
			return nil
		}
		at := innerBraces.FindStringIndex(todo[0])
		if at == nil {
			done = append(done, todo[0])
			continue
		}
		head, list, tail := todo[0][:at[0]], todo[0][at[0]+1:at[1]-1], todo[0][at[1]:]
		for choice := range strings.SplitSeq(list, ",") {
			todo = append(todo, head+strings.TrimSpace(choice)+tail)
		}
	}
	return done
}

// innerBraces does not match when the closing brace is escaped.
var innerBraces = regexp.MustCompile(`\{[^{}]*[^{}\\]\}`)
