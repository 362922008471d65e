package clones

import (
	"cmp"
	"context"
	"runtime/debug"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/minhash"
)

const (
	// manyChunks have 4 MB of signatures.
	manyChunks = 1 << 15
	// maxOpenGroups bounds how many groups a chunk is tried against, which keeps the work linear.
	maxOpenGroups = 256
)

// A Group is two or more chunks, each of which resembles the first.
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
func Groups(ctx context.Context, v *index.View, reader *index.TextReader, o Options) (Survey, error) {
	all := slices.SortedFunc(v.Under(o.Prefix), index.ByPath)
	files := slices.DeleteFunc(slices.Clone(all), Foreign)
	if len(files) == 0 {
		files = all
	}
	texts := newComparer(reader)
	survey := group(ctx, v, texts, files, o)
	survey.ForeignFiles = len(all) - len(files)
	if survey.Chunks > manyChunks {
		debug.FreeOSMemory() // An idle server would hold the tables' pages for minutes.
	}
	return survey, cmp.Or(texts.err, ctx.Err())
}

func group(ctx context.Context, v *index.View, texts *comparer, files []index.File, o Options) Survey {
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
	sets, _ := link(ctx, signatures, o.cutoff())

	// Each chunk joins the latest group of its set whose first member it resembles, or starts one.
	var groups []Group
	type opened struct{ group, first int32 }
	open := map[int32][]opened{}
	start := func(set, first int32) {
		open[set] = append(open[set], opened{int32(len(groups)), first})
		groups = append(groups, Group{Members: []Match{{Chunk: ids[first], Similarity: 1}}})
	}
	join := func(i int32, candidates []opened) bool {
		for _, g := range slices.Backward(candidates[max(0, len(candidates)-maxOpenGroups):]) {
			if minhash.Similarity(&signatures[g.first], &signatures[i]) < o.cutoff() {
				continue
			}
			if s := texts.similarity(v.Chunk(ids[g.first]), v.Chunk(ids[i])); s >= o.Threshold {
				groups[g.group].Members = append(groups[g.group].Members, Match{Chunk: ids[i], Similarity: s})
				delete(texts.known, ids[i]) // Only first members are compared again.
				return true
			}
		}
		return false
	}
	for i := range int32(len(ids)) {
		set := sets.first(i)
		if set == i || ctx.Err() != nil {
			continue
		}
		if open[set] == nil {
			start(set, set)
		}
		if !join(i, open[set]) {
			start(set, i)
		}
	}
	groups = slices.DeleteFunc(groups, func(g Group) bool { return len(g.Members) == 1 })
	for i := range groups {
		order.Stable(groups[i].Members, mostSimilarFirst)
		groups[i].RepeatedLines = repeatedLines(v, groups[i].Members)
	}
	order.Stable(groups, func(a, b Group) int { return cmp.Compare(b.RepeatedLines, a.RepeatedLines) })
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
