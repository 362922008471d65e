package grep

import (
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/project/ignore"
	"stele-context/internal/text/braces"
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
	var choices []string
	if len(body) <= MaxPattern {
		choices = braces.Expand(body, braces.Options{Limit: maxGlobChoices, Escapes: true, TrimSpace: true})
	}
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
