package tools

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/lang"
	"stele-context/internal/search"
)

const (
	maxQueryBytes = 16 << 10
	// maxRanked is how deep a ranking can be paged.
	maxRanked = 1000
)

// A question is what the ranked-search tools have in common.
type question struct {
	query, kind, pathPrefix string
	extensions              []string
	limit                   int
	// plain turns off the preference for definitions of names in the query.
	plain bool
}

// An answer is a ranking, and the means to show its chunks. The caller closes it.
type answer struct {
	search.Ranking
	query  *search.Query
	reader *index.TextReader
}

func (a *answer) close() { a.reader.Close() }

// rank is the one implementation behind every ranked-search tool.
func (c *call) rank(q question) (*answer, error) {
	switch {
	case strings.TrimSpace(q.query) == "":
		return nil, usageError("The query is empty.", "Describe the code, or name it.")
	case len(q.query) > maxQueryBytes:
		return nil, usageError(fmt.Sprintf("The query has %d bytes; the limit is %d.", len(q.query), maxQueryBytes), "Keep its most telling lines.")
	}
	prefix, err := c.prefix(q.pathPrefix)
	if err != nil {
		return nil, err
	}
	for i, ext := range q.extensions {
		q.extensions[i] = "." + strings.TrimLeft(strings.ToLower(strings.TrimSpace(ext)), "*.")
	}
	wanted := func(f index.File) bool {
		isDoc := f.Language().Class == lang.Docs
		return !(q.kind == "code" && isDoc || q.kind == "docs" && !isDoc) &&
			(prefix == "" || strings.HasPrefix(f.Path(), prefix)) &&
			(len(q.extensions) == 0 || slices.Contains(q.extensions, strings.ToLower(path.Ext(f.Path()))))
	}
	a := &answer{query: search.Parse(q.query), reader: index.NewTextReader(c.view.Project)}
	a.Ranking, err = search.Rank(c.view.View, a.reader, a.query, search.Options{
		Limit: min(q.limit, maxRanked), Wanted: wanted, DefinitionsFirst: !q.plain,
	})
	if err != nil {
		a.close()
		return nil, err
	}
	if a.Matches == 0 {
		c.notice("No chunk holds any word of the query. %s", c.searched(wanted))
	}
	return a, nil
}

// rankedPage makes a page of rows from an answer, each given the whole text of its chunk.
func rankedPage[R any](c *call, a *answer, offset, limit int, row func(rank int, r *search.Result, whole search.Excerpt) R) ([]R, error) {
	if offset >= len(a.Results) {
		return []R{}, nil
	}
	return page(c, "results", min(a.Matches, maxRanked), offset, min(limit, len(a.Results)-offset), func(i int) (R, error) {
		r := &a.Results[i]
		text, err := r.Text(a.reader)
		return row(i+1, r, a.query.Whole(text, r.Chunk.StartLine)), err
	})
}

// rowLimit settles how many rows a ranked tool gives: zero means its default, and the tier caps it.
func (c *call) rowLimit(asked, fallback int) int {
	switch {
	case asked == 0:
		return fallback
	case c.request.CommandLine:
		return asked
	}
	return min(asked, c.host.tier.maxRows)
}

// qualified returns a symbol's name with its owner's, such as Client.send.
func qualified(s lang.Symbol) string {
	if s.Owner == "" || s.Kind == lang.Section {
		return s.Name
	}
	return s.Owner + "." + s.Name
}

func round(x float64, digits int) float64 {
	scale := math.Pow10(digits)
	return math.Round(x*scale) / scale
}
