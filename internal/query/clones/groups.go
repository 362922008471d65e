package clones

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/text/minhash"
)

// manyChunks have 4 MB of signatures.
const manyChunks = 1 << 15

// A Group is two or more chunks, each of which resembles another of them.
type Group struct {
	// Members starts with the first by path. The others follow by their similarity to it.
	Members []Match
	// RepeatedLines counts the lines of all members but the longest.
	RepeatedLines int
}

// A Survey is the clones of a project.
type Survey struct {
	// Groups has those with the most repeated lines first.
	Groups []Group
	// Chunks counts those that were compared, and ForeignFiles the files left out.
	Chunks, ForeignFiles int
}

// Preamble reports whether a chunk is the licence and imports that open a source file. These would
// be the largest group of most projects.
func Preamble(c index.Chunk) bool {
	return c.StartLine == 1 && c.Kind == 0 && c.File.Chunks() > 1 && c.File.Language().Class == lang.Code
}

// Groups finds all groups of clones. It leaves out preambles, and foreign files unless there are no others.
func Groups(ctx context.Context, v *index.View, o Options) (Survey, error) {
	all := slices.SortedFunc(v.Under(o.Prefix), index.ByPath)
	files := slices.DeleteFunc(slices.Clone(all), Foreign)
	if len(files) == 0 {
		files = all
	}
	survey := group(ctx, v, files, o.Cutoff())
	survey.ForeignFiles = len(all) - len(files)
	if survey.Chunks > manyChunks {
		debug.FreeOSMemory() // An idle server would hold the tables' pages for minutes.
	}
	return survey, ctx.Err()
}

func group(ctx context.Context, v *index.View, files []index.File, cutoff float64) Survey {
	most := 0
	for _, f := range files {
		most += f.Chunks()
	}
	ids, signatures := make([]index.ChunkID, 0, most), make([]minhash.Signature, 0, most)
	for chunk, signature := range signed(ctx, files) {
		if !Preamble(chunk) {
			ids, signatures = append(ids, chunk.ID), append(signatures, signature)
		}
	}
	sets, _ := link(ctx, signatures, cutoff)

	var groups []Group
	places := map[int32]int{}
	for i := range int32(len(ids)) {
		first := sets.first(i)
		if first == i {
			continue
		}
		if _, ok := places[first]; !ok {
			places[first] = len(groups)
			groups = append(groups, Group{Members: []Match{{Chunk: ids[first], Similarity: 1}}})
		}
		g := &groups[places[first]]
		g.Members = append(g.Members, Match{Chunk: ids[i], Similarity: minhash.Similarity(&signatures[first], &signatures[i])})
	}
	for i := range groups {
		slices.SortStableFunc(groups[i].Members, mostSimilarFirst)
		groups[i].RepeatedLines = repeatedLines(v, groups[i].Members)
	}
	slices.SortStableFunc(groups, func(a, b Group) int { return cmp.Compare(b.RepeatedLines, a.RepeatedLines) })
	return Survey{Groups: groups, Chunks: len(ids)}
}

func repeatedLines(v *index.View, members []Match) int {
	total, longest := 0, 0
	for _, m := range members {
		chunk := v.Chunk(m.Chunk)
		lines := chunk.EndLine - chunk.StartLine + 1
		total, longest = total+lines, max(longest, lines)
	}
	return total - longest
}
