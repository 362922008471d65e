package refs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
)

// A spelling is a word by which code may name the targets: their own name, or an alias.
type spelling struct {
	name string
	// isAlias says that the word alone is no sign of them.
	isAlias bool
	// file, if set, is the only one that uses the word so. For a default export, it is the exporter.
	file index.File
	// convention, if set, is what gives the targets that name.
	convention *facts.Convention
	// word, if set, is what the text has in place of the name.
	word string
}

func (s *search) firstSpellings(r *resolve.Resolver) []spelling {
	spellings := []spelling{{name: s.Name}}
	add := func(other spelling) {
		if other.name != s.Name && other.name != "" && !slices.Contains(spellings, other) {
			spellings = append(spellings, other)
		}
	}
	for _, t := range s.Targets {
		if r.Detail(t).Flags&facts.Constructor != 0 {
			for _, owner := range r.Owner(t) {
				add(spelling{name: lang.LastSegment(owner.Name), isAlias: true})
			}
		}
		if suffix := t.File.Language().Rules.OptionalSuffix; suffix != "" {
			add(spelling{name: strings.TrimSuffix(s.Name, suffix), isAlias: true})
		}
		if t.File.Language().Rules.Selectors && t.Kind == lang.Method {
			add(spelling{name: t.Name})
		}
		if t.Name == facts.Default {
			spellings = append(spellings, spelling{name: facts.Default, isAlias: true, file: t.File})
		}
		for _, other := range byConvention(r, t) {
			if !slices.Contains(spellings, other) {
				spellings = append(spellings, other)
			}
		}
	}
	return spellings
}

// byConvention returns the spellings that a definition's language and its frameworks give it.
func byConvention(r *resolve.Resolver, d resolve.Definition) (spellings []spelling) {
	rules, name := &d.File.Language().Rules, lang.LastSegment(d.Name)
	for i := range rules.Conventions {
		if c := &rules.Conventions[i]; r.Follows(d, c) {
			spellings = append(spellings, spelling{name: c.UsedName(name), isAlias: true, convention: c})
		}
	}
	if rules.TypeWords != nil && d.Kind.IsType() {
		for _, word := range rules.TypeWords(name) {
			spellings = append(spellings, spelling{name: name, isAlias: true, word: word})
		}
	}
	return spellings
}

// followsConvention reports whether a language's code may use members by a convention. Code of
// another family reaches them only if it is a template.
func followsConvention(l *lang.Language, c *facts.Convention) bool {
	return c.IsUsedBy(l.Name) || c.Templates && l.HasFacts() && l.Family != lang.ByName(c.In).Family
}

// filesOf returns the files to search for a spelling, by path.
func (s *search) filesOf(sp spelling) []index.File {
	return slices.DeleteFunc(s.holdersOf(sp), func(f index.File) bool {
		// The lines of derived text are not the file's.
		return f.Traits()&(extract.Derived|extract.Notebook) == extract.Derived || s.Callers && (!s.reaches(f) || s.isHidden(f))
	})
}

func (s *search) holdersOf(sp spelling) []index.File {
	switch {
	case sp.convention != nil:
		return slices.DeleteFunc(resolve.FilesWith(s.View, sp.name, index.Anywhere), func(f index.File) bool {
			return !followsConvention(f.Language(), sp.convention) || !s.reaches(f)
		})
	case sp.file == index.File{}:
		return resolve.FilesWith(s.View, cmp.Or(sp.word, sp.name), index.Anywhere)
	case sp.name != facts.Default:
		return []index.File{sp.file}
	}
	// An import of a default export need not name it, but its path names the file or the folder.
	folder, base := path.Split(sp.file.Path())
	files := slices.Concat(resolve.FilesWith(s.View, index.Stem(base), index.Anywhere), resolve.FilesWith(s.View, s.Name, index.Anywhere))
	if index.Stem(base) == "index" {
		files = slices.AppendSeq(files, s.View.Under(folder)) // As "." or "..".
		if folder != "" {
			files = append(files, resolve.FilesWith(s.View, path.Base(folder), index.Anywhere)...)
		}
	}
	slices.SortFunc(files, index.ByPath)
	return slices.Compact(files)
}

// aliases returns the other names that a file's bindings give to the targets.
func (s *search) aliases(body *resolve.Body, sp spelling) (aliases []spelling) {
	f := body.Facts
	for _, b := range f.Bindings {
		name := f.Names[b.Name]
		names := func(e facts.Expr) bool { return f.NameOf(e) == sp.name && f.Nodes[e].Op != facts.Module }
		isChoice := f.Nodes[b.Expr].Op == facts.Either && slices.ContainsFunc(f.List(f.Nodes[b.Expr].Args), names)
		if name == sp.name && name != facts.Default || name == facts.All || !names(b.Expr) && !isChoice {
			continue
		}
		if _, _, hit := s.hit(body.Meaning(b.Expr)); !hit && (len(s.Targets) > 0 || sp.isAlias) {
			continue
		}
		alias := spelling{name: name, isAlias: true, file: body.File}
		if b.Seen&facts.Outside != 0 && name != facts.Default && len(s.Targets) > 0 {
			alias.file = index.File{}
		}
		if name != s.Name {
			aliases = append(aliases, alias)
		}
	}
	return aliases
}
