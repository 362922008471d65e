package unused

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// deleteAll empties the lines of some definitions, and takes their names out of the lines that list them.
func deleteAll(tree string, rows []row) error {
	for _, r := range rows {
		first, last := r.span()
		if err := editLines(filepath.Join(tree, r.Path), first, last, func(string) string { return "" }); err != nil {
			return err
		}
		name := r.Symbol[strings.LastIndexByte(r.Symbol, '.')+1:]
		for _, m := range place.FindAllStringSubmatch(strings.Join(r.ListedAt, "\n"), -1) {
			line, _ := strconv.Atoi(m[2])
			if err := editLines(filepath.Join(tree, m[1]), line, line, func(text string) string { return unlist(text, name) }); err != nil {
				return err
			}
		}
	}
	return nil
}

// editLines keeps the number of lines, so that other rows still fit the file.
func editLines(file string, first, last int, edit func(string) string) error {
	text, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	lines := strings.Split(string(text), "\n")
	for i := first - 1; i < min(last, len(lines)); i++ {
		lines[i] = edit(lines[i])
	}
	return os.WriteFile(file, []byte(strings.Join(lines, "\n")), 0o644)
}

var emptyImport = regexp.MustCompile(`^\s*from \S+ import\s*$`)

// unlist takes a name out of an import or an export list. A prototype does no harm, and stays.
func unlist(line, name string) string {
	item := regexp.MustCompile(`(type )?["']?\b` + regexp.QuoteMeta(name) + `\b["']?( as \w+)?\s*(,|([})\]])|$)`)
	return emptyImport.ReplaceAllString(item.ReplaceAllString(line, "$4"), "")
}
