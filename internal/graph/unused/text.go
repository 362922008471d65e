package unused

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

// prose are the files, other than code, that only people read.
var prose = lazy(`(?i)(^|/)(readme|license|copying|notice|change(s|log)|history|news|authors|todo)[^/]*$|\.(log|lock|sum|patch|diff)$`)

// byText finds a definition's name where a program may look it up: in a string, a template, a
// configuration file, or source that the index left out.
func (j *Judge) byText(d resolve.Definition) string {
	name := strings.Trim(lang.LastSegment(d.Name), "?!$#@")
	for _, f := range j.holders(name) {
		for _, line := range j.source(f).quoted[name] {
			if f.ID != d.File.ID || line < d.Start || line > d.End {
				return fmt.Sprintf("its name is in %s at %s:%d", placeIn(f), clip(f.Path()), line)
			}
		}
	}
	if doubt := cmp.Or(j.byKebabCase(d, name), j.bySkipped(d, name)); doubt != "" {
		return doubt
	}
	if parts := terms.AppendParts(nil, []byte(name)); len(parts) > 1 && (d.Kind.Callable() || d.Kind.IsType()) {
		return j.byComputedName(d, name, string(parts[0]), string(parts[len(parts)-1]))
	}
	return ""
}

// byKebabCase finds a component or a directive as markup spells it: <my-card v-focus> for MyCard and vFocus.
func (j *Judge) byKebabCase(d resolve.Definition, name string) string {
	components, parts := conventionsOf(d.File).components, terms.AppendParts(nil, []byte(name))
	if components == nil || len(parts) < 2 {
		return ""
	}
	kebab := strings.ToLower(string(bytes.Join(parts, []byte("-"))))
	tag := lazy(`(<|(^|\s)v-)` + regexp.QuoteMeta(strings.TrimPrefix(kebab, "v-")) + `($|[^\w-])`)
	for _, f := range j.holders(kebab) {
		if !components.matches(f.Path()) {
			continue
		}
		s := j.source(f)
		for _, line := range s.linesWith(kebab) {
			if tag.matches(s.lines(s.text, line, line)) {
				return fmt.Sprintf("a template has %s at %s:%d", clip(kebab), clip(f.Path()), line)
			}
		}
	}
	return ""
}

func placeIn(f index.File) string {
	if f.Language().Class == lang.Code {
		return "a string or a template"
	}
	return "a template or a configuration file"
}

// holders returns the files with a word whose text a program may act on.
func (j *Judge) holders(word string) (files []index.File) {
	for _, f := range resolve.FilesWith(j.code.View, word, index.Anywhere) {
		isProse := f.Language().Class != lang.Code && (prose.matches(f.Path()) || f.Traits()&extract.Generated != 0) ||
			f.Traits()&(extract.Derived|extract.Notebook) == extract.Derived
		if !isProse && !IsCopy(f) && f.Traits()&extract.Vendored == 0 {
			files = append(files, f)
		}
	}
	return files
}

// byComputedName finds code that puts names together from a name's first or last part, as in
// getattr(self, "visit_" + kind).
func (j *Judge) byComputedName(d resolve.Definition, name, first, last string) string {
	const quote = "[\"'`]"
	if strings.Contains(name, first+"_") {
		first, last = name[:strings.Index(name, first)+len(first)+1], "_"+last
	}
	for _, affix := range []struct{ word, before, after string }{
		{first, quote, `(` + quote + `\s*(\+|\. )|[$#]?\{|%s)`},
		{first, `\b`, `\s*##[^#]`},
		{last, `(\+\s*` + quote + `|\}|%s|[^#]##\s*)`, `(` + quote + `|\()`},
	} {
		family := d.File.Language().Family
		expr := affix.before + regexp.QuoteMeta(affix.word) + affix.after
		place, known := j.affixes[family+expr]
		if !known {
			place = j.firstMatch(family, affix.word, lazy(expr))
			j.affixes[family+expr] = place
		}
		if place != "" {
			return fmt.Sprintf("names with %s are put together at %s", clip(affix.word), place)
		}
	}
	return ""
}

// firstMatch returns a line of a family's own code that has a word and matches a pattern.
func (j *Judge) firstMatch(family, word string, p pattern) string {
	for _, f := range j.holders(word) {
		if f.Language().Family != family || f.Traits()&extract.Test != 0 {
			continue
		}
		s := j.source(f)
		lines := s.quoted[word]
		if f.Language().Rules.Preprocessed {
			lines = s.linesWith("##")
		}
		for _, line := range lines {
			if p.matches(s.lines(s.text, line, line)) {
				return fmt.Sprintf("%s:%d", clip(f.Path()), line)
			}
		}
	}
	return ""
}

// linesWith returns the lines that hold some text.
func (s *source) linesWith(text string) (lines []int) {
	for from := 0; ; {
		i := strings.Index(s.text[from:], text)
		if i < 0 {
			return lines
		}
		lines, from = append(lines, s.lineAt(from+i)), from+i+len(text)
	}
}

// namedByPath returns a line whose text names a file, as a path, a dotted module or a glob, or "".
func (j *Judge) namedByPath(f index.File) string {
	folder, base := path.Split(f.Path())
	stem, parent := index.Stem(base), path.Base(folder)
	if folder == "" {
		return j.lineNaming(f, stem, regexp.QuoteMeta(base))
	}
	place := j.lineNaming(f, stem, regexp.QuoteMeta(base)+"|"+regexp.QuoteMeta(parent)+`[./]`+regexp.QuoteMeta(stem))
	if place == "" && parent != "src" { // A glob of all source is a compiler's or a linter's.
		return j.lineNaming(f, parent, regexp.QuoteMeta(parent+"/*"+path.Ext(base)))
	}
	return place
}

// commandLanguages write paths without quotes.
var commandLanguages = []string{"bash", "dockerfile", "make", "powershell"}

// lineNaming returns a line of another file whose text has some words, and a whole path that fits spellings.
func (j *Judge) lineNaming(f index.File, words, spellings string) string {
	// A dotted name that goes on means one definition, which byText finds.
	p := lazy(`(^|[^\w-])(` + spellings + `)($|[^\w./:-])`)
	start, end := terms.Next([]byte(words), 0)
	for _, holder := range j.holders(words) {
		s := j.source(holder)
		lines := s.quoted[words[start:end]]
		if slices.Contains(commandLanguages, holder.Language().Name) {
			lines = s.linesWith(words)
		}
		for _, line := range lines {
			if holder.ID != f.ID && p.matches(s.lines(s.text, line, line)) {
				return fmt.Sprintf("%s:%d", clip(holder.Path()), line)
			}
		}
	}
	return ""
}
