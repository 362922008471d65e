package search

import (
	"fmt"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/query/rank"
	"stele-context/internal/query/task"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
)

const (
	// A task's reply lists shownPlaces functions and as many files, and names listedFiles of those in its text.
	shownPlaces, listedFiles = 10, 5
	// It shows the source of up to shownSources places, until it has taskReplyBytes.
	shownSources, taskReplyBytes = 3, 3800
	// leastSourceBytes is the room that makes a further place worth showing.
	leastSourceBytes = 600
)

// A TaskAnswer is what code_search adds when its query is a whole task.
type TaskAnswer struct {
	Files  []string    `json:"files"`
	Places []TaskPlace `json:"places"`
	// Tests are test files that use the first places, or what leads to them.
	Tests []string `json:"tests"`
}

// A TaskPlace is a function that a task may have to change.
type TaskPlace struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
	Symbol  string `json:"symbol"`
	Why     string `json:"why"`
}

func taskReply(c *call.Call, a *answer, ranked []*rank.Result) (_ *TaskAnswer, _ *plain.Text, err error) {
	reply := &TaskAnswer{Tests: []string{}}
	for _, f := range a.task.Files[:min(len(a.task.Files), shownPlaces)] {
		reply.Files = append(reply.Files, f.Path())
	}
	var places []*task.Place
	for _, r := range ranked[:min(len(ranked), shownPlaces)] {
		p := a.placeOf[r]
		places, reply.Places = append(places, p), append(reply.Places, TaskPlace{p.File.Path(), p.Line, p.End, p.QualifiedName(), p.Why()})
	}
	var b plain.Builder
	listPlaces(&b, a.task, reply.Places)
	best := places[:min(len(places), shownSources)]
	for _, f := range task.TestsOf(a.ranker.Code, best) {
		reply.Tests = append(reply.Tests, f.Path())
	}
	if len(reply.Tests) > 0 {
		b.Line("Tests that reach the first: %s", strings.Join(reply.Tests, " "))
	}
	notes := plain.NewNotes(c)
	for _, p := range best {
		if room := taskReplyBytes - b.Len(); err == nil && room >= leastSourceBytes {
			err = showSource(&b, a, notes, p, min(room, chunkBytes))
		}
	}
	return reply, new(b.Text("Likely files and functions for this task, best first:")), err
}

// listPlaces puts the places under their files. A likely file with none of them gets its own best.
func listPlaces(b *plain.Builder, ranking *task.Ranking, places []TaskPlace) {
	for i, f := range ranking.Files {
		within := slices.DeleteFunc(slices.Clone(places), func(p TaskPlace) bool { return p.Path != f.Path() })
		if len(within) == 0 && i >= listedFiles {
			continue
		}
		if best := slices.IndexFunc(ranking.Places, func(p *task.Place) bool { return p.File.ID == f.ID }); len(within) == 0 && best >= 0 {
			p := ranking.Places[best]
			within = append(within, TaskPlace{Line: p.Line, EndLine: p.End, Symbol: p.QualifiedName(), Why: p.Why()})
		}
		b.Line("%s", f.Path())
		for _, p := range within {
			b.Line("  %s", textfile.Clip(fmt.Sprintf("%s: %s", strings.TrimSpace(call.LineRange(p.Line, p.EndLine)+" "+p.Symbol), p.Why), plain.LineBytes))
		}
	}
}

// showSource adds the lines of a place that fit in size bytes and match best. Long documentation
// inside it is left out, since the fault is in the code.
func showSource(b *plain.Builder, a *answer, notes *plain.Notes, p *task.Place, size int) error {
	text, err := linesOf(a.reader, p.File, p.Head, p.End)
	if err != nil {
		return err
	}
	whole := a.query.Whole(text, p.Head)
	shown := whole
	const shortDocumentation = 4
	if skipped := p.FirstCodeLine - whole.First; p.FirstCodeLine > p.HeadEnd+shortDocumentation && skipped < len(whole.Lines) {
		shown = rank.Excerpt{First: p.FirstCodeLine, Lines: whole.Lines[skipped:]}
	}
	// Line numbers take about a tenth.
	shown = a.query.Focus(shown, p.GivenLine, size*9/10)
	chunk := CodeChunk{DocumentPath: p.File.Path(), StartLine: shown.First, EndLine: shown.Last(), Symbol: p.QualifiedName(), Content: shown.String()}
	if len(shown.Lines) < len(whole.Lines) {
		chunk.TrimmedFrom = call.LineRange(whole.First, whole.Last())
	}
	b.Line("%s", chunk.heading())
	notes.OnLines(b, p.File, shown.First, shown.Last())
	chunk.addNumbered(b)
	return nil
}

// linesOf reads only the chunks that hold some lines of a file.
func linesOf(reader *index.TextReader, f index.File, first, last int) (string, error) {
	var lines []string
	start := f.ChunkAt(first)
	for i := start.Number(); i < f.Chunks() && f.Chunk(i).StartLine <= last; i++ {
		chunk := f.Chunk(i)
		text, err := reader.ChunkText(chunk)
		if err != nil {
			return "", err
		}
		lines = append(lines, strings.Split(text, "\n")[:chunk.EndLine-chunk.StartLine+1]...)
	}
	return strings.Join(lines[first-start.StartLine:min(len(lines), last-start.StartLine+1)], "\n"), nil
}
