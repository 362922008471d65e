package rust

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
	"stele-context/internal/text/lazyregexp"
)

// A scopedName is a name in one module of a file: the symbol of an inline module, or -1.
type scopedName struct {
	module int
	name   string
}

// An outline is a file's outline, arranged for looking up names.
type outline struct {
	symbols  []lang.Symbol
	inline   []int                 // the symbols of the modules with a body
	modules  map[scopedName][]int  // the symbols that declare a module
	types    map[scopedName]bool   // the other items that a path can pass through
	imported map[scopedName]string // the path that "use" gave the name to
	globs    map[int][]string
	names    map[string]bool  // all that is declared or imported
	paths    map[int][]string // the values of a module's path attributes
}

func (rs *Resolver) outline(f index.File) *outline {
	return rs.outlines.Get(f.ID, func() *outline {
		whole := f.Outline()
		o := &outline{
			symbols: whole.Symbols, modules: map[scopedName][]int{}, types: map[scopedName]bool{},
			imported: map[scopedName]string{}, globs: map[int][]string{}, names: map[string]bool{}, paths: map[int][]string{},
		}
		lines := sync.OnceValue(func() []string { return rs.linesWithPath(f) })
		for i, s := range o.symbols {
			o.addSymbol(i)
			if s.Kind == lang.Module && s.Line <= len(lines()) {
				o.paths[i] = pathAttributes(strings.Join(lines()[s.Start-1:s.Line], "\n"))
			}
		}
		for _, imp := range whole.Imports {
			o.addImport(imp)
		}
		return o
	})
}

// Declarations lists all of a file's outline that a path from another file can pass through.
func Declarations(tree *lookup.Tree, f index.File) (list []string) {
	o := New(tree).outline(f)
	for i, s := range o.symbols {
		list = append(list, s.Kind.String(), s.Name, strconv.FormatBool(s.Prototype), strconv.Itoa(s.Parent))
		list = append(list, o.paths[i]...)
	}
	for _, imp := range f.Header().Imports {
		list = append(list, fmt.Sprint(imp.Path, imp.Alias, imp.Names, o.around(imp.Line)))
	}
	return list
}

// linesWithPath returns, without comments, the lines of a file that may have a path attribute.
func (rs *Resolver) linesWithPath(f index.File) []string {
	if !rs.HasWord(f, "path") || f.Bytes() > lookup.MaxConfigBytes {
		return nil
	}
	return strings.Split(lookup.SnippetIn("rust", rs.Source(f)).Text, "\n")
}

var pathAttribute = lazyregexp.New(`[\[,]\s*path\s*=\s*r?"([^"]*)"`)

// pathAttributes includes "", for the usual place, unless an attribute always applies.
func pathAttributes(head string) []string {
	var paths []string
	for _, match := range pathAttribute().FindAllStringSubmatch(head, -1) {
		if match[0][0] == '[' {
			return match[1:]
		}
		paths = append(paths, match[1])
	}
	return append(paths, "")
}

func (o *outline) addSymbol(i int) {
	s := o.symbols[i]
	key := scopedName{s.Parent, s.Name}
	for key.module >= 0 && o.symbols[key.module].Kind != lang.Module {
		key.module = o.symbols[key.module].Parent
	}
	o.names[s.Name] = true
	switch {
	case s.Kind == lang.Module:
		o.modules[key] = append(o.modules[key], i)
		o.paths[i] = []string{""}
		if !s.Prototype {
			o.inline = append(o.inline, i)
		}
	case s.Kind.IsType():
		o.types[key] = true
	}
}

func (o *outline) addImport(imp lang.Import) {
	module := -1
	if around := o.around(imp.Line); around != nil {
		module = around[len(around)-1]
	}
	bind := func(name, specifier string) {
		o.names[name] = true
		// In "use log::log" the first name is still the crate.
		if first, _, _ := strings.Cut(specifier, "::"); first != name {
			o.imported[scopedName{module, name}] = specifier
		}
	}
	if imp.Alias != "" {
		bind(imp.Alias, imp.Path)
	}
	for _, b := range imp.Names {
		if b.Name == "*" {
			o.globs[module] = append(o.globs[module], imp.Path)
		} else {
			bind(cmp.Or(b.Alias, b.Name), imp.Path+"::"+b.Name)
		}
	}
}

// around returns the inline modules that hold a line, outermost first.
func (o *outline) around(line int) []int {
	var found []int
	for _, i := range o.inline {
		if s := o.symbols[i]; s.Line <= line && line <= s.End {
			found = append(found, i)
		}
	}
	return found
}
