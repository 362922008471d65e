package xref

import (
	"bytes"
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// maxMaskedBytes is how much text a resolver keeps with its mask.
const maxMaskedBytes = 4 << 20

// A masked is a file's text and, once asked for, the same without comments and strings.
type masked struct {
	text, code []byte
	spans      []lang.Span
	// kept says that the slices are copies. Otherwise they hold only until the next file is read.
	kept bool
}

// A maskCache keeps the files that are searched more than once, as they are when a trace asks
// for one name after another.
type maskCache struct {
	// files has nil for one that was searched once.
	files map[index.FileID]*masked
	bytes int
}

// searched returns the text of a file that is about to be searched for a name.
func (r *resolver) searched(f index.File) *masked {
	c := &r.masks
	m, seen := c.files[f.ID]
	if m != nil {
		return m
	}
	if c.files == nil {
		c.files = map[index.FileID]*masked{}
	}
	m, c.files[f.ID] = &masked{text: r.text(f)}, nil
	if seen && c.bytes+len(m.text) <= maxMaskedBytes {
		m.text, m.kept = bytes.Clone(m.text), true
		c.files[f.ID], c.bytes = m, c.bytes+len(m.text)
	}
	return m
}

func (r *resolver) mask(f index.File, m *masked) (code []byte, spans []lang.Span) {
	if m.code == nil {
		if m.code, m.spans = r.scanner.Mask(f.Language(), m.text); m.kept {
			m.code, m.spans = bytes.Clone(m.code), slices.Clone(m.spans)
		}
	}
	return m.code, m.spans
}
