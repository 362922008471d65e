package pdf

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"
)

// A font gives the text and width of each code. Widths are in units of the font's size.
type font struct {
	cmap
	composite bool
	// utf16 says that the codes are themselves the text.
	utf16        bool
	widths       map[int]float64
	defaultWidth float64
	// height corrects the size of a Type 3 font, which may choose its own units.
	height float64
}

// symbolicFlag marks a font whose glyphs lie outside the standard Latin set.
const symbolicFlag = 4

func (d *document) font(v any) *font {
	r, shared := v.(ref)
	if f := d.fonts[r]; shared && f != nil {
		return f
	}
	head := d.dict(v)
	if head == nil || !d.spend(256*itemWork) {
		return &font{height: 1}
	}
	f := &font{cmap: d.cmap(head["ToUnicode"]), widths: map[int]float64{}, height: 1}
	if d.name(head["Subtype"]) == "Type0" {
		d.loadComposite(f, head)
	} else {
		d.loadSimple(f, head)
	}
	for code, text := range f.text {
		f.text[code] = plain(text)
	}
	if shared {
		d.fonts[r] = f
	}
	return f
}

// firstCode returns the code that starts a string, and how many bytes it takes.
func (f *font) firstCode(text string) (code, size int) {
	if !f.composite {
		return int(text[0]), 1
	}
	size = min(2, len(text))
	for _, space := range f.spaces {
		if space.starts(text) {
			size = len(space.low)
			break
		}
	}
	return bigEndian(text[:size]), size
}

// glyph returns "" for a code whose meaning is unknown.
func (f *font) glyph(code int) (text string, width float64) {
	if text = f.text[code]; text == "" && f.utf16 {
		text = plain(string(rune(code)))
	}
	width, ok := f.widths[code]
	if !ok {
		width = f.defaultWidth
	}
	return text, width
}

func (d *document) loadComposite(f *font, head dict) {
	f.composite = true
	encoding := string(d.name(head["Encoding"]))
	f.utf16 = strings.Contains(encoding, "-UCS2-") || strings.Contains(encoding, "-UTF16-")
	identity := strings.HasPrefix(encoding, "Identity-")
	if own := d.cmap(head["Encoding"]).spaces; own != nil || identity || f.utf16 {
		f.spaces = own
	}
	var glyphs dict
	if all := d.list(head["DescendantFonts"]); len(all) > 0 {
		glyphs = d.dict(all[0])
	}
	f.defaultWidth = d.number(glyphs["DW"], 1000) / 1000
	if encoding != "" && !identity {
		return // Widths go by glyph number, which only the named table would give.
	}
	for w := d.array(glyphs["W"]); len(w) >= 2; w = w[2:] {
		first, each := whole(d.get(w[0])), d.array(w[1])
		for i := 0; i < len(each) && d.spend(itemWork); i++ {
			f.widths[first+i] = d.number(each[i], 0) / 1000
		}
		if last := whole(d.get(w[1])); last >= 0 && len(w) >= 3 {
			for code := first; code <= min(last, 0xffff) && d.spend(itemWork); code++ {
				f.widths[code] = d.number(w[2], 0) / 1000
			}
			w = w[1:]
		}
	}
}

func (d *document) loadSimple(f *font, head dict) {
	for code, text := range d.encoding(head) {
		if plain(f.text[code]) == "" {
			f.text[code] = text
		}
	}
	unit, matrix := 0.001, d.array(head["FontMatrix"])
	if len(matrix) > 0 {
		unit = d.number(matrix[0], unit)
	}
	f.defaultWidth = unit * d.number(d.dict(head["FontDescriptor"])["MissingWidth"], 0)
	widths, first, sum := d.array(head["Widths"]), whole(d.get(head["FirstChar"])), 0.0
	drawn := 0
	for i, w := range widths[:min(len(widths), 256)] {
		width := unit * d.number(w, 0)
		if f.widths[first+i] = width; width > 0 {
			sum, drawn = sum+width, drawn+1
		}
	}
	if matrix != nil && drawn > 0 {
		f.height = 2 * sum / float64(drawn) // A letter is about half as wide as its font's size.
	}
	if widths == nil {
		face := string(d.name(head["BaseFont"]))
		for code := range 256 {
			f.widths[code] = standardWidth(face, f.text[code])
		}
	}
}

// encoding returns the text of each code of a simple font.
func (d *document) encoding(head dict) encoding {
	changes := d.dict(head["Encoding"])
	table, ok := namedEncoding(cmp.Or(d.name(head["Encoding"]), d.name(changes["BaseEncoding"])))
	if !ok {
		table = d.builtInEncoding(head)
	}
	code := 0
	for _, v := range d.array(changes["Differences"]) {
		if n := whole(d.get(v)); n >= 0 {
			code = n
			continue
		}
		if glyph := d.name(v); code < len(table) && d.spend(itemWork+len(glyph)) {
			table[code] = glyphText(string(glyph))
		}
		code++
	}
	return table
}

func (d *document) builtInEncoding(head dict) (table encoding) {
	descriptor, face := d.dict(head["FontDescriptor"]), d.name(head["BaseFont"])
	program, _, _ := bytes.Cut(d.decode(descriptor["FontFile"]), []byte("eexec"))
	if _, rest, ok := bytes.Cut(program, []byte("/Encoding")); ok {
		return d.type1Encoding(rest)
	}
	symbolic := int(d.number(descriptor["Flags"], 0))&symbolicFlag != 0
	switch {
	case face == "Symbol":
		table, _ = namedEncoding(face)
	case !symbolic && face != "ZapfDingbats" && d.name(head["Subtype"]) != "Type3":
		table, _ = namedEncoding("StandardEncoding")
	}
	return table
}

// type1Encoding reads a font program's "StandardEncoding def" or its lines of "dup 65 /A put".
func (d *document) type1Encoding(program []byte) (table encoding) {
	p := &parser{budget: d.budget, data: program}
	for word := p.next(); word != end && word != keyword("def"); word = p.next() {
		switch word {
		case keyword("StandardEncoding"):
			table, _ = namedEncoding("StandardEncoding")
		case keyword("dup"):
			if code, glyph := whole(p.next()), d.name(p.next()); code >= 0 && code < len(table) {
				table[code] = glyphText(string(glyph))
			}
		}
	}
	return table
}

var ligatures = strings.NewReplacer("ﬀ", "ff", "ﬁ", "fi", "ﬂ", "fl", "ﬃ", "ffi", "ﬄ", "ffl", "ﬅ", "st", "ﬆ", "st", "\u00ad", "-")

// plain spells out ligatures, and drops the characters that nobody could read or search for.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == unicode.ReplacementChar || r == 0xffff || unicode.In(r, unicode.Cc, unicode.Co):
			return -1
		}
		return r
	}, ligatures.Replace(text))
}
