package accuracy

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"hash/maphash"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"stele-context/bench/harness"

	"stele-context/internal/index"
	"stele-context/internal/query/clones"
	"stele-context/internal/text/terms"
	"stele-context/internal/workspace"
)

const cloneThreshold = 0.8

// A cloneShare counts how many cases of a kind came out right.
type cloneShare struct{ right, all int }

func (s *cloneShare) add(right bool) {
	if s.all++; right {
		s.right++
	}
}

func (s cloneShare) String() string {
	if s.all == 0 {
		return "no pairs"
	}
	return fmt.Sprintf("%.1f%% of %d", 100*float64(s.right)/float64(s.all), s.all)
}

// Clones checks the clone finder against the exact Jaccard similarity of word triples.
func Clones(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("clones", flag.ExitOnError)
	sample := flags.Int("sample", 500, "how many chunks of each project to compare exactly with all others")
	if err := flags.Parse(args); err != nil || flags.NArg() == 0 || *sample < 1 {
		return errors.New("usage: clones [-sample N] DIR [DIR ...], with N at least 1")
	}
	store, err := os.MkdirTemp("", "stele-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(store)
	rows := [][]string{{
		"Project", "Chunks", "Recall", "Recall, inexact copies", "Precision",
		"Recall of groups", "Precision of groups", "One chunk", "All groups",
	}}
	for i, dir := range flags.Args() {
		harness.Status("%s", dir)
		row, err := cloneProject(ctx, dir, filepath.Join(store, fmt.Sprint(i)), *sample)
		if err != nil {
			return fmt.Errorf("%s: %w", dir, err)
		}
		rows = append(rows, append([]string{filepath.Base(dir)}, row...))
	}
	fmt.Print(harness.MarkdownTable(rows))
	return nil
}

func cloneProject(ctx context.Context, dir, store string, sample int) (row []string, err error) {
	root, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	pool := workspace.NewPool(workspace.Options{StorageDir: store})
	defer pool.Close()
	w, release, err := pool.Open(root)
	if err != nil {
		return nil, err
	}
	defer release()
	err = w.Read(ctx, workspace.Wait{}, func(v *workspace.View) (err error) {
		row, err = cloneRow(ctx, v, sample)
		return err
	})
	return row, err
}

func cloneRow(ctx context.Context, v *workspace.View, sample int) ([]string, error) {
	var chunks []index.Chunk
	for _, f := range slices.SortedFunc(v.Under(""), index.ByPath) {
		for n := range f.Chunks() {
			if _, ok := f.Chunk(n).Signature(); ok {
				chunks = append(chunks, f.Chunk(n))
			}
		}
	}
	if len(chunks) == 0 {
		return nil, errors.New("no chunk is long enough to compare")
	}
	var subjects []index.Chunk
	for _, i := range rand.New(rand.NewPCG(1, 2)).Perm(len(chunks))[:min(sample, len(chunks))] {
		subjects = append(subjects, chunks[i])
	}
	exact, err := exactLikeness(v, subjects, chunks)
	if err != nil {
		return nil, err
	}
	reader := index.NewTextReader(v.Project)
	defer reader.Close()
	options, start := clones.Options{Threshold: cloneThreshold}, time.Now()
	survey, err := clones.Groups(ctx, v.View, reader, options)
	if err != nil {
		return nil, err
	}
	groupsTime, groupOf := time.Since(start), map[index.ChunkID]*clones.Group{}
	for i, g := range survey.Groups {
		for _, m := range g.Members {
			groupOf[m.Chunk] = &survey.Groups[i]
		}
	}

	var recall, inexact, precision, groupRecall, groupPrecision cloneShare
	var times []time.Duration
	for i, subject := range subjects {
		start := time.Now()
		matches, err := clones.Like(ctx, v.View, reader, subjects[i:i+1], options)
		if err != nil {
			return nil, err
		}
		times = append(times, time.Since(start))
		found, group := map[index.ChunkID]bool{}, groupOf[subject.ID]
		for _, m := range matches {
			found[m.Chunk] = true
			precision.add(exact[i][m.Chunk] >= cloneThreshold)
		}
		for id, likeness := range exact[i] {
			if recall.add(found[id]); likeness < 1 {
				inexact.add(found[id])
			}
			if groupable(subject) && groupable(v.Chunk(id)) {
				groupRecall.add(group != nil && group == groupOf[id])
			}
		}
		if group == nil {
			continue
		}
		for _, m := range group.Members {
			// A group claims only that its members resemble the first.
			if first := group.Members[0].Chunk; m.Chunk != subject.ID && (m.Chunk == first || subject.ID == first) {
				groupPrecision.add(exact[i][m.Chunk] >= cloneThreshold)
			}
		}
	}
	return []string{
		fmt.Sprint(len(chunks)), recall.String(), inexact.String(), precision.String(),
		groupRecall.String(), groupPrecision.String(), harness.FormatTime(harness.Median(times)), harness.FormatTime(groupsTime),
	}, nil
}

func groupable(c index.Chunk) bool { return !clones.Foreign(c.File) && !clones.Preamble(c) }

// exactLikeness gives, for each subject, the other chunks at cloneThreshold or above.
func exactLikeness(v *workspace.View, subjects, chunks []index.Chunk) ([]map[index.ChunkID]float64, error) {
	reader, seed := index.NewTextReader(v.Project), maphash.MakeSeed()
	defer reader.Close()
	holders, sizes := map[uint64][]int{}, make([]int, len(subjects))
	likeness := make([]map[index.ChunkID]float64, len(subjects))
	for i, subject := range subjects {
		text, err := reader.ChunkText(subject)
		if err != nil {
			return nil, err
		}
		triples := wordTriples(seed, text)
		sizes[i], likeness[i] = len(triples), map[index.ChunkID]float64{}
		for _, triple := range triples {
			holders[triple] = append(holders[triple], i)
		}
	}
	shared := make([]int, len(subjects))
	for _, chunk := range chunks {
		text, err := reader.ChunkText(chunk)
		if err != nil {
			return nil, err
		}
		clear(shared)
		triples := wordTriples(seed, text)
		for _, triple := range triples {
			for _, i := range holders[triple] {
				shared[i]++
			}
		}
		for i, n := range shared {
			if jaccard := float64(n) / float64(sizes[i]+len(triples)-n); jaccard >= cloneThreshold && subjects[i].ID != chunk.ID {
				likeness[i][chunk.ID] = jaccard
			}
		}
	}
	return likeness, nil
}

// wordTriples returns the distinct runs of three words that the index keeps, as 64-bit hashes.
func wordTriples(seed maphash.Seed, text string) (triples []uint64) {
	var words []string
	for at, word := range terms.Words([]byte(text)) {
		if len(word) <= terms.MaxWord && !terms.IsLongNumber(word) {
			words = append(words, text[at:at+len(word)])
		}
	}
	for i := 3; i <= len(words); i++ {
		triples = append(triples, maphash.Comparable(seed, [3]string(words[i-3:i])))
	}
	slices.Sort(triples)
	return slices.Compact(triples)
}
