package task

import (
	"cmp"
	"hash/maphash"
	"slices"

	"stele-context/internal/index"
	"stele-context/internal/text/terms"
)

const (
	// runWords is how many words in a row show that the task quotes the code.
	runWords = 4
	// The text of readChunks chunks is read for runs, and of perQuote more for each of mostQuotes messages.
	readChunks, perQuote, mostQuotes = 30, 3, 8
	// enoughRuns is as much evidence as quoting can give.
	enoughRuns = 3
)

// A run is the hash of some words in a row.
type run uint64

var runSeed = maphash.MakeSeed()

// eachRun visits the runs of a text. Numbers and single letters, which examples share by chance, are passed over.
func eachRun(text string, visit func(run)) {
	var last [runWords]uint64
	for _, word := range terms.Words([]byte(text)) {
		if len(word) < 2 || word[0] <= '9' {
			continue
		}
		copy(last[:], last[1:])
		if last[runWords-1] = maphash.Bytes(runSeed, word); last[0] != 0 {
			visit(run(maphash.Comparable(runSeed, last)))
		}
	}
}

// findQuotes reads the likeliest chunks, and returns how much of each the task quotes. A run that
// several of them hold is shared out.
func (s *search) findQuotes(reader *index.TextReader) (map[index.ChunkID]float32, error) {
	likely := s.text.best(readChunks)
	for _, quote := range s.task.quotes[:min(len(s.task.quotes), mostQuotes)] {
		likely = append(likely, s.holdersOf(quote)...)
	}
	var chunks []index.ChunkID
	for _, c := range likely {
		chunks = append(chunks, c.id)
	}
	slices.Sort(chunks)
	chunks = slices.Compact(chunks)
	holders, held := map[run]int{}, make([][]run, len(chunks))
	for i, id := range chunks {
		text, err := reader.ChunkText(s.view.Chunk(id))
		if err != nil {
			return nil, err
		}
		eachRun(text, func(r run) {
			if s.task.runs[r] && !slices.Contains(held[i], r) {
				held[i] = append(held[i], r)
				holders[r]++
			}
		})
	}
	quoted := map[index.ChunkID]float32{}
	for i, id := range chunks {
		var sum float32
		for _, r := range held[i] {
			sum += 1 / float32(holders[r])
		}
		quoted[id] = min(sum, enoughRuns) / enoughRuns
	}
	return quoted, nil
}

// holdersOf returns the chunks that hold the most of a message's rarest terms. They count alike, since the
// rarest of all are often values that were filled in.
func (s *search) holdersOf(quote []*term) []scoredChunk {
	const mostTerms = 8
	quote = slices.DeleteFunc(slices.Clone(quote), func(t *term) bool { return t.idf == 0 })
	slices.SortStableFunc(quote, func(a, b *term) int { return cmp.Compare(b.idf, a.idf) })
	held := map[index.ChunkID]float32{}
	var postings []index.Posting
	for i, t := range quote[:min(len(quote), mostTerms)] {
		postings = s.view.AppendPostings(postings[:0], t.text, index.Anywhere)
		for _, p := range postings {
			if _, known := held[p.Chunk]; known || i < mostTerms/2 && s.text.files[p.File].standing == own {
				held[p.Chunk]++
			}
		}
	}
	best := topChunks(s.view, perQuote)
	for id, count := range held {
		if count > 2 {
			best.offer(scoredChunk{id, count})
		}
	}
	return best.kept
}
