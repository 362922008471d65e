package search

import (
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/query/clones"
	"stele-context/internal/text/plural"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/tools/symbols"
)

var FindSimilarTool = call.Declare(call.Tool{
	Name: "find_similar", Group: "search", Mode: call.Standard, ReadOnly: true,
	Description: "Near-duplicates of a symbol, or of the code at document_path and line; with neither, the largest groups of clones. " +
		"Use to find the copies of code that you fix. It compares text, not meaning.",
	Example: "find-similar Client.send --threshold 0.7",
	Text:    render.As(printSimilar),
}, findSimilar)

const (
	defaultSimilarRows = 10
	shownCloneMembers  = 5
)

type findSimilarArgs struct {
	Symbol       string  `json:"symbol" is:"positional" help:"A definition whose copies are sought, as in Client.send."`
	DocumentPath string  `json:"document_path" alias:"document" help:"The file of the code whose copies are sought."`
	Line         int     `json:"line" help:"A line of that code; the whole file unless set."`
	Threshold    float64 `json:"threshold" default:"0.8" help:"The share of word triples in common, from 0.5 to 1."`
	PathPrefix   string  `json:"path_prefix" help:"Search only paths that start with this."`
	Limit        int     `json:"limit" is:"limit" help:"How many copies or groups; 10 unless set."`
	Offset       int     `json:"offset" help:"Copies or groups to skip."`
}

// Similar is the result of find_similar. It has Subject and Results, or else Groups.
type Similar struct {
	Subject   *CodePlace `json:"subject,omitempty"`
	Threshold float64    `json:"threshold"`
	// Total counts results or groups, shown or not.
	Total   int          `json:"total"`
	Results []CloneRow   `json:"results,omitzero"`
	Groups  []CloneGroup `json:"groups,omitzero"`
}

// A CodePlace is a run of lines, and the definition that they are about.
type CodePlace struct {
	DocumentPath string `json:"document_path"`
	StartLine    int    `json:"start_line"`
	EndLine      int    `json:"end_line"`
	Symbol       string `json:"symbol,omitempty"`
}

// A CloneRow is a chunk that resembles the subject, or the first member of its group.
type CloneRow struct {
	CodePlace
	Similarity float64 `json:"similarity"`
	// Resembles gives the subject's lines that match, if it has several chunks.
	Resembles string `json:"resembles,omitempty"`
	Foreign   bool   `json:"generated_or_vendored,omitempty"`
}

// A CloneGroup is Count chunks that resemble the first of them. Members has the first few.
type CloneGroup struct {
	Count         int `json:"count"`
	RepeatedLines int `json:"repeated_lines"`
	// LeastSimilarity is that of the member furthest from the first.
	LeastSimilarity float64    `json:"least_similarity"`
	Members         []CloneRow `json:"members"`
}

func findSimilar(c *call.Call, args *findSimilarArgs) (Similar, error) {
	if args.Threshold < clones.MinThreshold || args.Threshold > 1 {
		return Similar{}, call.UsageError(
			fmt.Sprintf("threshold is %g; it must be from %g to 1.", args.Threshold, clones.MinThreshold),
			"code_search finds code that is only related.")
	}
	prefix, err := c.Prefix(args.PathPrefix)
	if err != nil {
		return Similar{}, err
	}
	options := clones.Options{Threshold: args.Threshold, Prefix: prefix}
	find := copies
	if args.Symbol == "" && args.DocumentPath == "" && args.Line == 0 {
		find = cloneGroups
	}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	result, err := find(c, reader, args, options)
	if err == nil && result.Total == 0 {
		c.Notice("No near-duplicates. %s", c.Searched(func(f index.File) bool { return strings.HasPrefix(f.Path(), prefix) }))
	}
	return result, err
}

func copies(c *call.Call, reader *index.TextReader, args *findSimilarArgs, options clones.Options) (Similar, error) {
	subject, chunks, err := cloneSubject(c, args)
	if err != nil {
		return Similar{}, err
	}
	chunks = slices.DeleteFunc(chunks, func(chunk index.Chunk) bool {
		_, ok := chunk.Signature()
		return !ok
	})
	if len(chunks) == 0 {
		return Similar{}, &call.Error{
			Message: fmt.Sprintf("%s:%s is too short to compare: a chunk needs 22 words to have a signature. It may still have copies.",
				subject.DocumentPath, call.LineRange(subject.StartLine, subject.EndLine)),
			Hint: "agent_grep finds exact copies of a line.",
		}
	}
	if len(chunks) > clones.MaxSubjects {
		chunks = chunks[:clones.MaxSubjects]
		subject.EndLine = chunks[len(chunks)-1].EndLine
		c.Notice("Only the %d chunks up to line %d were compared; document_path and line pick a later one.", len(chunks), subject.EndLine)
	}
	matches, err := clones.Like(c.Ctx, c.View.View, reader, chunks, options)
	if err != nil {
		return Similar{}, err
	}
	result := Similar{Subject: &subject, Threshold: options.Threshold, Total: len(matches)}
	c.Reserve(result)
	result.Results, err = call.Page(c, "results", len(matches), args.Offset, c.RowLimit(args.Limit, defaultSimilarRows), func(i int) (CloneRow, error) {
		row := cloneRow(c, matches[i])
		if like := chunks[matches[i].Subject]; like.StartLine != subject.StartLine || like.EndLine != subject.EndLine {
			row.Resembles = call.LineRange(like.StartLine, like.EndLine)
		}
		return row, nil
	})
	return result, err
}

// cloneSubject returns the whole chunks that hold the code which the arguments name.
func cloneSubject(c *call.Call, args *findSimilarArgs) (CodePlace, []index.Chunk, error) {
	f, first, last, err := namedLines(c, args)
	if err != nil {
		return CodePlace{}, nil, err
	}
	var chunks []index.Chunk
	for n, end := f.ChunkAt(first).Number(), f.ChunkAt(last).Number(); n <= end; n++ {
		chunks = append(chunks, f.Chunk(n))
	}
	place := chunkPlace(chunks[0])
	if len(chunks) > 1 {
		place.EndLine, place.Symbol = chunks[len(chunks)-1].EndLine, args.Symbol
	}
	return place, chunks, nil
}

func namedLines(c *call.Call, args *findSimilarArgs) (f index.File, first, last int, err error) {
	if args.Symbol != "" {
		defs, err := symbols.Picked(c, symbols.Pick{Symbol: args.Symbol, DocumentPath: args.DocumentPath, Line: args.Line})
		if err != nil {
			return f, 0, 0, err
		}
		if defs = resolve.Principal(defs); len(defs) == 0 {
			return f, 0, 0, &call.Error{Message: symbols.NotDefined(c, args.Symbol)}
		}
		if len(defs) > 1 {
			c.Notice("The subject is the first of %d definitions; Type.name, or document_path and line, picks another.", len(defs))
		}
		return defs[0].File, defs[0].Start, defs[0].End, nil
	}
	if args.DocumentPath == "" {
		return f, 0, 0, call.UsageError("A line needs its file.", "Name the file too.")
	}
	switch f, err = c.File(args.DocumentPath); {
	case err != nil:
		return f, 0, 0, err
	case f.Chunks() == 0:
		return f, 0, 0, &call.Error{Message: f.Path() + " is empty."}
	case args.Line > f.Lines():
		return f, 0, 0, call.UsageError(fmt.Sprintf("line=%d is past the %s of %s.", args.Line, plural.Count(f.Lines(), "line", "lines"), f.Path()), "")
	case args.Line == 0:
		return f, 1, f.Lines(), nil
	}
	return f, args.Line, args.Line, nil
}

func cloneGroups(c *call.Call, reader *index.TextReader, args *findSimilarArgs, options clones.Options) (Similar, error) {
	survey, err := clones.Groups(c.Ctx, c.View.View, reader, options)
	if err != nil {
		return Similar{}, err
	}
	c.Notice("Groups omit the licence and imports that open a file, and chunks under 22 words.")
	if survey.ForeignFiles > 0 {
		c.Notice("Left out: %s. A path_prefix that holds only such files searches them.",
			plural.Count(survey.ForeignFiles, "generated or vendored file", "generated or vendored files"))
	}
	result := Similar{Threshold: options.Threshold, Total: len(survey.Groups)}
	abridged := false
	result.Groups, err = call.Page(c, "groups", result.Total, args.Offset, c.RowLimit(args.Limit, defaultSimilarRows), func(i int) (CloneGroup, error) {
		members := survey.Groups[i].Members
		g := CloneGroup{Count: len(members), RepeatedLines: survey.Groups[i].RepeatedLines, LeastSimilarity: call.Round(members[len(members)-1].Similarity, 2)}
		for _, m := range members[:min(len(members), shownCloneMembers)] {
			g.Members = append(g.Members, cloneRow(c, m))
		}
		abridged = abridged || len(g.Members) < g.Count
		return g, nil
	})
	if abridged {
		c.Notice("A group shows %d members; ask about one to list its copies.", shownCloneMembers)
	}
	return result, err
}

func cloneRow(c *call.Call, m clones.Match) CloneRow {
	chunk := c.View.Chunk(m.Chunk)
	return CloneRow{CodePlace: chunkPlace(chunk), Similarity: call.Round(m.Similarity, 2), Foreign: clones.Foreign(chunk.File)}
}

func chunkPlace(chunk index.Chunk) CodePlace {
	place := CodePlace{DocumentPath: chunk.File.Path(), StartLine: chunk.StartLine, EndLine: chunk.EndLine}
	if held := chunk.Symbols(); len(held) > 0 {
		place.Symbol = textfile.Clip(held[0].QualifiedName(), call.SignatureBytes)
	}
	return place
}
