package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

var (
	jsOutputFolders = []string{"dist", "build", "lib", "out", "es", "esm", "cjs"}
	// jsFormatFolders may lie between an output folder and the copy of the source tree.
	jsFormatFolders = []string{"es", "esm", "cjs", "commonjs", "types", "src"}
	jsBundlers      = []string{"rollup", "rolldown", "tsup", "tsdown", "vite"}
)

// sourceOf returns the file from which its package's build would make name, if only one fits.
func (js *javascript) sourceOf(name string) Target {
	if isOutside(name) {
		return unresolved
	}
	dir, ok := js.nearestWith(name, "package.json")
	if !ok {
		return unresolved
	}
	stem := outputStem(name)
	inPackage := strings.TrimPrefix(stem, dir+"/")
	output, rest, _ := strings.Cut(inPackage, "/")
	isOutput := slices.Contains(jsOutputFolders, output)
	if sources := js.bundleEntries(dir)[path.Clean(rest)]; isOutput && sources != nil {
		return js.onlySource(sources)
	}
	ts := js.tsconfigIn(dir)
	if compiled, ok := within(stem, ts.outDir); ok && ts.outDir != "" {
		if ts.rootDir != "" {
			return js.sourceAt(path.Join(ts.rootDir, compiled), compiled == "")
		}
		isOutput, rest = true, compiled
	}
	if !isOutput {
		return unresolved
	}
	rests := []string{rest}
	if format, inner, _ := strings.Cut(rest, "/"); slices.Contains(jsFormatFolders, format) {
		rests = append(rests, inner)
	}
	var found []Target
	for _, rest := range rests {
		found = append(found, js.sourceAt(path.Join(dir, "src", rest), stem == name))
	}
	return only(found)
}

// sourceAt returns the source file with that stem or, if it may be a folder, its index file.
func (js *javascript) sourceAt(stem string, mayBeFolder bool) Target {
	if t := js.file(stem); t.Status == Resolved || !mayBeFolder {
		return t
	}
	return js.indexIn(stem)
}

func (js *javascript) onlySource(names []string) Target {
	var found []Target
	for _, name := range names {
		found = append(found, js.file(name))
	}
	return only(found)
}

// outputStem drops the extension of compiled code or of its declarations.
func outputStem(name string) string {
	for _, ending := range []string{".d.ts", ".d.mts", ".d.cts", ".js", ".mjs", ".cjs"} {
		if stem, ok := strings.CutSuffix(name, ending); ok {
			return stem
		}
	}
	return name
}

var bundleEntry = lazyregexp.New(`([\w./-]+)['"]?\s*:\s*['"]([\w./-]+\.[cm]?[jt]sx?)['"]`)

// bundleEntries returns the sources that a package's bundler lists as "output name: path".
func (js *javascript) bundleEntries(dir string) map[string][]string {
	return js.entries.get(dir, func() map[string][]string {
		entries := map[string][]string{}
		for _, bundler := range jsBundlers {
			for _, ext := range []string{".js", ".mjs", ".ts", ".mts"} {
				text, ok := js.config(path.Join(dir, bundler+".config"+ext))
				if !ok {
					continue
				}
				for _, entry := range bundleEntry().FindAllStringSubmatch(newSnippet(text).text, -1) {
					if source := locate(dir, entry[2]); js.has(".", source) {
						entries[entry[1]] = append(entries[entry[1]], source)
					}
				}
			}
		}
		return entries
	})
}
