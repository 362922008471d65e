package lang

import "slices"

// A region is a part of a file written in another language, such as a <script> block.
type region struct {
	language   *Language
	start, end int
}

func (s *Scanner) innerScanner() *Scanner {
	if s.inner == nil {
		s.inner = new(Scanner)
	}
	return s.inner
}

// outlineRegions adds the symbols and imports of each region, at the file's own lines.
func (s *Scanner) outlineRegions(regions []region) {
	p := &s.parser
	host := slices.Clone(p.out.Symbols)
	p.out.Symbols = p.out.Symbols[:0]
	for _, r := range regions {
		inner := s.innerScanner().Outline(r.language, p.text[r.start:r.end])
		shift, base := p.line(r.start)-1, len(p.out.Symbols)
		for _, sym := range inner.Symbols {
			for _, line := range []*int{&sym.Start, &sym.Head, &sym.Line, &sym.HeadEnd, &sym.End} {
				*line += shift
			}
			if sym.Parent >= 0 {
				sym.Parent += base
			}
			p.out.Symbols = append(p.out.Symbols, sym)
		}
		for _, imp := range inner.Imports {
			imp.Line += shift
			p.out.Imports = append(p.out.Imports, imp)
		}
	}
	p.loose = host
	p.mergeLoose()
}

// maskRegions masks each region by its own language, in place of the host's masking.
func (s *Scanner) maskRegions(regions []region) {
	m := &s.masker
	host := slices.Clone(m.spans)
	m.spans = m.spans[:0]
	for _, r := range regions {
		for ; len(host) > 0 && host[0].Start < r.end; host = host[1:] {
			if host[0].End <= r.start {
				m.spans = append(m.spans, host[0])
			} else {
				copy(m.code[host[0].Start:host[0].End], m.text[host[0].Start:])
			}
		}
		code, spans := s.innerScanner().Mask(r.language, m.text[r.start:r.end])
		copy(m.code[r.start:], code)
		for _, span := range spans {
			m.spans = append(m.spans, Span{span.Start + r.start, span.End + r.start, span.Comment})
		}
	}
	m.spans = append(m.spans, host...)
}
