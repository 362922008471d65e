package cli

import (
	"regexp"
	"strings"

	"stele-context/internal/tools"
	tokenusage "stele-context/internal/usage"
)

// reply prints a result in the form that suits its type, then its notes.
func (p *printer) reply(request tools.Request, reply *tools.Reply) {
	query := stringArg(request, "query")
	switch r := reply.Value.(type) {
	case tools.CodeSearchResult:
		printHits(p, query, r.Results, chunkHit)
	case []tools.SearchRow:
		p.searchRows(query, r, rowHit)
	case tools.SearchWithMeta:
		p.searchRows(query, r.Results, rowHit)
	case tools.QueryResult:
		p.searchRows(query, r.Results, queryHit)
	case tools.Listing[tools.CodeHit]:
		printHits(p, query, r.Results, codeHit)
	case tools.Listing[tools.DocHit]:
		printHits(p, query, r.Results, docHit)
	case *tools.TextResult:
		p.textResult(r, requestHighlighter(request))
	case *tools.GrepResult:
		p.grepResult(r, requestHighlighter(request))
	case tools.Similar:
		p.similar(r)
	case tools.Definitions:
		p.definitions(r)
	case tools.References:
		p.references(r)
	case tools.FileOutline:
		p.outline(r)
	case tools.SymbolSource:
		p.symbolWithNotes(r)
	case tools.Annotations:
		p.annotations(r.Annotations)
	case []tools.NoteRow:
		p.annotations(r)
	case tools.SymbolCandidates:
		p.candidates(r)
	case tools.DocReferences:
		p.docReferences(r)
	case tools.BoundaryViolations:
		p.boundaryViolations(r)
	case tools.NoBoundaries:
		p.conclusion(r.Summary, r.Hint)
	case tools.GraphExport:
		p.graphExport(r)
	case tools.Impact:
		p.impact(r)
	case tools.Coupling:
		p.coupling(r)
	case tools.Dependencies:
		p.dependencies(r)
	case tools.Dependents:
		p.dependents(r)
	case tools.BlastRadius:
		p.blastRadius(r)
	case tools.Cycles:
		p.cycles(r)
	case tools.DeadCode:
		p.deadCode(r)
	case tools.MostCoupled:
		p.hubs(r)
	case *tools.Changes:
		p.changes(r)
	case tools.Reading:
		p.reading(r)
	case tools.Map:
		p.fileMap(r)
	case tools.FileTree:
		p.fileTree(r)
	case tools.IndexResult:
		p.indexResult(r, boolArg(request, "full"))
	case tools.DashboardResult:
		p.line(plain, r.PlainText())
		p.line(faint, "Ctrl-C stops it.")
	case tools.ReindexResult:
		p.reindexResult(r)
	case tools.ReindexFileResult:
		p.reindexFileResult(r)
	case tools.IndexStatus:
		p.indexStatus(r)
	case *tokenusage.Stats:
		p.markdown(r.PlainText())
	case *tokenusage.Breakdown:
		p.markdown(r.PlainText())
	case tools.Doctor:
		p.doctor(r)
	default:
		p.generic(r, 0)
	}
	p.notes(reply.Notes)
}

func requestHighlighter(r tools.Request) highlighter {
	return patternHighlighter(stringArg(r, "pattern"), boolArg(r, "regex"), boolArg(r, "ignore_case"))
}

func (p *printer) notes(notes tools.Notes) {
	if len(notes.Lines()) == 0 {
		return
	}
	p.gap()
	if notes.Truncated != nil {
		p.wrap(faint, p.inFlags(notes.Truncated.Hint))
	}
	for _, notice := range notes.Notices {
		p.wrap(noteStyle, p.inFlags(notice))
	}
}

// inFlags rewrites advice meant for models, such as "regex=true", as the command's own flags.
func (p *printer) inFlags(advice string) string {
	return regexp.MustCompile(`\b[a-z_]+(=\w+)?`).ReplaceAllStringFunc(advice, func(text string) string {
		name, value, assigned := strings.Cut(text, "=")
		for _, arg := range p.args {
			switch {
			case arg.Name != name || !assigned && !strings.Contains(name, "_"):
			case value == "false":
				return flagSpelling("no-" + name)
			case value == "true" || !assigned:
				return flagSpelling(name)
			default:
				return flagSpelling(name) + "=" + value
			}
		}
		return text
	})
}

func (p *printer) failure(failure *tools.Error) {
	p.put(errorStyle, "error: ")
	p.line(plain, failure.Message)
	if failure.Hint != "" {
		p.wrap(faint, p.inFlags(failure.Hint))
	}
}
