package speed

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/bench/harness"
)

func (s subject) isAt(row harness.SymbolRow) bool { return row.File == s.file && row.Line == s.line }

// timeSymbols asks for the subject's definition and its references, beside a search for the word.
func (r *speedRun) timeSymbols(c *harness.Client, s subject) error {
	peer, err := harness.Run(r.Command("rg", "-w", "--", s.name, "."))
	if err != nil {
		return err
	}
	var defined struct {
		Definitions []harness.SymbolRow
		Count       int
	}
	elapsed, err := callJSON(c, "find_definition", harness.Object{"symbol": s.name}, &defined)
	if err != nil {
		return err
	}
	// A name with many definitions may have this one on a later page.
	onLaterPage := len(defined.Definitions) > 0 && defined.Count > len(defined.Definitions)
	if !onLaterPage && !slices.ContainsFunc(defined.Definitions, s.isAt) {
		return fmt.Errorf("find_definition %s missed %s:%d", s.name, s.file, s.line)
	}
	r.definition.Add(elapsed, peer.Elapsed)

	var used struct{ Definitions, References []harness.SymbolRow }
	elapsed, err = callJSON(c, "find_references", harness.Object{"symbol": s.name, "document_path": s.file, "line": s.line}, &used)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(used.Definitions, s.isAt) {
		return fmt.Errorf("find_references %s missed its definition at %s:%d", s.name, s.file, s.line)
	}
	r.references.Add(elapsed, peer.Elapsed)
	return r.checkReferences(s, used.References)
}

// checkReferences counts the rows whose line holds the name. Only a resolved row may lack it, as
// the use of an alias.
func (r *speedRun) checkReferences(s subject, rows []harness.SymbolRow) error {
	for _, row := range rows {
		source, err := os.ReadFile(filepath.Join(r.Tree, row.File))
		if err != nil {
			return err
		}
		lines := strings.Split(string(source), "\n")
		named := row.Line >= 1 && row.Line <= len(lines) && strings.Contains(lines[row.Line-1], s.name)
		if !named && row.Confidence != "resolved" {
			return fmt.Errorf("find_references %s gave %s:%d, which lacks that name", s.name, row.File, row.Line)
		}
		r.namedRows.Count(named)
	}
	return nil
}
