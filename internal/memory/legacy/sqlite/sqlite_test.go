package sqlite

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func sample(t testing.TB) (main, log []byte) {
	const path = "../../../../testdata/stele-1.5/storage/stele_context.db"
	main, mainErr := os.ReadFile(path)
	log, logErr := os.ReadFile(path + "-wal")
	if err := errors.Join(mainErr, logErr); err != nil {
		t.Fatal(err)
	}
	return main, log
}

func open(main, log []byte) (*DB, error) {
	section := func(b []byte) *io.SectionReader { return io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b))) }
	return Open(section(main), section(log))
}

func annotations(main, log []byte) (map[int]string, error) {
	db, err := open(main, log)
	if err != nil {
		return nil, err
	}
	rows := map[int]string{}
	return rows, db.Scan("Annotations", func(r Row) { rows[r.Int("id")] = r.Text("content") })
}

func flipped(data []byte, at int) []byte {
	data = slices.Clone(data)
	data[at] ^= 1
	return data
}

func TestTheLogCountsUpToItsLastSoundCommit(t *testing.T) {
	main, log := sample(t)
	checkpointed := map[int]string{1: "Totals are rounded once, at the end.", 2: "Rates change every April.", 4: strings.Repeat("Überlänge ", 1200)}
	added := maps.Clone(checkpointed)
	added[5] = "Written after the last checkpoint."
	edited := maps.Clone(added)
	edited[1] = "Totals are rounded once, after tax."
	const frame = frameHeaderBytes + 4096
	for name, test := range map[string]struct {
		log  []byte
		want map[int]string
	}{
		"whole":            {log, edited},
		"missing":          {nil, checkpointed},
		"torn":             {log[:len(log)-1], added},
		"bad checksum":     {flipped(log, len(log)-1), added},
		"other salt":       {flipped(log, len(log)-frame+8), added},
		"no commit":        {log[:logHeaderBytes+frame], checkpointed},
		"damaged header":   {flipped(log, 12), checkpointed},
		"trailing rubbish": {append(slices.Clone(log), make([]byte, 2*frame)...), edited},
	} {
		if got, err := annotations(main, test.log); err != nil || !maps.Equal(got, test.want) {
			t.Errorf("%s: got %.40v, %v", name, got, err)
		}
	}
}

func TestColumnsFollowTheSchemaAndOldRowsAreShort(t *testing.T) {
	for _, sql := range []string{
		"CREATE TABLE t(a DECIMAL(4,2) CHECK(a IN (',', ')')), -- c, (\n \"ID\" integer primary key, [b] /* , */ TEXT\n, added TEXT)",
		"CREATE TABLE t(a, id INTEGER, `b`, added, CONSTRAINT k PRIMARY KEY (id), FOREIGN KEY (b) REFERENCES u(a))",
	} {
		r := Row{parseColumns(sql), 7, []any{int64(2), nil, "x"}}
		got := []any{r.Float("a"), r.Value("id"), r.Value("b"), r.Value("added"), r.Value("unknown")}
		if want := []any{2.0, int64(7), "x", nil, nil}; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %v", sql, got)
		}
	}
}

func TestEveryKindOfValueIsDecoded(t *testing.T) {
	got, err := decodeRecord([]byte{9, 0, 1, 3, 7, 8, 9, 14, 15, 0xff, 1, 0, 0, 0x3f, 0xf8, 0, 0, 0, 0, 0, 0, 'b', 't'})
	want := []any{nil, int64(-1), int64(65536), 1.5, int64(0), int64(1), []byte("b"), "t"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestATreeThatLoopsOrIsCutIsDamage(t *testing.T) {
	main, _ := sample(t)
	if main[headerBytes] != interiorPage {
		t.Fatal("the sample's schema fits one page")
	}
	loop := slices.Clone(main)
	be.PutUint32(loop[headerBytes+8:], 1)
	for name, data := range map[string][]byte{"loop": loop, "cut": main[:8192]} {
		if _, err := annotations(data, nil); !errors.Is(err, ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// readAll fails the test if a table yields more bytes than the files have.
func readAll(t *testing.T, main, log []byte) {
	db, err := open(main, log)
	if err != nil {
		return
	}
	for name := range db.tables {
		size := 0
		_ = db.Scan(name, func(r Row) { size += 1 + len(r.Text("content")) })
		if size > len(main)+len(log) {
			t.Fatalf("%s gave %d bytes", name, size)
		}
	}
}

func TestRandomDamageStaysBounded(t *testing.T) {
	main, log := sample(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		data := slices.Clone(main)
		for range 12 {
			// Headers and cell pointers are at the start of a page, and cells at its end.
			at := random.IntN(len(data)/4096)*4096 + (4096+random.IntN(160)-130)%4096
			data[at] = byte(random.Uint32())
		}
		readAll(t, data, log)
	}
}

func FuzzRead(f *testing.F) {
	main, log := sample(f)
	f.Add(main, log)
	f.Fuzz(readAll)
}
