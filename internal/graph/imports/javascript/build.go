package javascript

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/lazyregexp"
)

var (
	outputFolders = []string{"dist", "build", "lib", "out", "es", "esm", "cjs"}
	// formatFolders may lie between an output folder and the copy of the source tree.
	formatFolders = []string{"es", "esm", "cjs", "commonjs", "types", "src"}
	bundlers      = []string{"rollup", "rolldown", "tsup", "tsdown", "vite"}
)

// sourceOf returns the file from which its package's build would make name, if only one fits.
func (js *Resolver) sourceOf(name string) lookup.Target {
	if lookup.IsOutside(name) {
		return lookup.Missing
	}
	dir, ok := js.NearestWith(name, "package.json")
	if !ok {
		return lookup.Missing
	}
	stem := outputStem(name)
	inPackage := strings.TrimPrefix(stem, dir+"/")
	output, rest, _ := strings.Cut(inPackage, "/")
	isOutput := slices.Contains(outputFolders, output)
	if sources := js.bundleEntries(dir)[path.Clean(rest)]; isOutput && sources != nil {
		return js.onlySource(sources)
	}
	ts := js.tsconfigIn(dir)
	if compiled, ok := lookup.Within(stem, ts.outDir); ok && ts.outDir != "" {
		if ts.rootDir != "" {
			return js.sourceAt(path.Join(ts.rootDir, compiled), compiled == "")
		}
		isOutput, rest = true, compiled
	}
	if !isOutput {
		return lookup.Missing
	}
	rests := []string{rest}
	if format, inner, _ := strings.Cut(rest, "/"); slices.Contains(formatFolders, format) {
		rests = append(rests, inner)
	}
	var found []lookup.Target
	for _, rest := range rests {
		found = append(found, js.sourceAt(path.Join(dir, "src", rest), stem == name))
	}
	return lookup.Only(found)
}

// sourceAt returns the source file with that stem or, if it may be a folder, its index file.
func (js *Resolver) sourceAt(stem string, mayBeFolder bool) lookup.Target {
	if t := js.file(stem); t.Status == lookup.Resolved || !mayBeFolder {
		return t
	}
	return js.indexIn(stem)
}

func (js *Resolver) onlySource(names []string) lookup.Target {
	var found []lookup.Target
	for _, name := range names {
		found = append(found, js.file(name))
	}
	return lookup.Only(found)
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
func (js *Resolver) bundleEntries(dir string) map[string][]string {
	return js.entries.Get(dir, func() map[string][]string {
		entries := map[string][]string{}
		for _, bundler := range bundlers {
			for _, ext := range []string{".js", ".mjs", ".ts", ".mts"} {
				text, ok := js.Config(path.Join(dir, bundler+".config"+ext))
				if !ok {
					continue
				}
				for _, entry := range bundleEntry().FindAllStringSubmatch(newSnippet(text).Text, -1) {
					if source := lookup.Locate(dir, entry[2]); js.Has(".", source) {
						entries[entry[1]] = append(entries[entry[1]], source)
					}
				}
			}
		}
		return entries
	})
}
