package index

import (
	"bytes"
	"path"
	"sort"

	"stele-context/internal/extract"
	"stele-context/internal/text/terms"
)

// A file with the Derived trait has an entry in the derived section: the first line of each page
// or cell, as a uint32, and then its text. The record has the text's size, which gives the number of pages.

func (b *Builder) addDerived(f *extract.Facts) {
	for _, line := range f.PageStarts {
		b.derived = le.AppendUint32(b.derived, uint32(line))
	}
	b.derived = append(b.derived, f.Text...)
}

// addMedia makes a media file's chunk match its name and description, but not the closing
// "bytes N", which every one of them has.
func (b *Builder) addMedia(f *extract.Facts) {
	b.sketch.Reset()
	description, _, _ := bytes.Cut(f.Text, []byte(" bytes "))
	for _, word := range terms.Words(append([]byte(path.Base(f.Path)+" "), description...)) {
		if s, _ := b.spelling(word); s != nil {
			s.count = 1
		}
	}
}

// derivedText returns a copy of part of the stored text.
func (f File) derivedText(buf []byte, start, end int) []byte {
	at := f.part.field(f.n+1, fileDerived) - f.Bytes()
	return append(buf, f.part.read(derivedSection, at+start, end-start)...)
}

// Pages returns how many pages a PDF has or cells a notebook, and 0 for any other file.
func (f File) Pages() int {
	if f.Traits()&extract.Derived == 0 {
		return 0
	}
	return (f.part.field(f.n+1, fileDerived) - f.part.field(f.n, fileDerived) - f.Bytes()) / 4
}

// Page returns the page of a PDF that holds the chunk, from 1, and 0 for any other file.
func (c Chunk) Page() int {
	if c.File.Traits()&extract.Notebook != 0 {
		return 0
	}
	return c.division()
}

// Cell returns the cell of a notebook that holds the chunk, from 1, and 0 for any other file.
func (c Chunk) Cell() int {
	if c.File.Traits()&extract.Notebook == 0 {
		return 0
	}
	return c.division()
}

func (c Chunk) division() int {
	f := c.File
	starts := f.part.read(derivedSection, f.part.field(f.n, fileDerived), 4*f.Pages())
	return sort.Search(f.Pages(), func(i int) bool { return u32(starts, 4*i) > c.StartLine })
}
