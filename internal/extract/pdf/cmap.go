package pdf

import "unicode/utf16"

const (
	// maxMappedBytes is the format's limit on the text of one code.
	maxMappedBytes = 512
	maxCodeSpaces  = 16
)

// A cmap says how a string divides into codes, and what text each code stands for.
type cmap struct {
	spaces []codeSpace
	text   map[int]string
}

// A codeSpace holds the codes whose every byte lies between those of low and high.
type codeSpace struct{ low, high string }

func (s codeSpace) starts(text string) bool {
	for i := range len(s.low) {
		if i == len(text) || text[i] < s.low[i] || text[i] > s.high[i] {
			return false
		}
	}
	return true
}

func (d *document) cmap(v any) cmap {
	m := cmap{text: map[int]string{}}
	p := &parser{budget: d.budget, data: d.decode(v)}
	for word := p.next(); word != end; word = p.next() {
		switch word {
		case keyword("begincodespacerange"):
			for a := p.until("endcodespacerange", 0); len(a) >= 2 && len(m.spaces) < maxCodeSpaces; a = a[2:] {
				if low, high := str(a[0]), str(a[1]); len(low) == len(high) && 0 < len(low) && len(low) <= 4 {
					m.spaces = append(m.spaces, codeSpace{low, high})
				}
			}
		case keyword("beginbfchar"):
			for a := p.until("endbfchar", 0); len(a) >= 2; a = a[2:] {
				m.text[bigEndian(str(a[0]))] = fromUTF16(str(a[1]), 0)
			}
		case keyword("beginbfrange"):
			for a := p.until("endbfrange", 0); len(a) >= 3; a = a[3:] {
				m.addRange(d.budget, bigEndian(str(a[0])), bigEndian(str(a[1])), a[2])
			}
		}
	}
	return m
}

func (m cmap) addRange(b *budget, low, high int, target any) {
	each, _ := target.(array)
	for i, text := range each {
		m.text[low+i] = fromUTF16(str(text), 0)
	}
	if first := str(target); first != "" {
		for i := 0; i <= min(high-low, 0xffff) && b.spend(itemWork+len(first)); i++ {
			m.text[low+i] = fromUTF16(first, i)
		}
	}
}

func str(v any) string {
	s, _ := v.(string)
	return s
}

// fromUTF16 decodes big-endian text whose last unit is raised by step.
func fromUTF16(raw string, step int) string {
	if raw == "" || len(raw) > maxMappedBytes {
		return ""
	}
	var units []uint16
	for i := 0; i < len(raw); i += 2 {
		units = append(units, uint16(bigEndian(raw[i:min(i+2, len(raw))])))
	}
	units[len(units)-1] += uint16(step)
	return string(utf16.Decode(units))
}
