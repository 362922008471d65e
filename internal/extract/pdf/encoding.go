package pdf

import "strings"

// An encoding has the text of each one-byte code, or "".
type encoding [256]string

// unused fills the gaps in the tables below.
const unused = '\ufffd'

// put gives consecutive codes the characters of text.
func (e *encoding) put(code int, text string) {
	for _, r := range text {
		if e[code] = string(r); r == unused {
			e[code] = ""
		}
		code++
	}
}

func (e *encoding) putUnicode(first, last rune) {
	for r := first; r <= last; r++ {
		e[r] = string(r)
	}
}

func namedEncoding(n name) (e encoding, ok bool) {
	e.putUnicode(' ', '~')
	switch n {
	case "WinAnsiEncoding":
		e.put(0x7f, "•€•‚ƒ„…†‡ˆ‰Š‹Œ•Ž••‘’“”•–—˜™š›œ•žŸ")
		e.putUnicode(0xa0, 0xff)
	case "MacRomanEncoding":
		e.put(0x80, "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü†°¢£§•¶ß®©™´¨≠ÆØ∞±≤≥¥µ∂∑∏π∫ªºΩæø")
		e.put(0xc0, "¿¡¬√ƒ≈∆«»… ÀÃÕŒœ–—“”‘’÷◊ÿŸ⁄¤‹›ﬁﬂ‡·‚„‰ÂÊÁËÈÍÎÏÌÓÔ\ufffdÒÚÛÙıˆ˜¯˘˙˚¸˝˛ˇ")
	case "StandardEncoding":
		e.put('\'', "’")
		e.put('`', "‘")
		e.put(0xa1, "¡¢£⁄¥ƒ§¤'“«‹›ﬁﬂ\ufffd–†‡·\ufffd¶•‚„”»…‰\ufffd¿\ufffd`´ˆ˜¯˘˙¨\ufffd˚¸\ufffd˝˛ˇ—")
		e.put(0xe1, "Æ\ufffdª")
		e.put(0xe8, "ŁØŒº")
		e.put(0xf1, "æ\ufffd\ufffd\ufffdı\ufffd\ufffdłøœß")
	case "Symbol":
		e.put('"', "∀#∃%&∋()∗+,−")
		e.put('@', "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_\ufffdαβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼")
		e.put(0xa0, "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…")
	default:
		return encoding{}, false
	}
	return e, true
}

// The widths of the printable ASCII characters in two of the fonts that a PDF need not describe.
var (
	helveticaWidths = [95]int16{
		278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
		556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
		1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
		667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
		333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
		556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
	}
	timesWidths = [95]int16{
		250, 333, 408, 500, 500, 833, 778, 180, 333, 333, 500, 564, 250, 333, 250, 278,
		500, 500, 500, 500, 500, 500, 500, 500, 500, 500, 278, 278, 564, 564, 564, 444,
		921, 722, 667, 667, 722, 611, 556, 722, 722, 333, 389, 722, 611, 889, 722, 722,
		556, 722, 667, 556, 611, 722, 722, 944, 722, 722, 611, 333, 278, 333, 469, 500,
		333, 444, 500, 444, 500, 444, 333, 500, 500, 278, 278, 500, 278, 778, 500, 500,
		500, 500, 333, 389, 278, 500, 500, 722, 500, 500, 444, 480, 200, 480, 541,
	}
)

// standardWidth is near enough to find the gaps between words: bold and italic faces borrow the
// regular one's widths.
func standardWidth(face, text string) float64 {
	switch {
	case strings.Contains(face, "Courier"):
		return 0.6
	case len(text) != 1 || text[0] < ' ' || text[0] > '~':
		return 0.5
	case strings.Contains(face, "Times"):
		return float64(timesWidths[text[0]-' ']) / 1000
	}
	return float64(helveticaWidths[text[0]-' ']) / 1000
}
