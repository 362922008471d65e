package plain

import (
	"cmp"
	"strings"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/index"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

// A Source gives the lines of indexed files. After a failure it gives none, and Close reports why.
type Source struct {
	c      *call.Call
	reader *index.TextReader
	// chunks holds the lines of the chunks that were read.
	chunks map[index.ChunkID][]string
	err    error
}

// NewSource returns a source for the call's view.
func NewSource(c *call.Call) *Source {
	return &Source{c: c, reader: index.NewTextReader(c.View.Project), chunks: map[index.ChunkID][]string{}}
}

// Close stores the first failure to read in err, unless that has one already.
func (s *Source) Close(err *error) {
	s.reader.Close()
	*err = cmp.Or(*err, s.err)
}

// Line returns one line of a file, or "" if it has none of that number.
func (s *Source) Line(f index.File, line int) string {
	if line < 1 || line > f.Lines() || s.err != nil {
		return ""
	}
	chunk := f.ChunkAt(line)
	lines, ok := s.chunks[chunk.ID]
	if !ok {
		var text string
		text, s.err = s.reader.ChunkText(chunk)
		lines = strings.Split(text, "\n")
		s.chunks[chunk.ID] = lines
	}
	if line-chunk.StartLine >= len(lines) {
		return ""
	}
	return lines[line-chunk.StartLine]
}

// Signature returns the heading of a definition as one line.
func (s *Source) Signature(d resolve.Definition) string {
	const maxLines = 12
	var words []string
	for line := max(d.Head, d.Line-2); line <= min(d.HeadEnd, d.Line+maxLines); line++ {
		words = append(words, strings.Fields(textfile.Clip(s.Line(d.File, line), 4*LineBytes))...)
	}
	text := strings.NewReplacer("( ", "(", ", )", ")", " )", ")").Replace(strings.Join(words, " "))
	return textfile.Clip(strings.TrimRight(text, " {:"), LineBytes)
}

// Numbered adds lines of a file with their numbers until the builder has size bytes, and returns the
// last line that it added. Indentation stays as it is, so that the text can be copied into an edit.
func (s *Source) Numbered(b *Builder, f index.File, first, last, size int) int {
	const longLine = 2000
	last = min(last, f.Lines())
	for line := first; line <= last; line++ {
		text := textfile.Clip(s.Line(f, line), longLine)
		if line > first && b.Len()+len(text) > size {
			return line - 1
		}
		if text == "" {
			b.Line("")
		} else {
			b.Line("%d %s", line, text)
		}
	}
	return last
}
