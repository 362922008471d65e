package xref

import (
	"bytes"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

const (
	// maxDepth bounds how far one name is followed through others, which also ends every cycle.
	maxDepth = 24
	// maxKeptBytes is how much tokenized text a resolver keeps before it starts afresh.
	maxKeptBytes = 8 << 20
)

// A meaning is what a name or an expression stands for.
type meaning struct {
	kind meaningKind
	defs []Definition
	// files are those of a module. Its submodules are found from the import that named it.
	files    []index.File
	named    lang.Import
	importer index.File
	// source and at give the declaration of a variable that is not a symbol.
	source *source
	at     int
	// lists counts how many lists, maps or channels are around the type in defs.
	lists int
}

type meaningKind uint8

const (
	unknown meaningKind = iota
	// someMember is a field or method of a type that is not known.
	someMember
	// label is a key or a keyword argument. It may set such a member, but is nothing else.
	label
	// foreign is certainly no symbol of the project: a local variable, or something of a library.
	foreign
	defined
	module
)

func definedAs(defs []Definition) meaning {
	if len(defs) == 0 {
		return meaning{}
	}
	return meaning{kind: defined, defs: defs}
}

func (m meaning) element() meaning {
	if m.lists == 0 {
		return meaning{}
	}
	m.lists--
	return m
}

// A resolver gives names their meanings. It belongs to one goroutine.
type resolver struct {
	view    *index.View
	imports *imports.Resolver
	reader  *index.TextReader
	scanner lang.Scanner

	sources   map[index.FileID]*source
	keptBytes int
	masks     maskCache
	catalogue catalogue
	definers  map[string][]index.File
	holders   map[string]map[index.FileID]bool
	exports   map[export]meaning
	depth     int
	// comparing is set while changesType reads the values of a variable.
	comparing bool
	// err is the first failure to read a file. Meanings found after it are not to be trusted.
	err error
}

func (p *Project) newResolver() *resolver {
	r := &resolver{view: p.View, imports: p.Imports, reader: index.NewTextReader(p.Files), definers: map[string][]index.File{}}
	r.holders = map[string]map[index.FileID]bool{}
	r.forget()
	return r
}

func (r *resolver) forget() {
	r.sources, r.exports, r.keptBytes = map[index.FileID]*source{}, map[export]meaning{}, 0
}

func (r *resolver) descend() bool {
	if r.depth == maxDepth {
		return false
	}
	r.depth++
	return true
}

func (r *resolver) ascend() { r.depth-- }

// outline returns a file with its outline, which costs no reading.
func (r *resolver) outline(f index.File) *source {
	s := r.sources[f.ID]
	if s == nil {
		s = &source{file: f, dialect: dialectOf(f.Language()), Outline: f.Outline()}
		r.sources[f.ID] = s
	}
	return s
}

// read returns a file with its tokens.
func (r *resolver) read(f index.File) *source {
	s := r.outline(f)
	if s.meanings == nil {
		text := r.text(f)
		code, spans := r.scanner.Mask(f.Language(), text)
		r.load(s, text, code, spans)
	}
	return s
}

func (r *resolver) text(f index.File) []byte {
	text, err := r.reader.Text(f)
	if err != nil && r.err == nil {
		r.err = err
	}
	return text
}

func (r *resolver) load(s *source, text, code []byte, spans []lang.Span) {
	s.text, s.bindings, s.meanings = bytes.Clone(text), map[string][]binding{}, map[int]meaning{}
	s.bases = map[int][]Definition{}
	s.tokenize(code, spans)
	r.keptBytes += len(text)
}

// named returns the definitions of a name, in the files that pass the filter, in order.
func (r *resolver) named(name string, in func(index.File) bool) (defs []Definition) {
	files, ok := r.definers[name]
	if !ok {
		files = filesWith(r.view, name, true)
		r.definers[name] = files
	}
	for _, f := range files {
		if in(f) {
			defs = r.catalogue.appendNamed(defs, f, name)
		}
	}
	return defs
}

// mentions reports whether a file may hold a name, without reading it.
func (r *resolver) mentions(f index.File, name string) bool {
	holders, ok := r.holders[name]
	if !ok {
		holders = map[index.FileID]bool{}
		r.view.FilesWithWord(string(terms.AppendFold(nil, []byte(LastSegment(name)))), func(id index.FileID, _ index.Hit) { holders[id] = true })
		r.holders[name] = holders
	}
	return holders[f.ID] || strings.ContainsAny(name, "$#")
}

// resolve returns what the word at i names.
func (r *resolver) resolve(s *source, i int) meaning {
	m, ok := s.meanings[i]
	if ok || s.kind(i) != word || !r.descend() {
		return m
	}
	defer r.ascend()
	s.meanings[i] = meaning{} // For x = x.next.
	m = r.resolveAnew(s, i)
	if r.depth > 1 && m.kind < foreign {
		delete(s.meanings, i) // It may have failed only for want of depth.
		return m
	}
	s.meanings[i] = m
	return m
}

func (r *resolver) resolveAnew(s *source, i int) meaning {
	name := s.name(i)
	if n, ok := s.declared[i]; ok {
		if _, overloads, _ := s.bindingAt(i); overloads != nil {
			return definedAs(overloads)
		}
		return definedAs([]Definition{s.definition(n)})
	}
	if m, ok := r.inImport(s, i); ok {
		return m
	}
	if s.kind(i-1) == dot {
		if m := r.spelledOut(s, i); m.kind == defined {
			return m
		}
		return r.member(r.evaluate(s, i-2, 0), name)
	}
	if s.dialect.key != nil {
		if m, ok := s.dialect.key(r, s, i); ok {
			return m
		}
	}
	if s.in("rust") && s.is(i, "crate", "super", "self") && s.is(i+1, "::") {
		return r.moduleOf(s.file, lang.Import{Path: name, Line: s.line(i)})
	}
	if slices.Contains(s.dialect.self, name) {
		if self := r.selfAt(s, i); self != nil {
			return meaning{kind: foreign, defs: self}
		}
	}
	if s.in("python") && s.kind(i+1) == quoted && s.touches(i+1) {
		return meaning{kind: foreign} // The f of f"...".
	}
	if b, symbols, ok := s.bindingAt(i); symbols != nil {
		return definedAs(symbols)
	} else if ok {
		return meaning{kind: foreign, source: s, at: b.at}
	}
	if s.dialect.implicitSelf {
		if m := r.member(definedAs(r.selfAt(s, i)), name); m.kind == defined && m.defs[0].Name != m.defs[0].Owner &&
			slices.ContainsFunc(m.defs, func(d Definition) bool { return s.canMean(i, d.Kind) }) {
			return m
		}
	}
	return r.global(s, name, s.line(i))
}

// selfAt returns the type whose method holds token i.
func (r *resolver) selfAt(s *source, i int) []Definition {
	for n := s.enclosing(s.line(i)); n >= 0; n = s.Symbols[n].Parent {
		d := s.definition(n)
		switch {
		case d.Kind.IsType() || d.Kind == lang.Module && s.dialect.braceless:
			return []Definition{d}
		case d.Kind == lang.Impl:
			return r.typeNamed(s, d.Name)
		case s.jsKeepsThis(n):
		case d.Kind == lang.Method && d.Owner == "":
			return nil // Of an object literal.
		case d.Kind == lang.Method && (d.Parent < 0 || s.Symbols[d.Parent].Name != d.Owner || !s.Symbols[d.Parent].Kind.IsType()):
			return r.typeNamed(s, LastSegment(d.Owner))
		}
	}
	return nil
}

// typeNamed returns what a name means at the top of a file.
func (r *resolver) typeNamed(s *source, name string) []Definition {
	own := r.named(name, func(f index.File) bool { return f.ID == s.file.ID })
	if own = slices.DeleteFunc(own, func(d Definition) bool { return d.isMember() && !d.Kind.IsType() }); len(own) > 0 {
		return own
	}
	return r.global(s, name, 0).defs
}
