package imports

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"stele-context/internal/graph/imports/lookup"
	"stele-context/internal/text/lazyregexp"
)

// A goModFile is a go.mod or a go.work.
type goModFile struct {
	dir      string
	module   string
	requires map[string]string // module -> version
	replaces []goReplace
	uses     []string // folders
}

// A goReplace puts a folder, or with dir "" another module, in the place of a module.
type goReplace struct {
	module, version, dir string
	with                 GoModule
}

// A GoModule is one version of a module.
type GoModule struct{ Path, Version string }

// GoRequirements maps each module that a go.mod requires to the one that is built in its place,
// usually itself. A module that is replaced by a folder maps to the zero value.
func GoRequirements(text string) map[string]GoModule {
	file, _ := parseGoMod(".", text) // The lines that are well formed still hold.
	modules := map[string]GoModule{}
	for module, version := range file.requires {
		modules[module] = GoModule{module, version}
	}
	// A replacement of one version wins over that of all.
	for _, ofOne := range []bool{false, true} {
		for _, r := range file.replaces {
			if version, ok := file.requires[r.module]; ok && (ofOne && r.version == version || !ofOne && r.version == "") {
				modules[r.module] = r.with
			}
		}
	}
	return modules
}

var goModToken = lazyregexp.New("//.*|\"[^\"]*\"|`[^`]*`|[()]|[^\\s()]+")

// parseGoMod returns what it could read, and the first fault.
func parseGoMod(dir, text string) (file *goModFile, err error) {
	file = &goModFile{dir: dir, requires: map[string]string{}}
	block := ""
	for i, line := range strings.Split(text, "\n") {
		words := goModWords(line)
		ok := true
		switch {
		case len(words) == 0, len(words) == 3 && words[1] == "(" && words[2] == ")":
		case words[0] == ")":
			block = ""
		case block != "":
			ok = file.add(block, words)
		case len(words) == 2 && words[1] == "(":
			block = words[0]
		default:
			ok = file.add(words[0], words[1:])
		}
		if !ok && err == nil {
			err = fmt.Errorf("line %d: malformed directive", i+1)
		}
	}
	if block != "" && err == nil {
		err = errors.New("a block is not closed")
	}
	return file, err
}

func goModWords(line string) []string {
	var words []string
	for _, word := range goModToken().FindAllString(line, -1) {
		if word[0] == '"' || word[0] == '`' {
			words = append(words, strings.Trim(word, "\"`"))
			continue
		}
		word, _, comment := strings.Cut(word, "//")
		if word != "" {
			words = append(words, word)
		}
		if comment {
			break
		}
	}
	return words
}

// add records one directive, and reports whether it is well formed.
func (f *goModFile) add(verb string, args []string) bool {
	switch n := len(args); {
	case verb == "module" && n == 1:
		f.module = args[0]
	case verb == "use" && n == 1:
		f.uses = append(f.uses, lookup.Locate(f.dir, args[0]))
	case verb == "require" && n == 2:
		f.requires[args[0]] = args[1]
	case verb == "replace" && n >= 3 && args[1] == "=>":
		f.replace(args[0], "", args[2:])
	case verb == "replace" && n >= 4 && args[2] == "=>":
		f.replace(args[0], args[1], args[3:])
	case verb == "module", verb == "use", verb == "require", verb == "replace":
		return false
	}
	return true
}

func (f *goModFile) replace(module, version string, with []string) {
	replace := goReplace{module: module, version: version}
	if len(with) == 1 { // only a folder comes without a version
		replace.dir = lookup.Locate(f.dir, with[0])
	} else {
		replace.with = GoModule{with[0], with[1]}
	}
	f.replaces = append(f.replaces, replace)
}

// nearest returns the go.mod or go.work that is in dir or closest above it, or nil.
func (g *golang) nearest(dir, name string) *goModFile {
	full := path.Join(dir, name)
	return g.modFiles.Get(full, func() *goModFile {
		text, ok := g.Config(full)
		if !ok && dir == path.Dir(dir) {
			return nil
		} else if !ok {
			return g.nearest(path.Dir(dir), name)
		}
		file, err := parseGoMod(dir, text)
		if err == nil && name == "go.mod" && file.module == "" && strings.TrimSpace(text) != "" {
			err = errors.New("no module directive")
		}
		if err != nil {
			g.Warn(full, err)
		}
		return file
	})
}

// moduleAt returns the module whose root is dir, or nil.
func (g *golang) moduleAt(dir string) *goModFile {
	if !g.Has(dir, "go.mod") {
		return nil
	}
	return g.nearest(dir, "go.mod")
}
