package web

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/extract/routes"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/sys/number"
)

// Handler returns the definition that answers a route. If that is written in place or cannot be
// found, it is the lines of the route's declaration, named after the route, with an Index of -1.
func (a *App) Handler(r *Route) resolve.Definition {
	d, known := a.handlers[r.fact]
	if !known {
		if found := a.handlersOf(r.File, r.fact); len(found) > 0 {
			d = &found[0]
		}
		a.handlers[r.fact] = d
	}
	if d != nil {
		return *d
	}
	lines := lang.Symbol{Name: r.String(), Kind: lang.Function, Parent: -1, Start: r.Line, Head: r.Line, Line: r.Line, HeadEnd: r.Line, End: r.fact.EndLine}
	if r.fact.Flags&routes.ByPlace != 0 {
		lines.End = r.File.Lines()
	}
	return resolve.Definition{File: r.File, Index: -1, Symbol: lines}
}

func (a *App) handlersOf(f index.File, fact *routes.Fact) []resolve.Definition {
	switch {
	case fact.Flags&routes.OnHandler != 0:
		symbols := a.resolver.Symbols(f)
		if i := slices.IndexFunc(symbols, func(s lang.Symbol) bool { return s.Line == fact.HandlerLine && !s.Kind.IsType() }); i >= 0 {
			return []resolve.Definition{{File: f, Index: i, Symbol: symbols[i]}}
		}
	case fact.Flags&routes.ByPlace != 0:
		return a.defaultExport(f)
	case fact.Controller != "":
		return a.actions(f, fact)
	}
	// What a call is handed may be the handler, or only what the handler is made from.
	names := fact.Names()
	var values []resolve.Definition
	for _, name := range names {
		if name == "" {
			return nil
		}
		defs := resolve.Principal(a.definitions(f, fact, name))
		if len(defs) > 0 && defs[0].Kind == lang.Constant && f.Language().Rules.Reach == facts.Folders {
			continue // Go's constants are numbers and strings.
		}
		if len(defs) > 0 && (defs[0].Kind.Callable() || len(names) == 1) {
			return defs
		}
		values = append(values, defs...)
	}
	return values
}

func (a *App) defaultExport(f index.File) []resolve.Definition {
	body := a.resolver.Open(f)
	for _, b := range body.Facts.Bindings {
		if body.Facts.Names[b.Name] == facts.Default {
			return body.Meaning(b.Expr).Definitions()
		}
	}
	return resolve.DefinitionsIn([]index.File{f}, facts.Default)
}

// definitions returns what a dotted name means on the lines of a fact. Where the code does not tell,
// it is the one function of that name, if there is just one.
func (a *App) definitions(f index.File, fact *routes.Fact, name string) (defs []resolve.Definition) {
	if a.bodies[f.ID] == nil {
		a.bodies[f.ID] = a.resolver.Open(f)
	}
	body, last, isUnknown := a.bodies[f.ID], lang.LastSegment(name), false
	if ref, found := referenceTo(body.Facts, fact, name); found {
		meaning := body.Meaning(ref)
		if defs = meaning.Definitions(); len(defs) > 0 {
			return defs
		}
		isUnknown = meaning.Certainty == resolve.Unknown || fact.Kind == routes.Mount && f.Language().Rules.Extensions
	}
	if !isUnknown || name == last {
		return nil
	}
	defs = slices.DeleteFunc(resolve.Definitions(a.resolver.View, last), func(d resolve.Definition) bool {
		return d.File.Language().Family != f.Language().Family || d.File.Traits()&extract.Test != 0
	})
	if modules := a.imported(f, name); len(modules) == 1 {
		defs = slices.DeleteFunc(defs, func(d resolve.Definition) bool { return d.File.ID != modules[0].ID })
	}
	if defs = resolve.Principal(defs); len(defs) != 1 {
		return nil
	}
	return defs
}

// referenceTo finds a dotted name on the lines of a fact. It tells users.show from rules.show by the
// qualifier, unless that was a local, which is not stored.
func referenceTo(code *facts.File, fact *routes.Fact, name string) (best facts.Expr, found bool) {
	qualifier, last := lang.SplitName(name)
	most := 0
	for ref := range code.RefsTo(last, false) {
		if line := int(ref.Line); line < fact.Line || line > fact.EndLine {
			continue
		}
		subject := code.Nodes[code.Subject(ref.Expr)]
		fit := 1 + number.If(subject.Op == facts.Member == (qualifier != ""), 1) + number.If(code.NameOf(subject.X) == lang.LastSegment(qualifier), 1)
		if fit >= most {
			best, most = ref.Expr, fit
		}
	}
	return best, most > 0
}

// actions returns the member of a controller. Of several controllers of that name, it takes the one
// whose folders agree best with the namespace.
func (a *App) actions(f index.File, fact *routes.Fact) []resolve.Definition {
	namespace, name := path.Split(fact.Controller)
	var types []resolve.Definition
	if namespace == "" {
		types = a.definitions(f, fact, name)
	}
	if types == nil {
		types = slices.DeleteFunc(resolve.Definitions(a.resolver.View, name), func(d resolve.Definition) bool {
			return d.File.Language().Family != f.Language().Family || d.File.Traits()&extract.Test != 0
		})
	}
	plain := strings.NewReplacer("_", "", ".", "/", "::", "/", `\`, "/")
	wanted := strings.ToLower(plain.Replace("/" + namespace))
	misfit := func(d resolve.Definition) int {
		qualifier, _ := lang.SplitName(d.Name)
		where := strings.ToLower(plain.Replace("/" + cmp.Or(qualifier, path.Dir(d.File.Path())) + "/"))
		return number.If(!strings.HasSuffix(where, wanted), 1)
	}
	if len(types) == 0 {
		return nil
	}
	best := slices.MinFunc(types, func(x, y resolve.Definition) int {
		return cmp.Or(misfit(x)-misfit(y), sharedStart(y.File.Path(), f.Path())-sharedStart(x.File.Path(), f.Path()), len(x.File.Path())-len(y.File.Path()))
	})
	if members := a.resolver.Members(best, fact.Target); len(members) > 0 || fact.Bases == nil {
		return members
	}
	code := best.File.Interface()
	if slices.ContainsFunc(code.List(code.Details[best.Index].Bases), func(base facts.Expr) bool { return slices.Contains(fact.Bases, code.NameOf(base)) }) {
		return []resolve.Definition{best}
	}
	return nil
}

type constantKey struct {
	file index.FileID
	name string
}

// filled gives a path the values of the constants that other files define.
func (a *App) filled(f index.File, path string) string {
	return routes.Fill(path, func(name string) (string, bool) {
		key := constantKey{f.ID, name}
		if _, known := a.constants[key]; !known {
			a.constants[key] = nil // A constant that needs itself has no value.
			a.constants[key] = a.constant(f, name)
		}
		if value := a.constants[key]; value != nil {
			return *value, true
		}
		return "", false
	})
}

// constant returns the value of a name that a file uses, or nil.
func (a *App) constant(f index.File, name string) *string {
	const longestDeclaration = 3
	if !strings.Contains(name, ".") && name == strings.ToLower(name) && f.Traits()&extract.Routes == 0 {
		return nil // It is a client's local.
	}
	reader := index.NewTextReader(a.files)
	defer reader.Close()
	for _, d := range a.definitions(f, &routes.Fact{Line: 1, EndLine: f.Lines()}, name) {
		text, err := reader.Text(d.File)
		if err != nil || d.Kind.Callable() {
			continue // A file that has just changed leaves the prefix unknown.
		}
		lines := bytes.SplitN(text, []byte("\n"), d.Line+longestDeclaration+1)
		declaration := bytes.Join(lines[min(d.Line-1, len(lines)):min(d.End, d.Line+longestDeclaration, len(lines))], []byte("\n"))
		if value, ok := routes.Constant(d.File.Language(), declaration); ok {
			return new(a.filled(d.File, value))
		}
	}
	return nil
}
