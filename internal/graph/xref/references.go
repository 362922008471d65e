package xref

import (
	"bytes"
	"cmp"
	"context"
	"path"
	"slices"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/textfile"
)

// maxAliases bounds how many other names of one definition are followed.
const maxAliases = 32

// A Reference is a line of code that uses a name.
type Reference struct {
	File index.File
	Line int
	// Resolved says that the code ties the use to the definition. Otherwise only the name matches.
	Resolved bool
	// Scope is the innermost definition that holds the line. Its Index is -1 if there is none.
	Scope Definition
}

// A Mention is the lines of one file that name a symbol outside code.
type Mention struct {
	File  index.File
	Lines []int
}

// Usage is everything that a name's occurrences turned out to be.
type Usage struct {
	// References has the resolved ones first, and then goes by path and line.
	References []Reference
	// Namesakes counts the lines left out because they use something else of the same name.
	Namesakes int
	// OtherLanguages counts the lines left out because their language cannot reach the definitions.
	OtherLanguages int
	// Mentions are in comments, strings and files that are not code, by path.
	Mentions []Mention
}

// A Query asks for the uses of some definitions that share a name. With none, every occurrence of
// the name in code is a guess.
type Query struct {
	Name         string
	Targets      []Definition
	AllLanguages bool
	// Constructs leaves out the uses of a type that only name it, and keeps those that make or extend one.
	Constructs bool
}

// A hunt is the search for one spelling: the name itself, or an alias that it is imported under.
type hunt struct {
	Query
	spelling string
	isAlias  bool
	// isShort marks the spelling from shortName.
	isShort bool
}

// finding is what one file yields.
type finding struct {
	Usage
	aliases []string
}

// References finds the uses of the query's definitions.
func (p *Project) References(ctx context.Context, q Query) (Usage, error) {
	if len(q.Targets) > 0 {
		q.Name = q.Targets[0].Name
	}
	q.Name = LastSegment(bare(q.Name))
	defer p.rest()
	var usage Usage
	spellings := append([]string{q.Name}, p.resolvers[0].defaultAliases(q)...)
	shortened := shortName(q)
	if shortened != "" {
		spellings = append(spellings, shortened)
	}
	for n := 0; n < len(spellings) && n <= maxAliases; n++ {
		if n > 0 && (spellings[n] == spellings[0] || spellings[n] == "default") {
			continue
		}
		h := hunt{q, spellings[n], n > 0, spellings[n] == shortened}
		files := filesWith(p.View, h.spelling, false)
		findings := make([]finding, len(files))
		err := p.inParallel(ctx, len(files), func(r *resolver, i int) { findings[i] = r.search(h, files[i]) })
		if err != nil {
			return Usage{}, err
		}
		for _, f := range findings {
			usage.References = append(usage.References, f.References...)
			usage.Mentions = append(usage.Mentions, f.Mentions...)
			usage.Namesakes += f.Namesakes
			usage.OtherLanguages += f.OtherLanguages
			for _, alias := range f.aliases {
				if !slices.Contains(spellings, alias) {
					spellings = append(spellings, alias)
				}
			}
		}
	}
	usage.References = sorted(usage.References)
	return usage, p.resolvers[0].err
}

// sorted orders references, and keeps one for each line.
func sorted(refs []Reference) []Reference {
	byCertainty := func(a, b Reference) int {
		switch {
		case a.Resolved == b.Resolved:
			return 0
		case a.Resolved:
			return -1
		}
		return 1
	}
	slices.SortFunc(refs, func(a, b Reference) int {
		if a.File.ID != b.File.ID {
			return index.ByPath(a.File, b.File)
		}
		return cmp.Or(a.Line-b.Line, byCertainty(a, b))
	})
	refs = slices.CompactFunc(refs, func(a, b Reference) bool { return a.File.ID == b.File.ID && a.Line == b.Line })
	slices.SortStableFunc(refs, byCertainty)
	return refs
}

// reaches reports whether code in a file could use the query's definitions.
func (q *Query) reaches(f index.File) bool {
	return q.AllLanguages || len(q.Targets) == 0 || slices.ContainsFunc(q.Targets, func(d Definition) bool {
		return d.File.Language().Family == f.Language().Family || d.File.Language().Class != lang.Code
	})
}

func (q *Query) hits(m meaning) bool {
	return m.kind != foreign && slices.ContainsFunc(m.defs, func(d Definition) bool { return slices.ContainsFunc(q.Targets, d.Is) })
}

// search judges each occurrence of a spelling in one file.
func (r *resolver) search(h hunt, f index.File) (found finding) {
	if f.Traits()&extract.Derived != 0 {
		return found // Its lines are not the file's.
	}
	m := r.searched(f)
	text := m.text
	d := dialectOf(f.Language())
	offsets := d.find(text, h.spelling)
	if len(offsets) == 0 {
		return found
	}
	isCode := f.Language().Class == lang.Code || slices.ContainsFunc(h.Targets, func(t Definition) bool {
		return t.File.Language().Family == f.Language().Family && t.File.Language().Class == lang.Data
	})
	var code []byte
	var spans []lang.Span
	if isCode && f.Traits()&extract.Minified == 0 {
		code, spans = r.mask(f, m)
	}
	isQuoted := func(at int) bool {
		if d.quotes == nil || !inString(spans, at) || !h.reaches(f) {
			return false
		}
		s := r.outline(f)
		if s.meanings == nil {
			r.load(s, text, code, spans)
		}
		return d.quotes(s, s.at(at), at, at+len(h.spelling))
	}
	var mentioned, inCode, lines []int
	line, counted := 1, 0
	for _, at := range offsets {
		line, counted = line+bytes.Count(text[counted:at], []byte("\n")), at
		if textfile.ByteAt(code, at) == text[at] || d.expandsAt(text, spans, at) || isQuoted(at) {
			inCode, lines = append(inCode, at), append(lines, line)
		} else {
			mentioned = append(mentioned, line)
		}
	}
	if !h.isAlias && mentioned != nil {
		found.Mentions = []Mention{{f, slices.Compact(mentioned)}}
	}
	if inCode == nil {
		return found
	}
	if !h.reaches(f) {
		if !h.isAlias {
			found.OtherLanguages = len(slices.Compact(lines))
		}
		return found
	}
	s := r.outline(f)
	if s.meanings == nil {
		r.load(s, text, code, spans)
	}
	var others []int
	for n, at := range inCode {
		i := s.at(at)
		switch r.judge(h, s, i) {
		case resolved:
			found.References = append(found.References, s.reference(lines[n], true))
			found.aliases = append(found.aliases, s.aliasesAt(i)...)
		case guessed:
			if !h.isAlias || h.isShort || s.importsAs(h.Name, h.spelling) && s.kind(i-1) != dot {
				found.References = append(found.References, s.reference(lines[n], false))
				found.aliases = append(found.aliases, s.aliasesAt(i)...)
			}
		case namesake:
			others = append(others, lines[n])
		}
	}
	others = slices.DeleteFunc(slices.Compact(others), func(line int) bool {
		_, listed := slices.BinarySearchFunc(found.References, line, func(r Reference, line int) int { return r.Line - line })
		return listed || h.isAlias
	})
	found.Namesakes = len(others)
	return found
}

func (s *source) reference(line int, resolved bool) Reference {
	ref := Reference{File: s.file, Line: line, Resolved: resolved, Scope: Definition{File: s.file, Index: -1}}
	if n := s.enclosing(line); n >= 0 {
		ref.Scope = s.definition(n)
	}
	return ref
}

// aliasesAt returns the other names that the statement at i gives to its word.
func (s *source) aliasesAt(i int) (aliases []string) {
	if imp := s.importAt(i); imp != nil {
		for _, b := range bindingsOf(*imp) {
			if b.Alias != "" && s.is(i, b.Name) {
				aliases = append(aliases, b.Alias)
			}
		}
	}
	if alias := s.jsAlias(i); alias != "" {
		aliases = append(aliases, alias)
	}
	return aliases
}

// importsAs reports whether the file imports something called name under an alias.
func (s *source) importsAs(name, alias string) bool {
	return slices.ContainsFunc(s.Imports, func(imp lang.Import) bool {
		return slices.ContainsFunc(bindingsOf(imp), func(b lang.Binding) bool { return b.Name == name && b.Alias == alias })
	})
}

// defaultAliases returns the names under which files import a target that is a default export.
// Such an import need not name the definition, but its path names the file or the folder.
func (r *resolver) defaultAliases(q Query) (aliases []string) {
	for _, t := range q.Targets {
		if t.File.Language().Family != "js" || t.Parent >= 0 || !q.hits(r.exported(t.File, "default")) {
			continue
		}
		dir, base := path.Split(t.File.Path())
		if base = index.Stem(base); base == "index" {
			base = path.Base(dir)
		}
		for _, f := range filesWith(r.view, base, false) {
			s := r.outline(f)
			for _, imp := range s.Imports {
				if imp.Alias != "" && q.hits(r.moduleAs(s, imp)) {
					aliases = append(aliases, imp.Alias)
				}
				for _, b := range imp.Names {
					if b.Name == "default" && q.hits(r.imported(s, imp, b.Name)) {
						aliases = append(aliases, b.Alias)
					}
				}
			}
		}
	}
	slices.Sort(aliases)
	return slices.Compact(aliases)
}
