package javascript

import (
	"errors"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/lazyregexp"
)

// An alias stands for a path, alone or before a slash.
type alias struct{ name, target string }

func applyAliases(aliases []alias, specifier string) []string {
	var names []string
	for _, a := range aliases {
		if rest, ok := lookup.Within(specifier, strings.TrimSuffix(a.name, "/")); ok {
			names = append(names, path.Join(a.target, rest))
		}
	}
	return names
}

// readStellarisAliases returns the "alias.NAME=PATH" lines of .stellarisrc, longest name first.
func (js *Resolver) readStellarisAliases() []alias {
	text, _ := js.UnlistedConfig(".stellarisrc")
	var aliases []alias
	for line := range strings.Lines(text) {
		kind, setting, dotted := strings.Cut(line, ".")
		isAlias := dotted && strings.EqualFold(strings.TrimSpace(kind), "alias")
		name, target, ok := strings.Cut(setting, "=")
		if isAlias && ok {
			aliases = append(aliases, alias{strings.TrimSpace(name), lookup.Locate(".", strings.TrimSpace(target))})
		} else if isAlias {
			js.Warn(".stellarisrc", errors.New("an alias is not of the form alias.NAME=PATH"))
		}
	}
	order.Stable(aliases, func(a, b alias) int { return len(b.name) - len(a.name) })
	return aliases
}

// conventional returns what frameworks make of @/, ~/, $lib and a leading slash without being told.
func (js *Resolver) conventional(s *scope, specifier string) []string {
	first, rest, _ := strings.Cut(specifier, "/")
	switch first {
	case "":
		if s.viteDir != "" {
			return []string{path.Join(s.viteDir, rest), path.Join(s.viteDir, "public", rest)}
		}
	case "$lib":
		if dir, ok := js.NearestWith(s.dir, "svelte.config.js", "svelte.config.ts"); ok {
			return []string{path.Join(dir, "src/lib", rest)}
		}
	case "@", "~":
		for at := range lookup.Upward(s.dir) {
			if js.Has(at, "nuxt.config.ts", "nuxt.config.js") {
				return []string{path.Join(at, "app", rest), path.Join(at, rest), path.Join(at, "src", rest)}
			}
			if src := path.Join(at, "src"); js.IsDir(src) {
				return []string{path.Join(src, rest)}
			}
			if js.manifest(at).Get("name") != nil {
				break // a src further up is another package's
			}
		}
	}
	return nil
}

var viteConfigNames = []string{
	"vite.config.ts", "vite.config.js", "vite.config.mts", "vite.config.mjs", "vite.config.cts", "vite.config.cjs",
	"vitest.config.ts", "vitest.config.js", "vitest.config.mts", "vitest.config.mjs",
	"astro.config.mjs", "astro.config.ts",
}

var viteAliasStart = lazyregexp.New(`\balias\s*[:=]\s*[\[{]`)

// viteAliasesIn reads the aliases of a folder's configuration, which is never run.
func (js *Resolver) viteAliasesIn(dir string) []alias {
	if dir == "" {
		return nil
	}
	return js.viteAliases.Get(dir, func() []alias {
		var aliases []alias
		for _, name := range viteConfigNames {
			text, ok := js.Config(path.Join(dir, name))
			if !ok {
				continue
			}
			for rest := newSnippet(text); ; {
				at := viteAliasStart().FindStringIndex(rest.Code)
				if at == nil {
					break
				}
				var items []lookup.Snippet
				items, rest = rest.Slice(at[1]-1, len(rest.Code)).Items()
				for _, item := range items {
					if a, ok := viteAlias(dir, item); ok {
						aliases = append(aliases, a)
					}
				}
			}
		}
		return aliases
	})
}

// viteAlias reads "name: value" or "{find: name, replacement: value}".
func viteAlias(dir string, item lookup.Snippet) (alias, bool) {
	name, value := item.Property()
	if strings.HasPrefix(item.Code, "{") {
		name, value = "", lookup.Snippet{}
		fields, _ := item.Items()
		for _, field := range fields {
			switch key, v := field.Property(); key {
			case "find":
				name = v.Literal()
			case "replacement":
				value = v
			}
		}
	}
	target, ok := pathOf(value, dir)
	return alias{name, target}, ok && name != ""
}

func newSnippet(source string) lookup.Snippet { return lookup.SnippetIn("typescript", source) }

var (
	wordPattern   = lazyregexp.New(`\w+`)
	stringPattern = lazyregexp.New("'[^']*'|\"[^\"]*\"|`[^`$]*`|}[^`$]+`")
	// pathWords are all that an expression may use to build a path from the file's own folder.
	pathWords = strings.Fields("path url resolve join __dirname fileURLToPath new URL import meta dirname pathname process cwd")
)

// pathOf evaluates an expression that joins strings to the folder dir. It refuses any other.
func pathOf(s lookup.Snippet, dir string) (string, bool) {
	if literal := s.Literal(); literal != "" {
		if lookup.IsRelative(literal) || path.IsAbs(literal) { // to Vite, / is the project's root
			return path.Join(dir, literal), true
		}
		return path.Join("node_modules", literal), true
	}
	words := wordPattern().FindAllString(s.Code, -1)
	if words == nil || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(pathWords, word) }) {
		return "", false
	}
	for _, quoted := range stringPattern().FindAllString(s.Text, -1) {
		dir = path.Join(dir, quoted[1:len(quoted)-1])
	}
	return dir, true
}
