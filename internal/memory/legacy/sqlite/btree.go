package sqlite

const (
	interiorPage = 5
	leafPage     = 13
	// maxDepth is well above the 20 levels that SQLite itself accepts.
	maxDepth = 64
)

// A walk is one pass over a table's b-tree.
type walk struct {
	db *DB
	// seen bounds the work: in a sound file, no page is reached twice.
	seen  map[uint32]bool
	visit func(rowid int64, payload []byte) error
}

func (w *walk) page(number uint32) ([]byte, error) {
	if w.seen[number] {
		return nil, damaged("page %d is used twice", number)
	}
	w.seen[number] = true
	return w.db.page(number)
}

func (w *walk) tree(number uint32, depth int) error {
	page, err := w.page(number)
	if err != nil {
		return err
	}
	header := page
	if number == 1 {
		header = page[headerBytes:]
	}
	kind, cells, pointers := header[0], int(be.Uint16(header[3:])), header[8:]
	if kind == interiorPage {
		pointers = header[12:]
	}
	if kind != interiorPage && kind != leafPage || 2*cells > len(pointers) || depth > maxDepth {
		return damaged("page %d is not part of a table with rowids", number)
	}
	room := len(page)
	for i := range cells {
		at := int(be.Uint16(pointers[2*i:]))
		if at+4 > len(page) {
			return damaged("a cell lies outside page %d", number)
		}
		if kind == interiorPage {
			err = w.tree(be.Uint32(page[at:]), depth+1)
		} else {
			err = w.row(page[at:], &room)
		}
		if err != nil {
			return err
		}
	}
	if kind == interiorPage {
		return w.tree(be.Uint32(header[8:]), depth+1)
	}
	return nil
}

// row visits a leaf's cell. It takes the cell's bytes from room, so that cells cannot share them.
func (w *walk) row(cell []byte, room *int) error {
	size, cell, sizeOK := varint(cell)
	rowid, cell, rowidOK := varint(cell)
	if !sizeOK || !rowidOK || size < 0 {
		return damaged("a row has no size or id")
	}
	local := w.db.localBytes(size)
	spills := int64(local) < size
	if *room -= local; *room < 0 || local > len(cell) || spills && local+4 > len(cell) {
		return damaged("row %d does not fit its page", rowid)
	}
	payload, link := cell[:local:local], cell[local:]
	for int64(len(payload)) < size {
		page, err := w.page(be.Uint32(link))
		if err != nil {
			return err
		}
		link = page
		payload = append(payload, page[4:][:min(int64(len(page)-4), size-int64(len(payload)))]...)
	}
	return w.visit(rowid, payload)
}

// localBytes returns how much of a payload is in its leaf. The rest is on overflow pages.
func (db *DB) localBytes(size int64) int {
	most, least := db.usable-35, (db.usable-12)*32/255-23
	if size <= int64(most) {
		return int(size)
	}
	if local := least + int((size-int64(least))%int64(db.usable-4)); local <= most {
		return local
	}
	return least
}
