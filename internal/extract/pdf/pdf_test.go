package pdf

import (
	"bytes"
	"compress/lzw"
	"encoding/ascii85"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var hello = onePage(drawing("(hello) Tj"), helvetica)

func wantPages(t *testing.T, label, file string, want ...string) {
	t.Helper()
	if got, err := Pages([]byte(file)); err != nil || !slices.Equal(got, want) {
		t.Errorf("%s: got %q, %v; want %q", label, got, err, want)
	}
}

func structures() map[string]string {
	table, streams := withTable(hello), withStreams(hello)
	update := updated(withTable(onePage(drawing("(old) Tj"), helvetica)), 4, hello[3])
	// Only a reader that follows the cross-references passes over this.
	decoy := "4 0 obj\n" + drawing("(decoy) Tj") + "\nendobj\n"
	return map[string]string{
		"table":                 table + decoy,
		"streams":               streams + decoy,
		"update":                update + decoy,
		"bytes before header":   "\xef\xbb\xbf\n" + table + decoy,
		"no table":              table[:strings.Index(table, "xref")],
		"no xref stream":        streams[:strings.Index(streams, "7 0 obj")],
		"update without an end": update[:strings.LastIndex(update, "startxref")] + "startxref 1",
		"CRLF shifts offsets":   strings.ReplaceAll(table, "\n", "\r\n"),
		"wrong length":          strings.Replace(table, "/Length 2", "/Length 1", 1),
		"page tree with a loop": withTable(slices.Concat(hello[:1], []string{strings.Replace(hello[1], "[", "[2 0 R ", 1)}, hello[2:])),
	}
}

func TestObjectsAreFoundInEveryStructure(t *testing.T) {
	for label, file := range structures() {
		wantPages(t, label, file, "hello\n")
	}
}

func TestBlankPagesKeepTheirNumbers(t *testing.T) {
	objects := onePage(hello[3], helvetica, "<</Type/Page>>", "<</Type/Page/Contents[8 0 R 9 0 R]>>",
		streamOf("", "BT /F 10 Tf"), streamOf("", "(third) Tj ET"))
	objects[1] = strings.Replace(objects[1], "3 0 R", "3 0 R 6 0 R 7 0 R", 1)
	wantPages(t, "three pages", withTable(objects), "hello\n", "", "third\n")
}

func TestFilters(t *testing.T) {
	const content = "BT /F 10 Tf (hellooo) Tj ET"
	base85 := func(s string) string {
		out := make([]byte, ascii85.MaxEncodedLen(len(s)))
		return string(out[:ascii85.Encode(out, []byte(s))]) + "~>"
	}
	for filter, data := range map[string]string{
		"/FlateDecode":                 deflate(content),
		"/ASCIIHexDecode":              fmt.Sprintf("% X>", content),
		"[/ASCII85Decode/FlateDecode]": base85(deflate(content)),
		"/RunLengthDecode":             "\x10BT /F 10 Tf (hell\xfeo\x06) Tj ET\x80",
	} {
		wantPages(t, filter, withTable(onePage(streamOf("/Filter"+filter, data), helvetica)), "hellooo\n")
	}
}

func TestLZWWidensItsCodesAtEitherMoment(t *testing.T) {
	random, want := rand.New(rand.NewPCG(1, 2)), make([]byte, 50_000)
	for i := range want {
		want[i] = byte(random.IntN(7))
	}
	var late bytes.Buffer
	w := lzw.NewWriter(&late, lzw.MSB, 8)
	w.Write(want)
	w.Close()
	if !bytes.Equal(unLZW(late.Bytes(), false, 1<<20), want) {
		t.Error("EarlyChange 0 does not undo compress/lzw")
	}
	// After a clear code, the 255th code is the first with ten bits.
	bits, early := "100000000", []byte{}
	for i, c := range want[:300] {
		bits += fmt.Sprintf("%0*b", 9+min(1, i/254), c)
	}
	for bits += "0000000"; len(bits) >= 8; bits = bits[8:] {
		var c byte
		fmt.Sscanf(bits[:8], "%b", &c)
		early = append(early, c)
	}
	if !bytes.Equal(unLZW(early, true, 1<<20), want[:300]) {
		t.Error("EarlyChange 1 is misread")
	}
}

func TestPNGPredictors(t *testing.T) {
	d := newDocument(nil, &budget{baseWork})
	got := d.unpredict(dict{"Predictor": 15.0, "Columns": 2.0}, []byte{1, 10, 5, 2, 1, 1, 3, 5, 7, 4, 1, 1, 0, 9, 9})
	if want := []byte{10, 15, 11, 16, 10, 20, 11, 21, 9, 9}; !bytes.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestWordsAndLinesComeFromPositions(t *testing.T) {
	for operators, want := range map[string]string{
		"[(ker) 40 (ned) -250 (gap)] TJ":                "kerned gap",
		"(to) Tj 8.34 0 Td (day) Tj 20 0 Td (is) Tj":    "today is",
		"12 TL (one) Tj (two) ' T* T* (three) Tj":       "one\ntwo\n\nthree",
		"(hy-) Tj 0 -12 Td (phen next) Tj":              "hyphen\nnext",
		"0 1 -1 0 0 0 Tm [(turned) -300 (left)] TJ":     "turned left",
		"(1) Tj /F 14 Tf 5.6 -4 Td (note) Tj":           "1 note",
		`[(caf\264) 450 (e)] TJ`:                        "café",
		`(a\(b\) (c) \101\033d) Tj`:                     "a(b) (c) A d",
		"BI /W 1 ID (( EI (after) Tj":                   "after",
		"(a) Tj q 1 0 0 1 0 -50 cm Q (b) Tj /X Do":      "ab\n\nform",
		"(B) Tj 0.2 0 Td (B) Tj (old) Tj % (remark) Tj": "Bold",
	} {
		form := streamOf("/Subtype/Form/Matrix[1 0 0 1 0 -90]", "BT (form) Tj ET /X Do")
		wantPages(t, operators, withTable(onePage(drawing(operators), helvetica, form)), want+"\n")
	}
}

func TestFontsGiveTheirText(t *testing.T) {
	toUnicode := streamOf("", `1 begincodespacerange <0000> <ffff> endcodespacerange
		2 beginbfchar <0001> <FB01> <0002> <D83DDE00> endbfchar
		2 beginbfrange <0010> <0012> <0430> <0020> <0021> [<00660074> <4E2D>] endbfrange`)
	type1 := streamOf("", "%!PS\n/Encoding 256 array 0 1 255 {1 index exch /.notdef put} for\ndup 12 /fi put dup 1/n put readonly def eexec")
	for _, c := range []struct{ font, extra, codes, want string }{
		{"/Subtype/Type0/Encoding/Identity-H/ToUnicode 6 0 R", toUnicode, "<000100020012 00200021>", "fi😀вft中"},
		{"/Subtype/Type0/Encoding/UniGB-UCS2-H", "", "<4E2D6587>", "中文"},
		{"/Subtype/Type1/FontDescriptor<</Flags 4/FontFile 6 0 R>>", type1, "<0c01>", "fin"},
		{"/Encoding<</Differences[1/f_f/eacute/uni0416 9/a.sc/#31]>>", "", `(\1\2\3\11\12z)`, "fféЖa1z"},
		{"/Encoding/MacRomanEncoding", "", "<8edeff>", "éfiˇ"},
		{"/Encoding/WinAnsiEncoding", "", "<809fe9>", "€Ÿé"},
		{"/BaseFont/Times-Roman", "", "<27aed0fb>", "’fi—ß"},
		{"/BaseFont/Symbol", "", "(aWz)", "αΩζ"},
	} {
		wantPages(t, c.font, withTable(onePage(drawing(c.codes+" Tj"), "<<"+c.font+">>", c.extra)), c.want+"\n")
	}
}

func TestFilesWithoutUsableTextSayWhy(t *testing.T) {
	bomb := streamOf("/Filter[/FlateDecode/FlateDecode]", deflate(deflate(strings.Repeat(" ", 2*baseWork))))
	var forms []string // Each draws the next twice.
	for i := range 40 {
		forms = append(forms, streamOf(fmt.Sprintf("/Subtype/Form/Resources<</XObject<</X %d 0 R>>>>", i+7), "/X Do /X Do"))
	}
	ranges := streamOf("", "beginbfrange "+strings.Repeat("<0000><ffff><0041>", 100))
	for label, c := range map[string]struct {
		file string
		want error
	}{
		"not a PDF":      {"<html>", ErrDamaged},
		"no pages":       {"%PDF-1.4\n", ErrDamaged},
		"deep nesting":   {"%PDF-1.4\n1 0 obj" + strings.Repeat("[<<", 100_000), ErrDamaged},
		"bad stream":     {withTable(onePage(streamOf("/Filter/FlateDecode", "\xff\xff\xff"), helvetica)), ErrDamaged},
		"encrypted":      {strings.Replace(withTable(hello), "/Root", "/Encrypt<</V 2>>/Root", 1), ErrEncrypted},
		"scanned":        {withTable(onePage(streamOf("", "/X Do"), helvetica, streamOf("/Subtype/Image", "(no) Tj"))), ErrNoText},
		"glyph numbers":  {withTable(onePage(drawing("<00410042> Tj"), "<</Subtype/Type0/Encoding/Identity-H>>")), ErrUnmapped},
		"unknown names":  {withTable(onePage(drawing("(ABz) Tj"), "<</Encoding<</Differences[65/g1/g2]>>>>")), ErrUnmapped},
		"bomb":           {withTable(onePage(bomb, helvetica)), ErrBudget},
		"doubling forms": {withTable(onePage(streamOf("", "/X Do"), helvetica, forms...)), ErrBudget},
		"endless ranges": {withTable(onePage(hello[3], "<</ToUnicode 6 0 R>>", ranges)), ErrBudget},
	} {
		if pages, err := Pages([]byte(c.file)); !errors.Is(err, c.want) || pages != nil {
			t.Errorf("%s: got %q, %v; want %v", label, pages, err, c.want)
		}
	}
}

func TestRepeatedFormsAndFontsStayWithinTheBudget(t *testing.T) {
	content := streamOf("/Filter/FlateDecode", deflate(strings.Repeat("/F 10 Tf /X Do ", 20_000)+"(plot) Tj"))
	objects := onePage(content, "null", streamOf("/Subtype/Form/Filter/FlateDecode", deflate("0 0 1 1 re f")))
	objects[1] = strings.Replace(objects[1], "5 0 R", helvetica, 1)
	wantPages(t, "scatter plot", withTable(objects), "plot\n")
}

func FuzzPages(f *testing.F) {
	for _, file := range structures() {
		f.Add([]byte(file))
	}
	f.Add([]byte(withTable(onePage(drawing("[<0001> 9 (a)] TJ BI ID x EI /X Do"),
		"<</Subtype/Type0/ToUnicode 6 0 R/DescendantFonts[<</W[1[2]3 4 5]>>]>>",
		streamOf("/Subtype/Form", "beginbfrange <00><09><0041> endbfrange")))))
	f.Add([]byte(withTable(onePage(streamOf("/Filter/LZWDecode/DecodeParms<</Predictor 2>>", "\x80\x0b\x60\x50\x22\x0c\x0c\x85\x01"),
		"<</FirstChar 1/Widths[5]/Encoding<</Differences[1/a]>>>>"))))
	f.Fuzz(func(t *testing.T, file []byte) {
		pages, err := Pages(file)
		text := strings.Join(pages, "")
		if (err == nil) == (text == "") || !utf8.ValidString(text) || strings.ContainsAny(text, "\x00\r\x1b") {
			t.Errorf("got %q, %v", pages, err)
		}
	})
}
