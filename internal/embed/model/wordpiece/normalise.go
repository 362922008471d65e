package wordpiece

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"stele-context/internal/sys/order"
	"stele-context/internal/text/accent"
)

// A normaliser holds the settings of BERT's normaliser. The zero value changes no valid text.
type normaliser struct {
	clean, padIdeographs, stripAccents, lower bool
}

// apply returns the normal form of text. A byte that is not UTF-8 counts as U+FFFD.
func (n normaliser) apply(text string) string {
	w := normalWriter{normaliser: n}
	w.out.Grow(len(text))
	for _, r := range text {
		if ' ' <= r && r <= '~' && len(w.marks) == 0 {
			if n.lower && 'A' <= r && r <= 'Z' {
				r += 'a' - 'A'
			}
			w.out.WriteByte(byte(r))
		} else {
			w.add(r)
		}
	}
	w.flushMarks()
	return w.out.String()
}

// A normalWriter passes each character through the steps in the order of its methods.
type normalWriter struct {
	normaliser
	out strings.Builder
	// Combining marks that outlive the stripping of accents wait here to be put in canonical order.
	marks []rune
}

func (w *normalWriter) add(r rune) {
	switch {
	case w.clean && in(controls, r):
	case w.clean && unicode.IsSpace(r):
		w.strip(' ')
	case w.padIdeographs && in(ideographs, r):
		w.strip(' ')
		w.strip(r)
		w.strip(' ')
	default:
		w.strip(r)
	}
}

func (w *normalWriter) strip(r rune) {
	if !w.stripAccents || r < utf8.RuneSelf {
		w.flushMarks()
		w.write(r)
		return
	}
	var room [4]rune
	for _, part := range accent.AppendDecomposed(room[:0], r) {
		combines := in(combining, part)
		if !combines {
			w.flushMarks()
		}
		switch {
		case in(accents, part):
		case combines:
			w.marks = append(w.marks, part)
		default:
			w.write(part)
		}
	}
}

func (w *normalWriter) flushMarks() {
	if len(w.marks) == 0 {
		return
	}
	order.Stable(w.marks, func(a, b rune) int { return cmp.Compare(valueOf(combining, a), valueOf(combining, b)) })
	for _, mark := range w.marks {
		w.write(mark)
	}
	w.marks = w.marks[:0]
}

func (w *normalWriter) write(r rune) {
	switch {
	case !w.lower || r < 'A':
		w.out.WriteRune(r)
	case r == 'İ': // the only letter whose lower case is two characters
		w.out.WriteString("i\u0307")
	default:
		w.out.WriteRune(r + valueOf(lowerCase, r))
	}
}
