package extract

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
)

// A notebook is a Jupyter file of format 4, less its outputs.
type notebook struct {
	cells    []notebookCell
	metadata struct {
		Kernel struct{ Language string } `json:"kernelspec"`
		Info   struct {
			Name      string
			Extension string `json:"file_extension"`
		} `json:"language_info"`
	}
}

type notebookCell struct {
	kind   string
	source []sourceString
}

// A sourceString is one string of a cell's source, with the line of the file that it stands on.
type sourceString struct {
	text string
	line int
}

// readNotebook replaces a notebook's text by that of its cells, in the kernel's language. Each source
// line keeps its line of the file, unless an earlier one has taken that. Prose becomes comments.
// A file that is no such notebook is left as it is.
func readNotebook(f *Facts) (cells []lang.Cell) {
	book, ok := parseNotebook(f.Text)
	if !ok {
		return nil
	}
	language := book.language()
	var text []byte
	lines := 0
	for _, cell := range book.cells {
		first, isOpen, isCode := 0, false, cell.isCode()
		for _, s := range cell.source {
			for line := range strings.Lines(strings.ReplaceAll(s.text, "\r\n", "\n")) {
				if isOpen {
					text = text[:len(text)-1] // A string without a newline goes on in the next.
				} else {
					for lines++; lines < s.line; lines++ {
						text = append(text, '\n')
					}
					if comment := language.LineComment(); comment != "" && (!isCode || line[0] == '!') {
						text = append(text, comment+" "...)
					}
				}
				first, isOpen = cmp.Or(first, lines), !strings.HasSuffix(line, "\n")
				text = append(append(text, strings.TrimSuffix(line, "\n")...), '\n')
			}
		}
		cells = append(cells, lang.Cell{First: cmp.Or(first, lines+1), Last: lines})
	}
	// The lines before the first source count as its cell's.
	for _, cell := range cells {
		f.PageStarts = append(f.PageStarts, cell.First)
	}
	if i := slices.IndexFunc(cells, func(c lang.Cell) bool { return c.First <= c.Last }); i >= 0 {
		f.PageStarts[i] = 1
	}
	f.Text, f.Language, f.Traits = text, language, Derived|Notebook
	return cells
}

// isCode reports whether a cell is in the kernel's language. Most cell magics, as %%bash, choose another.
func (c notebookCell) isCode() bool {
	if len(c.source) > 0 && strings.HasPrefix(c.source[0].text, "%%") {
		return c.kind == "code" && slices.Contains([]string{"%%time", "%%timeit", "%%capture", "%%prun"}, strings.Fields(c.source[0].text)[0])
	}
	return c.kind == "code"
}

func (n *notebook) language() *lang.Language {
	name := cmp.Or(n.metadata.Info.Name, n.metadata.Kernel.Language, "python")
	l := cmp.Or(lang.ByName(name), lang.Detect("cell"+n.metadata.Info.Extension, nil))
	if l.Class != lang.Code || l.IsTemplate() || strings.EqualFold(name, "matlab") || strings.EqualFold(name, "octave") {
		return lang.Text // Their .m is not Objective-C's.
	}
	return l
}

// A notebookReader walks JSON that is known to be valid, and counts its lines.
type notebookReader struct {
	*json.Decoder
	text          []byte
	line, counted int
}

func parseNotebook(text []byte) (book notebook, ok bool) {
	if !json.Valid(text) {
		return book, false
	}
	r := &notebookReader{Decoder: json.NewDecoder(bytes.NewReader(text)), text: text, line: 1}
	r.object(func(key string) {
		switch key {
		case "metadata":
			_ = r.Decode(&book.metadata) // A field of another type stays empty.
		case "cells":
			ok = r.group('[', func() { book.cells = append(book.cells, r.cell()) })
		default:
			r.skip()
		}
	})
	return book, ok
}

func (r *notebookReader) cell() (cell notebookCell) {
	addString := func() {
		var s string
		_ = r.Decode(&s) // What is no string adds nothing.
		end := int(r.InputOffset())
		r.line, r.counted = r.line+bytes.Count(r.text[r.counted:end], []byte("\n")), end
		cell.source = append(cell.source, sourceString{s, r.line})
	}
	r.object(func(key string) {
		switch {
		case key == "cell_type":
			_ = r.Decode(&cell.kind)
		case key != "source":
			r.skip()
		case r.peek() == '[':
			r.group('[', addString)
		default:
			addString()
		}
	})
	return cell
}

// peek returns the first byte of the next value.
func (r *notebookReader) peek() byte {
	return bytes.TrimLeft(r.text[r.InputOffset():], " \t\r\n:,")[0]
}

func (r *notebookReader) skip() { _ = r.Decode(new(json.RawMessage)) }

// group calls read for each item of an array or object. It skips a value of another type, and reports false.
func (r *notebookReader) group(open byte, read func()) bool {
	if r.peek() != open {
		r.skip()
		return false
	}
	for _, _ = r.Token(); r.More(); {
		read()
	}
	_, _ = r.Token()
	return true
}

func (r *notebookReader) object(read func(key string)) {
	r.group('{', func() {
		token, _ := r.Token()
		key, _ := token.(string)
		read(key)
	})
}
