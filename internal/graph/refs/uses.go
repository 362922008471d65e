package refs

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/facts"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/sys/order"
)

// A Reading asks what some lines of a file use.
type Reading struct {
	File index.File
	// First and Last are the lines to read; zeros mean all.
	First, Last int
	// Wanted, if set, picks the names worth resolving.
	Wanted func(name string) bool
	// Keep, if set, picks the definitions worth listing.
	Keep func(resolve.Definition) bool
}

// A Target is a definition that some code uses, with the first line that does.
type Target struct {
	resolve.Definition
	At int
	// Called says that some line calls it.
	Called bool
}

// Uses returns, for each reading, the definitions outside its lines that it certainly uses, in order.
func (p *Project) Uses(ctx context.Context, readings []Reading) ([][]Target, error) {
	uses := make([][]Target, len(readings))
	err := p.InParallel(ctx, len(readings), func(r *resolve.Resolver, i int) error {
		uses[i] = Read(r, readings[i])
		return nil
	})
	return uses, err
}

// Read is Uses for one reading.
func Read(r *resolve.Resolver, reading Reading) []Target {
	return ReadBody(r.Open(reading.File), reading)
}

// ReadBody is Read of a file that is open already.
func ReadBody(body *resolve.Body, reading Reading) (targets []Target) {
	if reading.Last == 0 {
		reading.Last = reading.File.Lines()
	}
	seen := map[resolve.Key]int{}
	for ref := range within(body, reading.First, reading.Last) {
		if reading.Wanted != nil && !reading.Wanted(body.Facts.NameOf(ref.Expr)) {
			continue
		}
		meaning := body.Meaning(ref.Expr)
		if meaning.Certainty < resolve.Ambiguous || meaning.Certainty == resolve.Ambiguous && !meaning.IsExhaustive() {
			continue
		}
		for _, d := range append(meaning.Definitions(), meaning.Constructors()...) {
			if d.File.ID == reading.File.ID && reading.First <= d.Line && d.Line <= reading.Last || reading.Keep != nil && !reading.Keep(d) {
				continue
			}
			if _, known := seen[d.Key()]; !known {
				seen[d.Key()], targets = len(targets), append(targets, Target{Definition: d, At: int(ref.Line)})
			}
			if isCall(body, ref) {
				targets[seen[d.Key()]].Called = true
			}
		}
	}
	return targets
}

// within yields the references on some lines, each expression once.
func within(body *resolve.Body, first, last int) iter.Seq[facts.Ref] {
	return func(yield func(facts.Ref) bool) {
		seen := make([]bool, len(body.Facts.Nodes))
		for _, ref := range body.Facts.Refs {
			if line := int(ref.Line); first <= line && line <= last && !seen[ref.Expr] {
				if seen[ref.Expr] = true; !yield(ref) {
					return
				}
			}
		}
	}
}

func isCall(body *resolve.Body, ref facts.Ref) bool {
	op := body.Facts.Nodes[ref.Expr].Op
	return op == facts.Call || op == facts.New
}

// A Callee is something that a definition calls.
type Callee struct {
	// Name is as the call spells it, and Line is that of the first such call.
	Name string
	Line int
	// Candidates has the one definition if Resolved. Otherwise it has those that fit, or none if
	// nothing is known but that the project defines the name.
	Candidates []resolve.Definition
	Resolved   bool
	// Via names the request, if the call is made over HTTP.
	Via string
}

// Callees returns what a definition calls inside the project, in the order of the calls. A call of
// a type is one of its constructor, if it declares one.
func (p *Project) Callees(d resolve.Definition) (callees []Callee) {
	body := p.Resolver().Open(d.File)
	seen, guessed := map[resolve.Key]bool{}, map[string]bool{}
	for ref := range within(body, d.Head, d.End) {
		if !isCall(body, ref) {
			continue
		}
		meaning := body.Meaning(ref.Expr)
		callee := Callee{Name: body.Facts.NameOf(ref.Expr), Line: int(ref.Line), Candidates: resolve.Principal(meaning.Definitions())}
		callee.Resolved = meaning.Certainty == resolve.Certain
		if constructors := meaning.Constructors(); len(constructors) > 0 {
			callee.Candidates, callee.Resolved = constructors, callee.Resolved && len(constructors) == 1
			callee.Name = cmp.Or(callee.Name, constructors[0].Name)
		}
		switch {
		case callee.Resolved && len(callee.Candidates) > 0:
			// A call on a union reaches a member of each choice. Of one member's declarations, the first serves.
			for i, target := range callee.Candidates {
				repeats := func(earlier resolve.Definition) bool { return earlier.QualifiedName() == target.QualifiedName() }
				if !seen[target.Key()] && !slices.ContainsFunc(callee.Candidates[:i], repeats) {
					seen[target.Key()] = true
					callees = append(callees, Callee{Name: callee.Name, Line: callee.Line, Candidates: callee.Candidates[i : i+1], Resolved: true})
				}
			}
			continue
		case guessed[callee.Name] || callee.Name == "" || meaning.Certainty == resolve.Outside || !p.Resolver().Defines(d.File, callee.Name):
			continue
		default:
			guessed[callee.Name] = true
		}
		callees = append(callees, callee)
	}
	if d.File.Traits()&extract.Requests != 0 {
		callees = append(callees, p.requested(d)...)
		order.Stable(callees, func(a, b Callee) int { return a.Line - b.Line })
	}
	return callees
}

// Overriders returns the members that certainly override or implement one, at any depth.
func (p *Project) Overriders(d resolve.Definition) []resolve.Definition {
	return p.relatives(d, resolve.Overrider)
}

func (p *Project) relatives(d resolve.Definition, relation resolve.Relation) (found []resolve.Definition) {
	if !p.Resolver().CanOverride(d) {
		return nil
	}
	family, _ := p.Resolver().Family([]resolve.Definition{d}, false, p.Resolver().Steps+p.budget)
	for _, relative := range family {
		if relative.Relation == relation && relative.Certain {
			found = append(found, relative.Definition)
		}
	}
	return found
}

// Family returns the definitions that must be renamed with one, itself included.
func (p *Project) Family(d resolve.Definition) []resolve.Relative {
	if d.Index < 0 {
		return nil
	}
	family, _ := p.Resolver().Family([]resolve.Definition{d}, true, p.Resolver().Steps+p.budget)
	return family
}

// Overrides reports whether a member overrides or implements another.
func (p *Project) Overrides(d resolve.Definition) bool {
	return len(p.relatives(d, resolve.Overridden)) > 0
}

// Bodies returns the definitions that a prototype declares, and any other definition as it is.
func (p *Project) Bodies(d resolve.Definition) []resolve.Definition {
	if !d.Prototype {
		return []resolve.Definition{d}
	}
	return resolve.Principal(p.relatives(d, resolve.Same))
}
