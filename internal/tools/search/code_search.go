// Package search has the tools that rank: by words, by meaning and by likeness.
package search

import (
	"cmp"
	"fmt"
	"strings"

	"stele-context/internal/query/rank"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var CodeSearchTool = call.Declare(call.Tool{
	Name: "code_search", Group: "search", Mode: call.Lite, ReadOnly: true,
	AlsoIn: []call.Mode{call.Focus, call.Kalpana}, Advice: call.Advice{call.ForFind: 1},
	Description: "Find code by what it does, in plain words, or by name. Gives the source of the 1-3 best definitions. Use before grep, unless you know the exact text.",
	Example:     `code-search "where are retries scheduled"`,
	Text:        render.As(printCodeSearch),
}, codeSearch)

// chunkBytes is what a long chunk is trimmed to.
const chunkBytes = 1600

type codeSearchArgs struct {
	Query      string   `json:"query" is:"required" help:"What the code does, or its name."`
	PathPrefix string   `json:"path_prefix" help:"Search only paths that start with this."`
	Max        int      `json:"max" is:"limit" help:"The most chunks to return; 3 unless set."`
	Tau        *float64 `json:"tau" help:"From 0 to 1: the share of the first chunk's score that another needs; 0.6 unless set."`
}

// CodeSearchResult is the result of code_search.
type CodeSearchResult struct {
	Results    []CodeChunk `json:"results"`
	SearchMode string      `json:"search_mode"`
}

// A CodeChunk is source code with its place.
type CodeChunk struct {
	DocumentPath string  `json:"document_path"`
	Page         int     `json:"page,omitempty"`
	StartLine    int     `json:"start_line"`
	EndLine      int     `json:"end_line"`
	Symbol       string  `json:"symbol"`
	Score        float64 `json:"score"`
	Content      string  `json:"content"`
	// TrimmedFrom gives the lines of the whole chunk, when only some are shown.
	TrimmedFrom string `json:"trimmed_from,omitempty"`
	// AlsoIn names other places that read almost the same.
	AlsoIn []string `json:"also_in,omitempty"`
}

// PlainText gives each chunk as a heading and its code.
func (r CodeSearchResult) PlainText() string {
	if len(r.Results) == 0 {
		return "No results."
	}
	var chunks []string
	for _, c := range r.Results {
		heading := strings.TrimSpace(fmt.Sprintf("%s:%d-%d %s", c.DocumentPath, c.StartLine, c.EndLine, c.Symbol))
		if c.Page > 0 {
			heading += fmt.Sprintf(" page %d", c.Page)
		}
		if c.TrimmedFrom != "" {
			heading += " (trimmed from " + c.TrimmedFrom + ")"
		}
		if c.AlsoIn != nil {
			heading += " (also in " + strings.Join(c.AlsoIn, ", ") + ")"
		}
		chunks = append(chunks, strings.ToValidUTF8(heading+"\n"+c.Content, "\uFFFD"))
	}
	return strings.Join(chunks, "\n\n")
}

func codeSearch(c *call.Call, args *codeSearchArgs) (CodeSearchResult, error) {
	cutoff := cmp.Or(c.Host.Options.Cutoff, rank.DefaultCutoff)
	if args.Tau != nil {
		cutoff.Tau = *args.Tau
	}
	if cutoff.Tau < 0 || cutoff.Tau > 1 {
		return CodeSearchResult{}, call.UsageError(fmt.Sprintf("tau is %v; it must be from 0 to 1.", cutoff.Tau), "A lower tau returns more chunks.")
	}
	cutoff.Max = c.RowLimit(args.Max, cutoff.Max)
	a, err := rankedAnswer(c, question{query: args.Query, pathPrefix: args.PathPrefix, limit: cutoff.Max})
	if err != nil {
		return CodeSearchResult{}, err
	}
	defer a.close()
	n := cutoff.Count(a.Results)
	if n > 0 && rank.AreNoise(a.Results[:n]) {
		nearest := a.Results[0].Chunk
		c.Notice("The nearest is %s:%d; search lists more.", nearest.File.Path(), nearest.StartLine)
		n = 0
	}
	a.Results, a.Total = a.Results[:n], n
	rows, err := rankedPage(c, a, 0, cutoff.Max, func(_ int, r *rank.Result, whole rank.Excerpt) CodeChunk {
		shown := a.query.Focus(whole, r.Symbol.Line, chunkBytes)
		row := CodeChunk{
			DocumentPath: r.Chunk.File.Path(), Page: r.Chunk.Page(), StartLine: shown.First, EndLine: shown.Last(),
			Symbol: r.Symbol.QualifiedName(), Score: call.Round(r.Relevance, 3), Content: shown.String(), AlsoIn: copiesOf(r),
		}
		if len(shown.Lines) < len(whole.Lines) {
			row.TrimmedFrom = call.LineRange(whole.First, whole.Last())
		}
		return row
	})
	return CodeSearchResult{rows, a.mode("keyword")}, err
}
