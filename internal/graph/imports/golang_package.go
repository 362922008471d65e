package imports

import (
	"bufio"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/index"
)

// packageIn returns the importable package in a folder, for all platforms together.
func (g *golang) packageIn(dir string) Target {
	return g.packages.Get(dir, func() Target {
		byName := map[string][]index.File{}
		for f := range g.Below(dir) {
			if name := f.Path(); isGoSource(name) && path.Dir(name) == dir && !isGoIgnored(g.Tree, f) {
				pkg := f.Header().Package
				byName[pkg] = append(byName[pkg], f)
			}
		}
		// Other constraints also let a generator or tool share the folder.
		var best string
		var bestRank []int
		for pkg, files := range byName {
			rank := []int{goNameRank(pkg, dir), len(files)}
			if order := slices.Compare(rank, bestRank); order > 0 || order == 0 && pkg < best {
				best, bestRank = pkg, rank
			}
		}
		if bestRank == nil {
			return lookup.Missing
		}
		files := byName[best]
		if best != "" { // a file that is not outlined, or is half written, has no package name
			files = append(files, byName[""]...)
		}
		slices.SortFunc(files, index.ByPath)
		return lookup.Found(files...)
	})
}

// goNameRank prefers a package that can be imported, and then one that is named for its folder.
func goNameRank(pkg, dir string) int {
	rank := 0
	if pkg != "main" && pkg != "documentation" && pkg != "" {
		rank = 2
	}
	if pkg == path.Base(dir) {
		rank++
	}
	return rank
}

func isGoSource(name string) bool {
	base := path.Base(name)
	return strings.HasSuffix(base, ".go") && !strings.HasSuffix(base, "_test.go") && base[0] != '_' && base[0] != '.'
}

// isGoIgnored reports whether a file has the constraint that keeps it out of every build.
func isGoIgnored(t *lookup.Tree, f index.File) bool {
	if !t.HasWord(f, "ignore") {
		return false
	}
	file, err := t.Project.Open(f.Path())
	if err != nil {
		return false
	}
	defer file.Close()
	for lines := bufio.NewScanner(file); lines.Scan(); {
		line := strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF"))
		if line == "//go:build ignore" || line == "// +build ignore" {
			return true
		}
		if strings.HasPrefix(line, "package ") {
			break
		}
	}
	return false
}
