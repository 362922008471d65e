package refs

import (
	"slices"

	"stele-context/internal/extract/facts"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// anonymousSubtypes returns the lines that extend a type and at once make a value, as new T() {} does.
func (s *search) anonymousSubtypes(r *resolve.Resolver, t resolve.Definition) (found []Reference) {
	for _, f := range resolve.FilesWith(s.View, t.Name, index.InBase) {
		body := r.Open(f)
		for ref := range body.Facts.RefsTo(t.Name, false) {
			if ref.Role != facts.Base || body.Facts.Nodes[ref.Expr].Op != facts.New {
				continue
			}
			if m := body.Meaning(ref.Expr); m.Certainty == resolve.Certain && slices.ContainsFunc(m.Definitions(), t.Is) {
				line := int(ref.Line)
				scope := Enclosing(f, s.Symbols(f), line)
				found = append(found, Reference{f, line, Implementation, true, resolve.Overrider, &scope, -1, ""})
			}
		}
	}
	return found
}
