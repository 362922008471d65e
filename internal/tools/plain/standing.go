package plain

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/unused"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

// A Standing says how much a file matters to most questions. The lower comes first.
type Standing int

// The standings.
const (
	Own Standing = iota
	Document
	Test
	// Copy is generated, vendored or built code.
	Copy
)

// StandingOf returns a file's standing.
func StandingOf(f index.File) Standing {
	traits := f.Traits()
	switch {
	case traits&(extract.Generated|extract.Vendored|extract.Minified) != 0, unused.IsCopy(f):
		return Copy
	case traits&(extract.Test|extract.Example) != 0:
		return Test
	case f.Language().Class != lang.Code:
		return Document
	}
	return Own
}

// ByStanding orders files by standing and then by path.
func ByStanding(a, b index.File) int {
	if a.ID == b.ID {
		return 0
	}
	return cmp.Or(cmp.Compare(StandingOf(a), StandingOf(b)), index.ByPath(a, b))
}

// IsTest reports whether a line belongs to a test, which may stand beside other code.
func IsTest(f index.File, line int) bool {
	return f.Traits()&extract.Test != 0 || f.Chunks() > 0 && f.ChunkAt(line).Marks&extract.InTest != 0
}

// Unsearched names the skipped files that a search could have matched in, or returns "". Those that
// git ignores and those that are not text are left out, as grep leaves them out.
func Unsearched(c *call.Call, paths Paths) string {
	const shown = 3
	var names []string
	secrets := 0
	add := func(name, reason string) {
		if paths.Has(name) && reason == project.ReasonSecret {
			secrets++
		} else if paths.Has(name) {
			names = append(names, name+" ("+strings.ReplaceAll(reason, "_", " ")+")")
		}
	}
	for f := range c.View.Skipped() {
		if f.Skip() == extract.SkipTooLarge || f.Skip() == extract.SkipUnreadable || f.Skip() == extract.SkipSecret {
			add(f.Path(), f.Skip())
		}
	}
	for skip := range c.View.Tree.Skipped() {
		isHidden := strings.HasPrefix(path.Base(skip.Path), ".")
		if isHidden || slices.Contains([]string{project.ReasonGitignore, project.ReasonSpecial, project.ReasonWorktree}, skip.Reason) {
			continue
		}
		if skip.Reason != project.ReasonSymlink || leadsOutside(c, skip.Path) {
			add(skip.Path, skip.Reason)
		}
	}
	if slices.Sort(names); len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("%d more", len(names)-shown))
	}
	if secrets > 0 {
		names = append(names, Count(secrets, "secret file"))
	}
	if names == nil {
		return ""
	}
	return "Not searched: " + textfile.Clip(strings.Join(names, ", "), 400) + "."
}

// leadsOutside tells a link that hides text from one whose target is searched under its own name.
func leadsOutside(c *call.Call, link string) bool {
	_, err := c.View.Project.Rel(link)
	return err != nil
}
