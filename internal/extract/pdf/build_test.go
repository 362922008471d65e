package pdf

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"strings"
)

const helvetica = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"

func streamOf(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

func deflate(data string) string {
	var out bytes.Buffer
	w := zlib.NewWriter(&out)
	w.Write([]byte(data))
	w.Close()
	return out.String()
}

func drawing(operators string) string { return streamOf("", "BT /F 10 Tf "+operators+" ET") }

// onePage lists the objects of a file. Content is number 4, the font 5, and more start at 6.
// The page inherits its resources, where the form /X is number 6.
func onePage(content, font string, more ...string) []string {
	return append([]string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Kids[3 0 R]/Resources<</Font<</F 5 0 R>>/XObject<</X 6 0 R>>>>>>",
		"<</Type/Page/Contents 4 0 R>>", content, font,
	}, more...)
}

// withTable writes a file with a cross-reference table.
func withTable(objects []string) string {
	body, table := "%PDF-1.4\n", fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(body))
		body += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Sprintf("%s%strailer\n<</Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", body, table, len(body))
}

// updated appends a new version of one object.
func updated(file string, number int, object string) string {
	object = fmt.Sprintf("%d 0 obj\n%s\nendobj\n", number, object)
	return fmt.Sprintf("%s%sxref\n%d 1\n%010d 00000 n \ntrailer\n<</Root 1 0 R/Prev %d>>\nstartxref\n%d\n%%%%EOF\n",
		file, object, number, len(file), strings.Index(file, "xref\n"), len(file)+len(object))
}

// withStreams packs all but streams into an object stream, and lists them in a cross-reference
// stream that uses the Up predictor.
func withStreams(objects []string) string {
	body, list, packed, count := "%PDF-1.5\n", "", "", 0
	pack := len(objects) + 1
	rows := [][4]byte{{}}
	write := func(number int, object string) {
		rows = append(rows, [4]byte{1, byte(len(body) >> 8), byte(len(body))})
		body += fmt.Sprintf("%d 0 obj\n%s\nendobj\n", number, object)
	}
	for i, object := range objects {
		if strings.HasSuffix(object, "endstream") {
			write(i+1, object)
			continue
		}
		rows = append(rows, [4]byte{2, 0, byte(pack), byte(count)})
		list, packed, count = list+fmt.Sprintf("%d %d ", i+1, len(packed)), packed+object+"\n", count+1
	}
	write(pack, streamOf(fmt.Sprintf("/Type/ObjStm/N %d/First %d/Filter/FlateDecode", count, len(list)), deflate(list+packed)))
	var table []byte
	var above [4]byte
	for _, row := range rows {
		table = append(table, 2, row[0]-above[0], row[1]-above[1], row[2]-above[2], row[3]-above[3])
		above = row
	}
	start := len(body)
	entries := "/Type/XRef/Root 1 0 R/W[1 2 1]/Size %d/Filter/FlateDecode/DecodeParms<</Predictor 12/Columns 4>>"
	write(pack+1, streamOf(fmt.Sprintf(entries, len(rows)), deflate(string(table))))
	return fmt.Sprintf("%sstartxref\n%d\n%%%%EOF\n", body, start)
}
