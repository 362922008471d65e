package imports

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/extract"
	"stele-context/internal/graph/imports/lookup"
)

// A pythonRoot is a folder that is taken to be on sys.path.
type pythonRoot struct {
	dir  string
	kind rootKind
}

type rootKind uint8

const (
	sourceRoot  rootKind = iota
	scriptRoot           // the importer's own folder, which a program searches before the standard library
	innerRoot            // the same inside a package, where it is more often a part of that package
	stdlibRoot           // the standard library itself
	guessedRoot          // any other folder above the importer: trusted for dotted names of files only
)

// serves reports whether an import may be looked for in the root.
func (root pythonRoot) serves(at pythonSite) bool {
	top, _, dotted := strings.Cut(at.Specifier, ".")
	switch {
	case root.kind == stdlibRoot:
		return true
	case isPythonStdlib(top):
		own := root.kind == scriptRoot || root.kind == innerRoot
		return own && at.script && !slices.Contains(pythonPreloaded, top)
	case root.kind == innerRoot:
		return at.script || at.test
	}
	return root.kind != guessedRoot || dotted
}

var (
	pythonManifests = []string{"pyproject.toml", "setup.py", "setup.cfg"}
	pythonSettings  = []string{"pyproject.toml", "setup.py", "setup.cfg", "pytest.ini", "tox.ini"}
	// pythonLandmarks mark a folder from which programs or tests are run.
	pythonLandmarks = append([]string{"manage.py", "conftest.py", "requirements.txt", "Pipfile"}, pythonSettings...)
)

// searchPath returns the roots for the files of one folder, nearest first.
func (py *python) searchPath(dir string) []pythonRoot {
	return py.paths.Get(dir, func() []pythonRoot {
		var roots, guesses []pythonRoot
		abovePackage := false
		for at := range lookup.Upward(dir) {
			isPackage := py.isPackage(at)
			isProject := at == "." || py.Has(at, pythonManifests...) || !isPackage && py.Has(at, pythonLandmarks...)
			switch {
			case py.Has(at, "os.py") && py.Has(at, "encodings/__init__.py"):
				roots = append(roots, pythonRoot{at, stdlibRoot})
			case at == dir && !isPackage && !isProject && py.isPackage(path.Dir(at)):
				roots = append(roots, pythonRoot{at, innerRoot})
			case at == dir && !isPackage:
				roots = append(roots, pythonRoot{at, scriptRoot})
			case isProject, abovePackage && !isPackage:
				roots = append(roots, pythonRoot{at, sourceRoot})
			case !isPackage:
				guesses = append(guesses, pythonRoot{at, guessedRoot})
			}
			if isProject {
				for _, root := range py.declaredRoots(at) {
					roots = append(roots, pythonRoot{root, sourceRoot})
				}
			}
			abovePackage = isPackage
		}
		return append(roots, guesses...)
	})
}

// pythonRootSetting finds the values that name source folders for pytest, setuptools, Poetry, maturin,
// mypy and Pyright. One pattern serves TOML, INI and setup.py, of which no more is needed.
var pythonRootSetting = sync.OnceValue(func() *regexp.Regexp {
	const key = `(?:pythonpath|where|package[-_]dir|from|python-source|mypy_path|extraPaths)`
	const value = `\[[^\]]*\]|\{[^}]*\}|"[^"\n]*"|'[^'\n]*'|.*(?:\n[ \t]+\S.*)*`
	return regexp.MustCompile(`(?m)(?:^|[{,(])[ \t]*` + key + `[ \t]*=[ \t]*(` + value + `)`)
})

// declaredRoots returns the source folders of the project in dir, other than dir itself.
func (py *python) declaredRoots(dir string) []string {
	return py.declared.Get(dir, func() []string {
		var roots []string
		add := func(name string) {
			root := lookup.Locate(dir, name)
			if root != dir && !slices.Contains(roots, root) && py.IsDir(root) && !py.isPackage(root) {
				roots = append(roots, root)
			}
		}
		separates := func(c rune) bool { return strings.ContainsRune("[]{}\"',:= \t\n", c) }
		for _, name := range pythonSettings {
			text, _ := py.Config(path.Join(dir, name))
			for _, setting := range pythonRootSetting().FindAllStringSubmatch(lookup.WithoutHashComments(text), -1) {
				for word := range strings.FieldsFuncSeq(setting[1], separates) {
					add(word)
				}
			}
		}
		add("src")
		return roots
	})
}

// findInstalled returns the source folders of every distribution but those that serve tests and examples.
func (py *python) findInstalled() []string {
	var roots []string
	for _, manifest := range pythonManifests {
		for _, dir := range py.FoldersWith(manifest) {
			f, _ := py.View.Find(path.Join(dir, manifest))
			if f.Traits()&(extract.Test|extract.Example|extract.Vendored) == 0 {
				roots = append(append(roots, dir), py.declaredRoots(dir)...)
			}
		}
	}
	slices.Sort(roots)
	return slices.Compact(roots)
}
