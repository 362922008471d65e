package quality

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

// A definition is a function or a type, as found by code that shares nothing with the product.
type definition struct {
	name, doc string
	// lines hold its name: one for each clause or overload.
	lines          []int
	function, test bool
}

// A sourceFile is a file of a corpus with what its language's reader found in it.
type sourceFile struct {
	path        string
	lines       []string
	definitions []definition
	// docLines are the numbers of the lines that hold only doc comments.
	docLines map[int]bool
	// fillers stand in for a doc comment that was a whole body.
	fillers map[int]string
	// testLines are the numbers of the lines of tests that sit among other code.
	testLines map[int]bool
	// side marks tests, examples and generated code.
	side bool
}

var sourceReaders = map[string]func(*sourceFile){
	".go": readGo, ".py": readPython, ".ex": readElixir, ".exs": readElixir, ".rs": readRust,
}

var (
	sidePath = regexp.MustCompile(`(^|/)(tests?|testdata|test_\w+|tests?-\w+|[\w-]+[_-]tests?|_?examples?|bench(es|marks?)?|fuzz|vendor|docs)/` +
		`|(^|/)(test_\w+|\w+_tests?|tests?|conftest)\.\w+$`)
	generatedMark = regexp.MustCompile(`(?m)^(//|#).*(DO NOT EDIT|@generated)`)
)

func parseSource(name, text string) *sourceFile {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	f := &sourceFile{
		path: name, lines: strings.Split(text, "\n"),
		docLines: map[int]bool{}, fillers: map[int]string{}, testLines: map[int]bool{},
		side: sidePath.MatchString(name) || generatedMark.MatchString(text),
	}
	sourceReaders[path.Ext(name)](f)
	return f
}

// readCorpus reads every file of a checkout that is in a language with a reader.
func readCorpus(repo harness.Repository) ([]*sourceFile, error) {
	extensions := slices.Sorted(maps.Keys(sourceReaders))
	names, err := repo.Files(".", extensions)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", repo.Dir, err)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s has no file that ends in one of %v", repo.Dir, extensions)
	}
	var files []*sourceFile
	for _, name := range names {
		text, err := os.ReadFile(filepath.Join(repo.Dir, name))
		if err != nil {
			return nil, err
		}
		files = append(files, parseSource(name, string(text)))
	}
	return files, nil
}

// markDoc notes the lines from first to last as a doc comment, and returns their text.
func (f *sourceFile) markDoc(first, last int) string {
	for line := first; line <= last; line++ {
		f.docLines[line] = true
	}
	return strings.Join(f.lines[first-1:last], "\n")
}

// stripped returns the file's text without its doc comments.
func (f *sourceFile) stripped() string {
	var kept []string
	for i, text := range f.lines {
		if filler, ok := f.fillers[i+1]; ok {
			kept = append(kept, filler)
		} else if !f.docLines[i+1] {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n")
}

// strippedLine says where a line of code stands once the doc comments are gone.
func (f *sourceFile) strippedLine(line int) int {
	moved := line
	for gone := range f.docLines {
		if gone < line && f.fillers[gone] == "" {
			moved--
		}
	}
	return moved
}

// addClause adds a function, or one more line to the last definition if that has the same name.
func (f *sourceFile) addClause(name string, line int) *definition {
	if n := len(f.definitions); n == 0 || f.definitions[n-1].name != name || !f.definitions[n-1].function {
		f.definitions = append(f.definitions, definition{name: name, function: true})
	}
	d := &f.definitions[len(f.definitions)-1]
	d.lines = append(d.lines, line)
	return d
}

// closingLine returns the number of the line on which a string that opens on a line ends.
func (f *sourceFile) closingLine(line int, quote string) int {
	if strings.Count(f.lines[line-1], quote) > 1 {
		return line
	}
	for line++; line < len(f.lines) && !strings.Contains(f.lines[line-1], quote); line++ {
	}
	return min(line, len(f.lines))
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
