package store

import (
	"cmp"
	"encoding/json"
	"hash/crc32"
	"slices"
	"sort"
	"strconv"
)

const blockRows = 50

// A block is consecutive rows of the notes' file. They have one path, and are sorted by anchor and
// then newest first.
type block struct {
	// At is counted from the header's end.
	At    int64 `json:"at"`
	Bytes int   `json:"bytes"`
	Rows  int   `json:"rows"`
	// Newest and Oldest are set, to the first and last id, if all of its rows and of the block before
	// it have one anchor. A reply then needs only their number.
	Newest int `json:"newest,omitempty"`
	Oldest int `json:"oldest,omitempty"`
}

// A sortKey is what decides a note's place in the file.
type sortKey struct {
	path, key string
	anchors   uint32
	id        int
}

func sortKeyOf(key string, raw []byte) sortKey {
	var n struct {
		TargetType             json.RawMessage `json:"target_type"`
		Anchor, Latest, Former json.RawMessage
	}
	// A row that is no note is filed under the empty path, and fails the transaction that decodes it.
	var where struct{ Path string }
	_ = json.Unmarshal(raw, &n)
	_ = json.Unmarshal(n.Anchor, &where)
	_ = json.Unmarshal(n.Latest, &where)
	id, _ := strconv.Atoi(key)
	return sortKey{where.Path, key, crc32.ChecksumIEEE(slices.Concat(n.TargetType, n.Anchor, n.Latest, n.Former)), id}
}

// inBlocks returns the lines of a table of notes, and the blocks of each path.
func (t *table) inBlocks() (data []byte, blocks map[string][]block) {
	byPath, paths := map[string][]sortKey{}, []string{}
	for key, r := range t.rows {
		if r.order == nil {
			r.order = new(sortKeyOf(key, r.raw))
		}
		k := *r.order
		if byPath[k.path] == nil {
			paths = append(paths, k.path)
		}
		byPath[k.path] = append(byPath[k.path], k)
	}
	slices.Sort(paths)
	blocks = map[string][]block{}
	for _, path := range paths {
		keys := byPath[path]
		sort.Slice(keys, func(i, j int) bool {
			return cmp.Or(cmp.Compare(keys[i].anchors, keys[j].anchors), keys[j].id-keys[i].id) < 0
		})
		for first := 0; first < len(keys); first += blockRows {
			rows := keys[first:min(len(keys), first+blockRows)]
			b, last := block{At: int64(len(data)), Rows: len(rows)}, rows[len(rows)-1]
			for _, k := range rows {
				data = t.appendRow(data, k.key)
			}
			if b.Bytes = len(data) - int(b.At); first > 0 && keys[first-blockRows].anchors == last.anchors {
				b.Newest, b.Oldest = rows[0].id, last.id
			}
			blocks[path] = append(blocks[path], b)
		}
	}
	return data, blocks
}

// A Sample is a note that may stand for others too.
type Sample struct {
	Note
	// Older counts the notes with the same anchor that were not read. At least 25 newer ones were.
	Older int
}

// NotesAt returns the notes that were last found at the wanted paths, in no fixed order, and reads no
// others. The project's have the empty path. Unless all is set, most of a great many notes on one thing
// are only counted. The transaction's own changes are left out.
func NotesAt(tx *Tx, wanted func(path string) bool, all bool) (found []Sample) {
	var rows map[string]*row
	f, sound := tx.openTable(Notes.Name)
	if sound {
		defer f.Close()
		rows = f.newer
		found, sound = f.notesAt(tx, wanted, all)
	}
	if !sound {
		found, rows = nil, tx.table(Notes.Name).rows
	}
	for key, r := range rows {
		if r == nil {
			continue
		}
		if n := Notes.decode(tx, key, r); wanted(n.Where().Path) {
			found = append(found, Sample{Note: n})
		}
	}
	return found
}

// notesAt is NotesAt for the file's current rows. It fails if the file has no blocks, or a damaged one.
func (f *tableFile) notesAt(tx *Tx, wanted func(path string) bool, all bool) (found []Sample, sound bool) {
	var changed []int
	for key := range f.newer {
		id, _ := strconv.Atoi(key)
		changed = append(changed, id)
	}
	slices.Sort(changed)
	for path, blocks := range f.Blocks {
		if !wanted(path) {
			continue
		}
		current := 0 // counts the rows that are left of the last block read
		for _, b := range blocks {
			next, _ := slices.BinarySearch(changed, b.Oldest)
			if !all && b.Newest > 0 && current >= blockRows/2 && (next == len(changed) || changed[next] > b.Newest) {
				found[len(found)-1].Older += b.Rows
				continue
			}
			lines, ok := f.read(b.At, b.Bytes, b.Rows)
			if !ok {
				return nil, false
			}
			current = 0
			for _, l := range lines {
				if _, replaced := f.newer[l.Key]; !replaced {
					found = append(found, Sample{Note: Notes.decode(tx, l.Key, &row{raw: l.Value})})
					current++
				}
			}
		}
	}
	return found, f.Blocks != nil || f.Rows == 0
}
