package search

import (
	"cmp"

	"stele-context/internal/query/rank"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var SearchCodeTool = call.Declare(call.Tool{
	Name: "search_code", Group: "search", Mode: call.Full, ReadOnly: true, OpenWorld: true,
	AlsoIn: []call.Mode{call.Stellaris}, Advice: call.Advice{call.ForFind: 2},
	Description: "Ranked definitions for a description or name, with previews. Use instead of grep when you do not know the exact text; extensions narrows it to file types.",
	Example:     `search-code "parse a cookie header" --extensions go`,
	Text:        render.As(printCodeListing),
}, searchCode)

var SearchDocsTool = call.Declare(call.Tool{
	Name: "search_docs", Group: "search", Mode: call.Standard, ReadOnly: true, OpenWorld: true,
	AlsoIn:      []call.Mode{call.Stellaris},
	Description: "Ranked sections of the project's documentation, whole. Use for how-to and design questions, not for code.",
	Example:     `search-docs "how to deploy"`,
	Text:        render.As(printDocListing),
}, searchDocs)

const defaultDocSections = 5

// Listing is the result of search_code and search_docs.
type Listing[R any] struct {
	Query        string `json:"query"`
	ResultsCount int    `json:"results_count"`
	SearchMode   string `json:"search_mode"`
	Results      []R    `json:"results"`
}

// A CodeHit is one row of search_code.
type CodeHit struct {
	Rank        int      `json:"rank"`
	File        string   `json:"file"`
	Name        string   `json:"name"`
	Type        string   `json:"type"`
	Lines       string   `json:"lines"`
	Score       float64  `json:"score"`
	Sources     []string `json:"sources"`
	Preview     string   `json:"preview"`
	PreviewLine int      `json:"preview_line"`
	AlsoIn      []string `json:"also_in,omitempty"`
}

// A DocHit is one row of search_docs.
type DocHit struct {
	Rank    int      `json:"rank"`
	File    string   `json:"file"`
	Page    int      `json:"page,omitempty"`
	Cell    int      `json:"cell,omitempty"`
	Section string   `json:"section"`
	Lines   string   `json:"lines"`
	Score   float64  `json:"score"`
	Sources []string `json:"sources"`
	Content string   `json:"content"`
	AlsoIn  []string `json:"also_in,omitempty"`
}

type searchCodeArgs struct {
	Query      string   `json:"query" is:"required" help:"What the code does, or its name."`
	Limit      int      `json:"limit" default:"10" is:"limit" help:"How many rows."`
	Offset     int      `json:"offset" help:"Rows to skip."`
	Extensions []string `json:"extensions" help:"Search only these file types, with or without the dot."`
}

func searchCode(c *call.Call, args *searchCodeArgs) (Listing[CodeHit], error) {
	q := question{query: args.Query, kind: "code", extensions: args.Extensions}
	return listing(c, q, args.Offset, c.RowLimit(args.Limit, call.DefaultTopK),
		func(a *answer, rank int, r *rank.Result, whole rank.Excerpt) CodeHit {
			kind := "module"
			if r.Symbol.Name != "" {
				kind = r.Symbol.Kind.String()
			}
			preview, file := a.query.Focus(whole, r.Symbol.Line, call.PreviewBytes), r.Chunk.File.Path()
			return CodeHit{
				Rank: rank, File: file, Name: cmp.Or(r.Symbol.QualifiedName(), file), Type: kind,
				Lines: call.LineRange(whole.First, whole.Last()), Score: call.Round(r.Relevance, 4), Sources: sourcesOf(r),
				Preview: preview.String(), PreviewLine: preview.First, AlsoIn: copiesOf(r),
			}
		})
}

type searchDocsArgs struct {
	Query  string `json:"query" is:"required" help:"What you want to know."`
	Limit  int    `json:"limit" default:"5" is:"limit" help:"How many sections."`
	Offset int    `json:"offset" help:"Sections to skip."`
}

func searchDocs(c *call.Call, args *searchDocsArgs) (Listing[DocHit], error) {
	return listing(c, question{query: args.Query, kind: "docs"}, args.Offset, c.RowLimit(args.Limit, defaultDocSections),
		func(a *answer, rank int, r *rank.Result, whole rank.Excerpt) DocHit {
			shown := a.query.Focus(whole, r.Symbol.Line, c.MaxBytes()*2/3)
			return DocHit{
				Rank: rank, File: r.Chunk.File.Path(), Section: r.Symbol.Name, Lines: call.LineRange(shown.First, shown.Last()),
				Score: call.Round(r.Relevance, 4), Sources: sourcesOf(r), Content: shown.String(), AlsoIn: copiesOf(r), Page: r.Chunk.Page(), Cell: r.Chunk.Cell(),
			}
		})
}

func listing[R any](c *call.Call, q question, offset, limit int, row func(*answer, int, *rank.Result, rank.Excerpt) R) (Listing[R], error) {
	q.limit = offset + limit
	a, err := rankedAnswer(c, q)
	if err != nil {
		return Listing[R]{}, err
	}
	defer a.close()
	rows, err := rankedPage(c, a, offset, limit, func(rank int, r *rank.Result, whole rank.Excerpt) R {
		return row(a, rank, r, whole)
	})
	return Listing[R]{textfile.Clip(q.query, call.PreviewBytes), len(rows), a.mode("fts"), rows}, err
}
