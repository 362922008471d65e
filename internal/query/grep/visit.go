package grep

import (
	"bytes"
	"context"

	"stele-context/internal/index"
)

// A Match is one occurrence of a pattern.
type Match struct {
	// Chunk is where the match starts.
	Chunk index.Chunk
	// Text is that of the whole file, valid only while the match is visited.
	Text []byte
	// Start and End are offsets in Text. Line is that of Start.
	Start, End, Line int
}

// VisitMatches calls visit with each match after the first skip, in order of path and offset,
// until it returns false. Files that are skipped whole are not read.
func (r *Result) VisitMatches(ctx context.Context, skip int, visit func(Match) bool) error {
	files := r.Files
	for ; len(files) > 0 && skip >= files[0].Matches; files = files[1:] {
		skip -= files[0].Matches
	}
	return r.visit(ctx, files, func(m Match, _ bool) bool {
		skip--
		return skip >= 0 || visit(m)
	})
}

// VisitChunks calls visit with each chunk that has matches, after the first skip, until it returns
// false. It passes how many matches start there, and the first few of them.
func (r *Result) VisitChunks(ctx context.Context, skip, few int, visit func(first []Match, count int) bool) error {
	files := r.Files
	for ; len(files) > 0 && skip >= files[0].Chunks; files = files[1:] {
		skip -= files[0].Chunks
	}
	var first []Match
	count := 0
	flush := func() bool {
		skip--
		more := skip >= 0 || visit(first, count)
		first, count = first[:0], 0
		return more
	}
	return r.visit(ctx, files, func(m Match, lastInFile bool) bool {
		if count > 0 && m.Chunk.ID != first[0].Chunk.ID && !flush() {
			return false
		}
		if count++; count <= max(few, 1) {
			first = append(first, m)
		}
		return !lastInFile || flush() // before the next file takes the place of this text
	})
}

func (r *Result) visit(ctx context.Context, files []FileCount, visit func(m Match, lastInFile bool) bool) error {
	reader, matcher := index.NewTextReader(r.project), r.pattern.Matcher()
	defer reader.Close()
	for _, f := range files {
		text, err := reader.Text(f.File)
		if err != nil {
			return err
		}
		m, chunks, left := Match{Text: text, Line: 1}, chunkCursor{file: f.File}, f.Matches
		for start, end := range matcher.Matches(ctx, text) {
			chunks.advance(start)
			m.Line += bytes.Count(text[m.Start:start], []byte("\n"))
			m.Chunk, m.Start, m.End = chunks.chunk, start, end
			if left--; !visit(m, left == 0) {
				return nil
			}
			if left == 0 {
				break
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
