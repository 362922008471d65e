// Package unused decides what may be said of code that nothing refers to. A reader deletes what is
// called unused, so the word is kept for definitions against which nothing speaks: see [Judge.Doubt].
package unused

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/refs"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/text/textfile"
)

// A Judge answers for one view. It remembers the files that it has read, and belongs to one goroutine.
type Judge struct {
	code   *refs.Project
	tree   *project.Tree
	reader *index.TextReader
	// err is the first failure to read a file.
	err error

	sources   map[index.FileID]*source
	importers map[index.FileID][]importer
	bases     map[resolve.Key]string
	affixes   map[string]string
	apart     map[string]bool
	skipped   *skippedSource
	programs  []index.File
}

// NewJudge returns a judge that the caller must close.
func NewJudge(code *refs.Project, tree *project.Tree) *Judge {
	return &Judge{
		code: code, tree: tree, reader: index.NewTextReader(code.Files),
		sources: map[index.FileID]*source{}, importers: map[index.FileID][]importer{},
		bases: map[resolve.Key]string{}, affixes: map[string]string{}, apart: map[string]bool{},
	}
}

// Close sets err, if it is nil, to the failure of a read. The judge's answers are then void.
func (j *Judge) Close(err *error) {
	j.reader.Close()
	*err = cmp.Or(*err, j.err)
}

// Doubt says how a definition may be used though no code refers to it, in a clause that starts with
// its subject: "it is a test". It returns "" if nothing speaks against calling it unused.
func (j *Judge) Doubt(d resolve.Definition) string {
	return cmp.Or(j.strongDoubt(d), j.structuralDoubt(d))
}

func (j *Judge) strongDoubt(d resolve.Definition) string {
	for _, ask := range []func(resolve.Definition) string{j.byConvention, j.byMarker, j.byInheritance, j.byReflection, j.byBuild, j.byText, j.byLoader} {
		if doubt := ask(d); doubt != "" {
			return doubt
		}
	}
	return ""
}

// byConvention finds what a runtime, a test runner or a framework calls by its name or place.
func (j *Judge) byConvention(d resolve.Definition) string {
	c, name := conventionsOf(d.File), lang.LastSegment(d.Name)
	flags := j.code.Resolver().Detail(d).Flags
	switch {
	case d.File.Traits()&extract.Test != 0 || d.File.Chunks() > 0 && d.File.ChunkAt(d.Line).Marks&extract.InTest != 0:
		return "it is test code, which a runner finds by itself"
	case IsMain(d.Symbol) || !d.IsMember() && c.entries.matches(name) || d.Kind.IsType() && slices.ContainsFunc(j.members(d), IsMain):
		return "it is an entry point"
	case flags&facts.Constructor != 0 || d.IsMember() && (c.magic.matches(name) || name == d.Owner) || !isPlainName(name):
		return "the language or a library calls such a member without naming it"
	case c.loadedFiles.matches(d.File.Path()) && !j.isPrivate(d):
		return "a framework or a tool loads its file by the path"
	case c.components.matches(d.File.Path()) && !j.isPrivate(d):
		return "a framework reads what a component exports"
	case d.File.Language().IsTemplate() && d.Kind.IsType() && d.Name == index.Stem(path.Base(d.File.Path())):
		return "it is a template, which a router or a view engine may render"
	case d.Kind == lang.Function && c.parserHooks.matches(name) && j.hasGrammarBeside(d.File):
		return "a parser that is generated from a grammar may call it"
	case j.holdsExtensions(d):
		return "its extension methods are called without its name"
	case d.Kind == lang.EnumMember:
		return "it may be reached by its value, or by listing the enum"
	}
	return ""
}

// grammars are the input of yacc and lex.
var grammars = lazy(`\.(y|yy|ypp|l|ll|lpp)$`)

// hasGrammarBeside reports whether a grammar lies in a file's folder or below.
func (j *Judge) hasGrammarBeside(f index.File) bool {
	folder, _ := path.Split(f.Path())
	for other := range j.code.View.Under(folder) {
		if grammars.matches(other.Path()) {
			return true
		}
	}
	return false
}

func (j *Judge) holdsExtensions(d resolve.Definition) bool {
	for i := range j.members(d) {
		if j.code.Resolver().Detail(resolve.Definition{File: d.File, Index: d.Index + 1 + i}).Flags&facts.Extension != 0 {
			return true
		}
	}
	return false
}

// byBuild finds a rival of the same full name. Of those that a build chooses from, references lead to one.
func (j *Judge) byBuild(d resolve.Definition) string {
	rules := &d.File.Language().Rules
	if rules.Overloads || d.Prototype {
		return ""
	}
	files := []index.File{d.File}
	if rules.Traits && d.IsMember() {
		files = resolve.FilesWith(j.code.View, d.Name, index.InName)
	}
	for _, rival := range resolve.DefinitionsIn(files, d.Name) {
		if !rival.Is(d) && !rival.Prototype && rival.Owner == d.Owner && rival.Kind == d.Kind {
			return fmt.Sprintf("a build may choose it in place of the one at %s:%d", clip(rival.File.Path()), rival.Line)
		}
	}
	return ""
}

// isPlainName is false for operators and destructors.
func isPlainName(name string) bool {
	return name != "" && name != "_" && !strings.ContainsAny(name, "~+-*/%<>=[]()&|^ ")
}

// byMarker finds a decorator, annotation or modifier of unknown effect on a definition or around it.
func (j *Judge) byMarker(d resolve.Definition) string {
	if marker := j.marker(d, false); marker != "" {
		return "it is marked " + marker
	}
	for outer := range j.enclosing(d) {
		// What is harmless on a type, such as derive, may still read its fields.
		if marker := j.marker(outer, d.Kind == lang.Field); marker != "" {
			return fmt.Sprintf("%s is marked %s", clip(outer.Name), marker)
		}
		s := j.source(d.File)
		if found := conventionsOf(d.File).behaviours.findAll(s.lines(s.code, outer.Head, d.Start)); found != nil {
			return fmt.Sprintf("it may be a callback, since %s says %s", clip(outer.Name), clip(strings.TrimSpace(found[0])))
		}
	}
	return j.byMarkedMember(d)
}

// byMarkedMember finds a method by whose marker a framework may take charge of a type.
func (j *Judge) byMarkedMember(t resolve.Definition) string {
	for i, member := range j.members(t) {
		if !member.Kind.Callable() {
			continue
		}
		if marker := j.marker(resolve.Definition{File: t.File, Index: t.Index + 1 + i, Symbol: member}, false); marker != "" && !isOverride.matches(marker) {
			return fmt.Sprintf("%s is marked %s", clip(member.QualifiedName()), marker)
		}
	}
	return ""
}

// marker returns the first of a definition's own markers, passing over the harmless ones unless all count.
func (j *Judge) marker(d resolve.Definition, all bool) string {
	c, s := conventionsOf(d.File), j.source(d.File)
	head := s.lines(s.code, d.Start, d.HeadEnd)
	found := slices.Concat(c.markers.findAll(head), c.commentMarkers.findAll(s.lines(s.text, d.Start, d.HeadEnd)))
	for _, marker := range found {
		if all || !harmlessMarkers.matches(marker) {
			return clip(strings.Join(strings.Fields(strings.TrimLeft(marker, "{};`")), " "))
		}
	}
	modifiers, _, _ := strings.Cut(s.lines(s.code, d.Head, d.Line), lang.LastSegment(d.Name))
	if found := c.modifiers.findAll(modifiers); found != nil {
		return found[0]
	}
	return ""
}

// enclosing yields the definitions around one, from the inside out.
func (j *Judge) enclosing(d resolve.Definition) func(yield func(resolve.Definition) bool) {
	return func(yield func(resolve.Definition) bool) {
		symbols := j.code.Symbols(d.File)
		for n := d.Parent; n >= 0 && yield(resolve.Definition{File: d.File, Index: n, Symbol: symbols[n]}); {
			n = symbols[n].Parent
		}
	}
}

// members returns the symbols inside a type, at any depth.
func (j *Judge) members(d resolve.Definition) []lang.Symbol {
	if !d.Kind.IsType() {
		return nil
	}
	after := j.code.Symbols(d.File)[d.Index+1:]
	if n := slices.IndexFunc(after, func(s lang.Symbol) bool { return s.Parent < d.Index }); n >= 0 {
		return after[:n]
	}
	return after
}

// IsCopy reports whether a file is a build's output, which repeats the project's own code.
func IsCopy(f index.File) bool {
	name := "/" + f.Path()
	isOutput := func(folder string) bool {
		return strings.Contains(name, folder) && !strings.Contains(name, "/src"+folder)
	}
	return isOutput("/dist/") || isOutput("/.next/") || path.Ext(name) == ".map" || f.Traits()&extract.Minified != 0 && f.Language().Class == lang.Code
}

// clip shortens a name or a path for a clause.
func clip(name string) string { return textfile.Clip(name, 120) }
