package lang

import (
	"math"
	"slices"

	"stele-context/internal/extract/bind"
	"stele-context/internal/text/textfile"
)

// A Scanner outlines and masks files, reusing its buffers from one to the next. The zero value is
// ready for use. It is not safe for concurrent use. Text must have LF line ends and no byte order
// mark; it need not be valid UTF-8.
type Scanner struct {
	// Path is that of the next file. A component is named after it.
	Path string
	// Cells are the lines of each cell, if the next text is a notebook's.
	Cells []Cell

	cutter cutter
	masker masker
	parser parser
	inner  *Scanner // for embedded languages
	// regions are the embedded parts of the text that was last outlined.
	regions []region
	scripts []script // of the template that was last outlined
	reader  bind.Reader
	symbols []bind.Symbol
}

// A parser holds the state of one outline.
type parser struct {
	g        *grammar
	text     []byte
	code     []byte // text, masked
	masked   []byte // code before the rewrite, kept for a language with readHidden
	comments []Span
	markup   []int   // where JSX elements start
	lines    []int32 // where each line starts
	lastLine int
	// ends holds, at the offset of each opening bracket, the end of its group: negated if unclosed.
	ends  []int32
	stack []int32

	tokens     []token      // of the statements being read, outermost first
	statements []*statement // one for each depth
	depth      int
	captures   []capture
	steps      int // left for the present match

	out   Outline
	loose []Symbol // found outside the walk, in file order, such as C macros
}

// Outline returns what text declares and imports. The result's slices are valid until the next call
// on s; its strings are copies and may be kept. Text of 2 GiB or more has an empty outline.
func (s *Scanner) Outline(l *Language, text []byte) Outline {
	s.outline(l, text)
	if len(s.Cells) > 0 {
		s.parser.addCells(s.Cells)
	}
	return s.parser.out
}

func (s *Scanner) outline(l *Language, text []byte) {
	g, p := l.grammar(), &s.parser
	p.out = Outline{Symbols: p.out.Symbols[:0], Imports: p.out.Imports[:0]}
	s.regions, s.scripts = nil, nil
	if len(text) >= math.MaxInt32 || g.rules == nil && g.finish == nil && g.embeds == nil && l.page == nil && l.template == nil {
		return
	}
	if l.page != nil {
		s.outlinePage(readPage(&s.masker, l, text))
	} else {
		s.masker.run(g, text, true)
		p.reset(&s.masker)
	}
	if l.template != nil {
		s.outlineTemplate(l, text)
	}
	if l.readHidden != nil {
		p.masked = append(p.masked[:0], p.code...)
	}
	if g.rules != nil {
		p.nest()
		p.walk(0, len(text), g.named["top"], -1)
	}
	if len(p.loose) > 0 {
		p.mergeLoose()
	}
	if g.finish != nil {
		g.finish(p)
	}
	if g.embeds != nil {
		s.outlineRegions(g.embeds(text))
	}
}

// Mask returns a copy of text in which comments and the contents of strings are spaces, and where
// they were, in order. Newlines, quotes and interpolated code stay; each stretch of string around
// an interpolation is a span of its own. JSX text is a string and a Python docstring a comment.
// Both results are valid until the next call on s.
func (s *Scanner) Mask(l *Language, text []byte) (code []byte, spans []Span) {
	switch g := l.grammar(); {
	case l.page != nil:
		s.maskRegions(readPage(&s.masker, l, text).regions)
	case l.template != nil:
		s.masker.run(g, text, false)
		s.masker.str(0, 0, len(text), len(text))
	default:
		if s.masker.run(g, text, false); g.embeds != nil {
			s.maskRegions(g.embeds(text))
		}
	}
	if l.template != nil {
		s.maskTemplate(s.cut(l.template, text))
	}
	return s.masker.code, s.masker.spans
}

// Comments returns the comments of the text that was just outlined, in order, at less cost than
// Mask. The outline stays valid.
func (s *Scanner) Comments(l *Language, text []byte) []Span {
	if g := l.grammar(); (g.rules != nil || g.finish != nil) && g.embeds == nil && !g.docStrings {
		return s.parser.comments
	}
	_, spans := s.Mask(l, text)
	return slices.DeleteFunc(spans, func(s Span) bool { return !s.Comment })
}

func (p *parser) reset(m *masker) {
	p.g, p.text, p.code, p.comments, p.markup = m.g, m.text, m.code, m.spans, m.markup
	p.loose, p.lines, p.lastLine = p.loose[:0], append(p.lines[:0], 0), 1
	for i := textfile.LineEnd(p.text, 0) + 1; i < len(p.text); i = textfile.LineEnd(p.text, i) + 1 {
		p.lines = append(p.lines, int32(i))
	}
}

// nest works out where every group ends.
func (p *parser) nest() {
	if p.g.foldCase {
		for i, c := range p.code {
			if isUpper(c) {
				p.code[i] = c | 0x20
			}
		}
	}
	if p.g.rewrite != nil {
		p.g.rewrite(p)
	}
	p.ends = slices.Grow(p.ends[:0], len(p.code))[:len(p.code)]
	if !p.pair() {
		p.pairByIndentation()
	}
	if p.g.indented {
		p.bracesFromIndentation()
	}
}
