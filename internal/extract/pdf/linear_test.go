package pdf

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/sys/worktest"
)

// Text between « and » is repeated to the size that is tested, with each # replaced by a new number.
// Two such runs in one file make many users of one large object.
func grow(pattern string, size int) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(pattern, "«")
		if out.WriteString(before); !found {
			return out.String()
		}
		var run string
		run, pattern, _ = strings.Cut(rest, "»")
		for i := range size / len(run) {
			out.WriteString(strings.ReplaceAll(run, "#", fmt.Sprint(100_000+i)))
		}
	}
}

func TestWorkIsLinear(t *testing.T) {
	stream := func(entries, data string) string { return "<<" + entries + ">>stream\n" + data + "\nendstream" }
	text := func(operators string) string { return stream("", "BT /F 10 Tf "+operators) }
	manyFonts := func(font string, more ...string) []string {
		objects := onePage(text("«/F# 9 Tf (a) Tj »"), "null", more...)
		objects[2] = "<</Contents 4 0 R/Resources<</Font<<«/F#" + font + "»>>>>>>"
		return objects
	}
	manyPages := onePage(text("«(a) Tj »"), helvetica)
	manyPages[1] = "<</Kids[«<</Contents 4 0 R>>»]>>"
	files := map[string][]string{
		"pages share content":          manyPages,
		"a form drawn often":           onePage(text("«/X Do »"), helvetica, stream("/Subtype/Form", "«q Q »")),
		"an image drawn often":         onePage(text("«/X Do »"), helvetica, stream("/Subtype/Form", "BI ID «x»")),
		"fonts share widths":           manyFonts("<</FirstChar 0/Widths 6 0 R>>", "[«5 »]"),
		"fonts share ranges of widths": manyFonts("<</Subtype/Type0/DescendantFonts[<</W 6 0 R>>]>>", "[«0 999 5 »]"),
		"fonts share differences":      manyFonts("<</Encoding 6 0 R>>", "<</Differences[«1/a »]>>"),
		"fonts share a glyph name":     manyFonts("<</Encoding 6 0 R>>", "<</Differences[1/«a_»]>>"),
		"fonts share a CMap":           manyFonts("<</ToUnicode 6 0 R>>", stream("", "beginbfchar «<01><0041>»")),
		"fonts share a program":        manyFonts("<</FontDescriptor<</Flags 4/FontFile 6 0 R>>>>", stream("", "/Encoding «dup 1/a put »")),
		"overlapping ranges":           onePage(text("(a) Tj"), "<</ToUnicode 6 0 R>>", stream("", "beginbfrange «<00><ff><0041>»")),
		"a chain of filters":           onePage(stream("/Filter[«/RunLengthDecode»]", "«\x00\x00»"), helvetica),
	}
	for _, operators := range []string{
		"«(a) Tj »", "(«a») Tj", "(«a ») Tj", "[«(a) -300 »] TJ", "12 TL «(a) ' »", "12 TL «(a-) ' »", `«(\264) Tj (e) Tj »`,
		"«q »", "«1 »", "«[»", "«(»", "«<»", "«%\n»", "BI ID «EI»", "«BI ID x EI »",
	} {
		files["content "+operators] = onePage(text(operators), helvetica)
	}
	damaged := []string{
		"«1 »", "«1 0 obj »", "«# 0 obj [»", "«# 0 obj (»", "«# 0 obj <»", "«# 0 obj<<>>stream\n»", "«# 0 obj<</Length 1 0 R>>stream\nendstream »",
		"«trailer<</K# 1>>»", "«startxref »", "xref 0 999999 «9 0 n »startxref 9", "«# 0 obj<</Type/ObjStm/N 9/First 4>>stream\n1 0 <<>>\nendstream »",
	}

	check := func(label string, file func(size int) string) {
		worktest.Linear(t, label, 8<<10, func(size int) {
			// Without baseWork, a small file meets its budget as a large one does.
			data := []byte(file(size))
			pagesWithin(data, &budget{workPerByte * len(data)})
		})
	}
	worktest.Run(t, func() {
		for label, objects := range files {
			check(label, func(size int) string {
				var grown []string
				for _, object := range objects {
					grown = append(grown, grow(object, size))
				}
				return withTable(grown)
			})
		}
		for _, pattern := range damaged {
			check(pattern, func(size int) string { return "%PDF-1.4\n" + grow(pattern, size) })
		}
	})
}
