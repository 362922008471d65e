package project

import (
	"path"
	"strings"

	"stele-context/internal/project/ignore"
)

// A filter applies the project's configuration, which hides tracked files too.
type filter struct {
	skipDirs         []namedGlob
	include, exclude []namedGlob
	vectorIgnore     ignore.List
}

type namedGlob struct {
	ignore.Glob
	pattern string
}

func newFilter(s *settings) *filter {
	f := &filter{vectorIgnore: ignore.Parse(vectorIgnoreFile, string(s.VectorIgnore), false)}
	add := func(list *[]namedGlob, pattern, source string) {
		for _, glob := range compileGlobs(source) {
			*list = append(*list, namedGlob{glob, pattern})
		}
	}
	for _, pattern := range s.Config.Include {
		add(&f.include, pattern, pattern)
	}
	for _, pattern := range s.Config.Exclude {
		add(&f.exclude, pattern, pattern)
	}
	for _, name := range s.Config.SkipDirs {
		if clean := cleanPattern(name); strings.Contains(clean, "/") {
			add(&f.skipDirs, name, clean)
		} else if clean != "" {
			add(&f.skipDirs, name, "**/"+clean)
		}
	}
	return f
}

// hides returns why rel is left out, or "". Its parent folders have passed.
func (f *filter) hides(rel string, isDir bool) (reason, rule string) {
	if isDir {
		if g := firstMatch(f.skipDirs, rel); g != nil {
			return ReasonSkipDirs, tomlFile + ": skip_dirs " + g.pattern
		}
	}
	if r := f.vectorIgnore.Match(rel, isDir); r != nil && !r.Negated {
		return ReasonVectorIgnore, r.String()
	}
	if g := firstMatch(f.exclude, rel); g != nil {
		return ReasonVectorConfig, vectorConfigFile + ": exclude " + g.pattern
	}
	if len(f.include) > 0 && !f.includes(rel, isDir) {
		return ReasonVectorConfig, vectorConfigFile + ": not in include"
	}
	return "", ""
}

func (f *filter) includes(rel string, isDir bool) bool {
	for _, g := range f.include {
		if isDir && g.MayMatchBelow(rel) {
			return true
		}
	}
	for ; rel != "."; rel = path.Dir(rel) {
		if firstMatch(f.include, rel) != nil {
			return true
		}
	}
	return false
}

// restores reports whether a "!" line of .vectorignore asks for the folder rel.
func (f *filter) restores(rel string) bool {
	r := f.vectorIgnore.Match(rel, true)
	// "!*/" only lets an allow-list look into folders; it asks for none of them.
	return r != nil && r.Negated && strings.Trim(r.Text, "!*/") != ""
}

func firstMatch(globs []namedGlob, rel string) *namedGlob {
	for i := range globs {
		if globs[i].Match(rel) {
			return &globs[i]
		}
	}
	return nil
}
