// Package dashboard has the tools that only the dashboard calls.
package dashboard

import (
	"bytes"
	"strings"

	"stele-context/internal/query/grep"
	"stele-context/internal/query/rank"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/exact"
	"stele-context/internal/tools/search"
)

var DashboardSearchTool = call.Declare(call.Tool{
	Name: "dashboard_search", ReadOnly: true,
	Description: "A page of ranked or exact results, with the matching parts of each line marked.",
}, dashboardSearch)

const hitsPerPage, contextLines = 20, 3

type dashboardSearchArgs struct {
	Query      string `json:"query" is:"required" help:"Words, or with exact the text to find."`
	Exact      bool   `json:"exact" help:"Find the text as written."`
	Regex      bool   `json:"regex" help:"With exact, read the query as an RE2 regular expression."`
	IgnoreCase bool   `json:"ignore_case" help:"With exact, match letters in either case."`
	Context    bool   `json:"context" help:"Add the lines around an exact match, or all the lines of a ranked one."`
	Offset     int    `json:"offset" help:"Results to skip."`
}

// MarkedHits is a page of results. NextOffset is 0 on the last.
type MarkedHits struct {
	Summary    string      `json:"summary"`
	Hits       []MarkedHit `json:"hits"`
	NextOffset int         `json:"next_offset"`
}

// A MarkedHit is one chunk. Line is 0 for a stored text that is in no file.
type MarkedHit struct {
	Path    string             `json:"path"`
	Page    int                `json:"page,omitempty"`
	Line    int                `json:"line"`
	Symbol  string             `json:"symbol"`
	Defines bool               `json:"defines,omitempty"`
	Lines   []MarkedLine       `json:"lines"`
	Notes   []search.FoundNote `json:"notes,omitempty"`
	// Above and Below count the lines that a preview leaves out.
	Above int `json:"above,omitempty"`
	Below int `json:"below,omitempty"`
}

// A MarkedLine is a line in parts. Those at odd indexes match the query.
type MarkedLine struct {
	Number int      `json:"number"`
	Parts  []string `json:"parts"`
}

func dashboardSearch(c *call.Call, args *dashboardSearchArgs) (MarkedHits, error) {
	find := rankedHits
	if args.Exact {
		find = exactHits
	}
	result := MarkedHits{Hits: []MarkedHit{}}
	total, err := find(c, args, &result)
	if err == nil && total > 0 {
		noteUnsearched(c) // An empty answer has said so itself.
	}
	if next := args.Offset + len(result.Hits); next < total && len(result.Hits) > 0 {
		result.NextOffset = next
	}
	return result, err
}

func rankedHits(c *call.Call, args *dashboardSearchArgs, result *MarkedHits) (total int, err error) {
	ask := search.RankArgs{Query: args.Query, TopK: hitsPerPage, Offset: args.Offset, Kind: "all", DefinitionsFirst: true}
	rows, _, err := search.SearchRows(c, &ask, true, func(row *search.SearchRow, whole string) {
		if args.Context {
			row.ContentPreview, row.PreviewLine = whole, row.StartLine
		}
	})
	if err != nil {
		return 0, err
	}
	corrected, _ := rank.Correct(c.View.View, args.Query)
	stems := stemsOf(corrected)
	for _, row := range rows {
		hit := MarkedHit{
			Path: row.DocumentPath, Page: row.Page, Line: row.StartLine, Symbol: row.Symbol,
			Defines: row.Defines != nil, Lines: []MarkedLine{}, Notes: row.Notes,
		}
		if row.StartLine > 0 {
			for i, line := range strings.Split(row.ContentPreview, "\n") {
				hit.Lines = append(hit.Lines, MarkedLine{row.PreviewLine + i, markStems([]byte(line), stems)})
			}
			hit.Above, hit.Below = row.PreviewLine-row.StartLine, row.EndLine-row.PreviewLine+1-len(hit.Lines)
		}
		result.Hits = append(result.Hits, hit)
	}
	result.Summary = plural.Count(c.Paged.Total, "place", "places") + ", best first"
	if c.Paged.Total >= rank.MaxResults {
		result.Summary = "The best " + plural.Count(rank.MaxResults, "place", "places") + "; a ranking goes no deeper"
	}
	return min(c.Paged.Total, rank.MaxResults), nil
}

// stemsOf returns the terms of a query's words, less stop words unless it has no others.
func stemsOf(query string) map[string]bool {
	telling, all := map[string]bool{}, map[string]bool{}
	for _, word := range terms.Words([]byte(query)) {
		parts := terms.AppendParts(nil, word)
		for _, part := range parts {
			stem := string(terms.AppendTerm(nil, part))
			if all[stem] = true; len(parts) > 1 || len(part) > 1 && !rank.IsStopWord(part) {
				telling[stem] = true
			}
		}
	}
	if len(telling) == 0 {
		return all
	}
	return telling
}

func markStems(line []byte, stems map[string]bool) []string {
	var spans [][2]int
	for at, word := range terms.Words(line) {
		for _, part := range terms.AppendParts(nil, word) {
			if stems[string(terms.AppendTerm(nil, part))] {
				from, to := terms.Locate(word, part)
				spans = append(spans, [2]int{at + from, at + to})
			}
		}
	}
	return splitAt(line, 0, len(line), spans)
}

// splitAt cuts text[from:to] into plain and marked parts by turns. Spans are in order, and may overlap.
func splitAt(text []byte, from, to int, spans [][2]int) (parts []string) {
	for _, span := range spans {
		if start, end := max(from, span[0]), min(to, span[1]); start < end {
			parts, from = append(parts, string(text[from:start]), string(text[start:end])), end
		}
	}
	return append(parts, string(text[from:to]))
}

func exactHits(c *call.Call, args *dashboardSearchArgs, result *MarkedHits) (total int, err error) {
	query := exact.TextQuery{Pattern: args.Query, Regex: args.Regex, IgnoreCase: args.IgnoreCase}
	found, _, err := query.Run(c, "search_text")
	if err != nil {
		return 0, err
	}
	result.Summary = plural.Count(found.Matches, "match", "matches") + " in " + plural.Count(len(found.Files), "file", "files")
	var source grep.Source
	return found.Chunks, found.VisitChunks(c.Ctx, args.Offset, unlimited, func(matches []grep.Match, _ int) bool {
		m, lines := matches[0], markMatches(matches)
		if args.Context {
			lines = withContext(m.Text, lines)
		}
		result.Hits = append(result.Hits, MarkedHit{
			Path: m.Chunk.File.Path(), Page: m.Chunk.Page(), Line: m.Line, Symbol: source.Scope(m),
			Lines: lines,
		})
		return len(result.Hits) < hitsPerPage
	})
}

// withContext adds the lines of a file's text that are near the marked ones.
func withContext(text []byte, marked []MarkedLine) (lines []MarkedLine) {
	number, until := 0, 0
	for line := range bytes.Lines(text) {
		for number++; len(marked) > 0 && marked[0].Number == number; marked = marked[1:] {
			lines, until = append(lines, marked[0]), number+contextLines
		}
		isMarked := until == number+contextLines
		if !isMarked && (number <= until || len(marked) > 0 && marked[0].Number-number <= contextLines) {
			lines = append(lines, MarkedLine{number, []string{textfile.Clip(strings.TrimSuffix(string(line), "\n"), 2*call.ExcerptBytes)}})
		}
	}
	return lines
}

// markMatches shows the line on which each match starts, or of a long line the part around it.
func markMatches(matches []grep.Match) (lines []MarkedLine) {
	var spans [][2]int
	for _, m := range matches {
		spans = append(spans, [2]int{m.Start, m.End})
	}
	shown := -1
	for _, m := range matches {
		if m.Start <= shown {
			continue
		}
		start := bytes.LastIndexByte(m.Text[:m.Start], '\n') + 1
		rest, _, _ := bytes.Cut(m.Text[m.Start:], []byte("\n"))
		end := m.Start + len(rest)
		from, to := max(start, m.Start-call.ExcerptBytes/2), min(end, m.Start+call.ExcerptBytes)
		parts := splitAt(m.Text, from, to, spans)
		for i, part := range parts {
			parts[i] = strings.ToValidUTF8(part, "") // The cut may fall inside a character.
		}
		if from > start {
			parts[0] = "…" + parts[0]
		}
		if to < end {
			parts[len(parts)-1] += "…"
		}
		lines, shown = append(lines, MarkedLine{m.Line, parts}), to
	}
	return lines
}
