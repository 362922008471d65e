// Package grep finds exact text and regular expressions in the files of an index view.
//
// The words that a pattern requires choose the candidate files, which are then read and scanned,
// so an answer is that of a plain scan. A search only counts. The matches themselves are found
// again, file by file, for the few that a caller shows.
package grep

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"runtime"
	"slices"
	"time"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/order"
	"stele-context/internal/sys/parallel"
)

// A Result counts the matches of a pattern. It is valid as long as its view.
type Result struct {
	// Files have at least one match each, and are ordered by path.
	Files []FileCount
	Count
	// Scanned is how many files the index could not rule out.
	Scanned int
	// Unfinished are the files that the Budget left no time for. Their matches are not counted.
	Unfinished []index.File

	pattern *Pattern
	project *project.Project
}

// A Count is a number of matches, and of the chunks in which they start.
type Count struct{ Matches, Chunks int }

// A FileCount is the count of one file.
type FileCount struct {
	File index.File
	Count
}

// Search counts the matches in some of the view's files. If one has changed on disk, the error is
// an [*index.StaleError].
func (p *Pattern) Search(ctx context.Context, proj *project.Project, v *index.View, files []index.File) (*Result, error) {
	files = p.candidates(v, files)
	counts := make([]Count, len(files))
	unfinished, err := p.scan(ctx, proj, files, func(ctx context.Context, m *Matcher, i int, text []byte) {
		if n := m.count(ctx, files[i], text); ctx.Err() == nil {
			counts[i] = n
		}
	})
	if err != nil {
		return nil, err
	}
	r := &Result{Scanned: len(files), Unfinished: unfinished, pattern: p, project: proj}
	for i, n := range counts {
		if n.Matches > 0 {
			r.Files = append(r.Files, FileCount{files[i], n})
			r.Matches += n.Matches
			r.Chunks += n.Chunks
		}
	}
	order.Sort(r.Files, func(a, b FileCount) int { return index.ByPath(a.File, b.File) })
	return r, nil
}

// candidates returns those of some files that the index cannot rule out.
func (p *Pattern) candidates(v *index.View, files []index.File) []index.File {
	// The words that describe a media file are not in it.
	return slices.DeleteFunc(slices.Clone(candidates(v, p.need, files)), func(f index.File) bool { return f.Traits()&extract.Media != 0 })
}

// Budget is how long a search may read files. Only tests change it.
var Budget = 20 * time.Second

// scan visits the text of each file, on all cores, and returns the files that it did not finish in time.
func (p *Pattern) scan(ctx context.Context, proj *project.Project, files []index.File, visit func(ctx context.Context, m *Matcher, i int, text []byte)) (unfinished []index.File, err error) {
	finished := make([]bool, len(files))
	work := func(ctx context.Context, _ int, jobs iter.Seq[int]) error {
		reader, m := index.NewTextReader(proj), p.Matcher()
		defer reader.Close()
		for i := range jobs {
			text, err := reader.Text(files[i])
			if err != nil {
				return err
			}
			visit(ctx, m, i, text)
			finished[i] = ctx.Err() == nil
		}
		return nil
	}
	timed, stop := context.WithTimeout(ctx, Budget)
	defer stop()
	// With a second worker, one slow file leaves time for the others.
	err = index.Guard(func() error { return parallel.Run(timed, max(2, runtime.GOMAXPROCS(0)), len(files), work) })
	if ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded) {
		return nil, cmp.Or(ctx.Err(), err)
	}
	for i, f := range files {
		if !finished[i] {
			unfinished = append(unfinished, f)
		}
	}
	return unfinished, nil
}

func (m *Matcher) count(ctx context.Context, f index.File, text []byte) (n Count) {
	chunks := chunkCursor{file: f}
	for start := range m.Matches(ctx, text) {
		n.Matches++
		if chunks.advance(start) {
			n.Chunks++
		}
	}
	return n
}

// A chunkCursor follows rising offsets through the chunks of a file.
type chunkCursor struct {
	file  index.File
	chunk index.Chunk
	next  int
}

// advance moves to the chunk that holds an offset, and reports whether that is another one.
func (c *chunkCursor) advance(offset int) (moved bool) {
	for offset >= c.chunk.End && c.next < c.file.Chunks() {
		c.chunk, moved = c.file.Chunk(c.next), true
		c.next++
	}
	return moved
}
