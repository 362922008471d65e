package imports

import (
	"errors"
	"path"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// An alias stands for a path, alone or before a slash.
type alias struct{ name, target string }

func applyAliases(aliases []alias, specifier string) []string {
	var names []string
	for _, a := range aliases {
		if rest, ok := within(specifier, strings.TrimSuffix(a.name, "/")); ok {
			names = append(names, path.Join(a.target, rest))
		}
	}
	return names
}

// readStellarisAliases returns the "alias.NAME=PATH" lines of .stellarisrc, longest name first.
func (js *javascript) readStellarisAliases() []alias {
	text, _ := js.unlistedConfig(".stellarisrc")
	var aliases []alias
	for line := range strings.Lines(text) {
		kind, setting, dotted := strings.Cut(line, ".")
		isAlias := dotted && strings.EqualFold(strings.TrimSpace(kind), "alias")
		name, target, ok := strings.Cut(setting, "=")
		if isAlias && ok {
			aliases = append(aliases, alias{strings.TrimSpace(name), locate(".", strings.TrimSpace(target))})
		} else if isAlias {
			js.warn(".stellarisrc", errors.New("an alias is not of the form alias.NAME=PATH"))
		}
	}
	slices.SortStableFunc(aliases, func(a, b alias) int { return len(b.name) - len(a.name) })
	return aliases
}

// conventional returns what frameworks make of @/, ~/, $lib and a leading slash without being told.
func (js *javascript) conventional(s *jsScope, specifier string) []string {
	first, rest, _ := strings.Cut(specifier, "/")
	switch first {
	case "":
		if s.viteDir != "" {
			return []string{path.Join(s.viteDir, rest), path.Join(s.viteDir, "public", rest)}
		}
	case "$lib":
		if dir, ok := js.nearestWith(s.dir, "svelte.config.js", "svelte.config.ts"); ok {
			return []string{path.Join(dir, "src/lib", rest)}
		}
	case "@", "~":
		for at := range upward(s.dir) {
			if js.has(at, "nuxt.config.ts", "nuxt.config.js") {
				return []string{path.Join(at, "app", rest), path.Join(at, rest), path.Join(at, "src", rest)}
			}
			if src := path.Join(at, "src"); js.isDir(src) {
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
func (js *javascript) viteAliasesIn(dir string) []alias {
	if dir == "" {
		return nil
	}
	return js.viteAliases.get(dir, func() []alias {
		var aliases []alias
		for _, name := range viteConfigNames {
			text, ok := js.config(path.Join(dir, name))
			if !ok {
				continue
			}
			for rest := newSnippet(text); ; {
				at := viteAliasStart().FindStringIndex(rest.code)
				if at == nil {
					break
				}
				var items []snippet
				items, rest = rest.slice(at[1]-1, len(rest.code)).items()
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
func viteAlias(dir string, item snippet) (alias, bool) {
	name, value := item.property()
	if strings.HasPrefix(item.code, "{") {
		name, value = "", snippet{}
		fields, _ := item.items()
		for _, field := range fields {
			switch key, v := field.property(); key {
			case "find":
				name = v.literal()
			case "replacement":
				value = v
			}
		}
	}
	target, ok := value.path(dir)
	return alias{name, target}, ok && name != ""
}
