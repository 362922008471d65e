package grep

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/longtest"
)

// A corpus is a project on disk, its index, and the text of its files.
type corpus struct {
	t       *testing.T
	project *project.Project
	view    *index.View
	texts   map[string]string
}

func newCorpus(t *testing.T, files map[string]string) *corpus {
	t.Setenv("HOME", t.TempDir())
	p, err := project.Open(t.TempDir(), project.Options{StorageDir: t.TempDir()})
	c := &corpus{t: t, project: p, view: index.Empty(), texts: map[string]string{}}
	c.check(err)
	c.add(files)
	return c
}

func (c *corpus) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *corpus) write(name, text string) {
	c.check(os.WriteFile(filepath.Join(c.project.Root, name), []byte(text), 0o644))
}

// add writes the files and indexes them as one more segment.
func (c *corpus) add(files map[string]string) {
	var builder index.Builder
	var extractor extract.Extractor
	for _, name := range slices.Sorted(maps.Keys(files)) {
		raw := []byte(files[name])
		c.write(name, files[name])
		builder.Add(extractor.Extract(name, raw), sha256.Sum256(raw))
	}
	segment, err := index.NewSegment(slices.Concat(builder.Finish()...))
	c.check(err)
	c.view = c.view.With([]*index.Segment{segment}, nil)
	maps.Copy(c.texts, files)
}

func (c *corpus) try(ctx context.Context, p *Pattern) (*Result, error) {
	return p.Search(ctx, c.project, c.view, slices.Collect(c.view.Under("")))
}

func (c *corpus) search(p *Pattern) *Result {
	r, err := c.try(c.t.Context(), p)
	c.check(err)
	return r
}

func (c *corpus) matches(r *Result, skip int) (all []string) {
	c.check(r.VisitMatches(c.t.Context(), skip, func(m Match) bool {
		all = append(all, fmt.Sprint(m.Chunk.File.Path(), " ", m.Line, m.Start, m.End))
		return true
	}))
	return all
}

func (c *corpus) plainMatches(scan func([]byte) [][2]int) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(c.texts)) {
		text := []byte(c.texts[name])
		for _, at := range scan(text) {
			all = append(all, fmt.Sprint(name, " ", 1+bytes.Count(text[:at[0]], []byte("\n")), at[0], at[1]))
		}
	}
	return all
}

func TestIndexedSearchEqualsAPlainScan(t *testing.T) {
	const names, rounds = 40, 6
	patterns := longtest.Rounds(50, 300)
	rng := rand.New(rand.NewPCG(7, 7))
	name := func() string { return fmt.Sprintf("f%02d.txt", rng.IntN(names)) }
	c := newCorpus(t, nil)
	narrowed := 0
	for range rounds {
		edits := map[string]string{} // most replace a file of an earlier segment
		for range names / 2 {
			edits[name()] = randomText(rng, 30)
		}
		c.add(edits)
		for range patterns {
			pattern, s := randomPattern(rng, c.texts[name()])
			p := compile(t, pattern, s)
			r := c.search(p)
			want := c.plainMatches(plainScanner(pattern, s, p.multiline))
			skip := rng.IntN(2) * rng.IntN(len(want)+1)
			if got := c.matches(r, skip); r.Matches != len(want) || !slices.Equal(got, want[skip:]) {
				t.Fatalf("%q %+v, skipping %d of %d:\n got %q\nwant %q", pattern, s, skip, r.Matches, got, want)
			}
			if want != nil && r.Scanned < c.view.Files {
				narrowed++
			}
		}
	}
	if narrowed < rounds*patterns/5 {
		t.Errorf("the index took part in only %d searches that matched", narrowed)
	}
}

func TestOnlyFilesWithTheRequiredWordsAreRead(t *testing.T) {
	c := newCorpus(t, map[string]string{
		"1.txt": "lockMutex(user)", "2.txt": "unlockMutex(group)", "3.txt": "Café user", "4.txt": "0xDEADBEEF",
	})
	for _, want := range []struct {
		pattern        string
		scanned, found int
	}{
		{`ockMut`, 2, 2}, {`Mutex\(user`, 1, 1}, {`Mutex.*group`, 1, 1}, {`unlock\w+|Café`, 2, 2},
		{`(?i)CAFÉ`, 1, 1}, {`CAFÉ`, 1, 0}, {`absent`, 0, 0},
		{`DEAD`, 4, 1}, {`user|\d+`, 4, 3},
	} {
		if r := c.search(compile(t, want.pattern, regex)); r.Scanned != want.scanned || len(r.Files) != want.found {
			t.Errorf("read %d files and matched in %d, want %+v", r.Scanned, len(r.Files), want)
		}
	}
}

func TestChunksShareOutTheMatches(t *testing.T) {
	paragraph := strings.Repeat("one needle among the words of this line\n", 30) + "\n"
	c := newCorpus(t, map[string]string{"a.txt": strings.Repeat(paragraph, 9), "b.txt": "hay", "c.txt": "needle"})
	r := c.search(compile(t, "needle", Syntax{}))
	if r.Matches != 271 || r.Chunks < 4 {
		t.Fatalf("counted %+v", r.Count)
	}
	for skip := range r.Chunks + 1 {
		seen := 0
		c.check(r.VisitChunks(t.Context(), skip, 3, func(first []Match, count int) bool {
			m := first[0]
			want := bytes.Count(m.Text[m.Chunk.Start:m.Chunk.End], []byte("needle"))
			if count != want || len(first) != min(want, 3) || m.Line < m.Chunk.StartLine || m.Line > m.Chunk.EndLine {
				t.Errorf("chunk at line %d: %d of %d matches, want %d", m.Chunk.StartLine, len(first), count, want)
			}
			seen++
			return true
		}))
		if seen != r.Chunks-skip {
			t.Errorf("visited %d chunks after skipping %d of %d", seen, skip, r.Chunks)
		}
	}
}

func TestAChangedFileIsReportedNotSearched(t *testing.T) {
	c := newCorpus(t, map[string]string{"a.txt": "needle one"})
	p := compile(t, "needle", Syntax{})
	r := c.search(p)
	c.write("a.txt", "one needle")
	_, counting := c.try(t.Context(), p)
	for _, err := range []error{counting, r.VisitMatches(t.Context(), 0, func(Match) bool { return true })} {
		if stale, ok := errors.AsType[*index.StaleError](err); !ok || stale.Path != "a.txt" {
			t.Errorf("got %v", err)
		}
	}
}

func TestCancellingStopsInsideAFile(t *testing.T) {
	c := newCorpus(t, map[string]string{"a.txt": "one two\nthree\n"})
	p := compile(t, `\w+`, regex)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	seen := 0
	err := c.search(p).VisitMatches(ctx, 0, func(Match) bool {
		cancel()
		seen++
		return true
	})
	if seen != 1 || !errors.Is(err, context.Canceled) {
		t.Errorf("visited %d matches, then %v", seen, err)
	}
	if _, err := c.try(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled search gave %v", err)
	}
}
