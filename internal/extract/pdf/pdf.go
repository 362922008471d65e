// Package pdf takes the text out of a PDF, page by page.
//
// Every byte that is decoded or parsed is charged to one budget, which grows with the file's size
// up to a cap. No input therefore takes more than linear time, however its objects refer to each other.
package pdf

import (
	"bytes"
	"errors"
)

// The reasons why a file gives no text.
var (
	ErrDamaged   = errors.New("not a PDF, or its pages cannot be read")
	ErrEncrypted = errors.New("the PDF is encrypted")
	ErrNoText    = errors.New("the PDF has no text, as when its pages are scanned")
	ErrUnmapped  = errors.New("the PDF's fonts do not say which characters they draw")
	ErrBudget    = errors.New("the PDF unpacks to more than the limit")
)

const (
	// A file may cost baseWork, and workPerByte for each of its bytes, but never more than maxWork.
	baseWork    = 16 << 20
	workPerByte = 128
	maxWork     = 512 << 20
	// itemWork is the charge for a value or table entry, which takes about that much memory.
	itemWork = 16

	maxStreamBytes = 64 << 20
	maxTextBytes   = 16 << 20
	maxObjects     = 1 << 20
	// maxDepth bounds the nesting of values, references, the page tree and forms.
	maxDepth = 48
	// headerBytes is how far into the file readers accept its header.
	headerBytes = 1024
)

// A budget is the work that may still be done. Once it is overdrawn, everything reads as empty.
type budget struct{ left int }

func (b *budget) spend(n int) bool {
	b.left -= min(n, b.left+1)
	return b.left >= 0
}

func (b *budget) exhaust() { b.left = -1 }

func (b *budget) exhausted() bool { return b.left < 0 }

// Pages returns the text of each page: UTF-8 lines that end in a newline, or "" for a page without
// text. The error is one of this package's.
func Pages(data []byte) ([]string, error) {
	return pagesWithin(data, &budget{min(baseWork+workPerByte*len(data), maxWork)})
}

func pagesWithin(data []byte, b *budget) ([]string, error) {
	header := bytes.Index(data[:min(len(data), headerBytes)], []byte("%PDF-"))
	if header < 0 {
		return nil, ErrDamaged
	}
	d := newDocument(data[header:], b)
	if d.readXrefs() {
		if pages, err := d.text(); !d.broken || b.exhausted() {
			return pages, err
		}
	}
	d = newDocument(data[header:], b)
	d.scanObjects()
	return d.text()
}

func (d *document) text() ([]string, error) {
	if d.trailer["Encrypt"] != nil {
		return nil, ErrEncrypted
	}
	var texts []string
	size, mapped, unmapped := 0, 0, 0
	for _, p := range d.pages() {
		out := d.draw(p)
		mapped, unmapped = mapped+out.mapped, unmapped+out.unmapped
		text := out.String()
		if size += len(text); size > maxTextBytes {
			d.exhaust()
		}
		texts = append(texts, text)
	}
	switch {
	case d.exhausted():
		return nil, ErrBudget
	case unmapped > mapped:
		return nil, ErrUnmapped
	case len(texts) == 0 || size == 0 && (d.broken || d.undecodable):
		d.broken = true
		return nil, ErrDamaged
	case size == 0:
		return nil, ErrNoText
	}
	return texts, nil
}

type page struct {
	contents  any
	resources dict
}

func (d *document) pages() (pages []page) {
	seen := map[ref]bool{}
	var walk func(node any, resources dict, depth int)
	walk = func(node any, resources dict, depth int) {
		if r, ok := node.(ref); ok {
			if seen[r] {
				return
			}
			seen[r] = true
		}
		n := d.dict(node)
		if depth > maxDepth || !d.spend(4*itemWork) {
			return
		}
		if own := d.dict(n["Resources"]); own != nil {
			resources = own
		}
		// A lost page keeps its place, so that later ones keep their numbers.
		if n["Kids"] == nil && d.name(n["Type"]) != "Pages" && (n != nil || depth > 0) {
			pages = append(pages, page{n["Contents"], resources})
		}
		for _, kid := range d.array(n["Kids"]) {
			walk(kid, resources, depth+1)
		}
	}
	walk(d.dict(d.trailer["Root"])["Pages"], nil, 0)
	return pages
}
