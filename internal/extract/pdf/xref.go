package pdf

import (
	"bytes"
	"maps"
)

// readXrefs follows the cross-reference sections from the newest to the oldest, and reports
// whether all could be read.
func (d *document) readXrefs() bool {
	const marker = "startxref"
	at := bytes.LastIndex(d.data, []byte(marker))
	if at < 0 {
		return false
	}
	seen := map[int]bool{}
	for queue := []int{whole(d.parser(d.data, at+len(marker)).next())}; len(queue) > 0; queue = queue[1:] {
		if seen[queue[0]] {
			continue
		}
		seen[queue[0]] = true
		trailer := d.readXref(d.parser(d.data, queue[0]))
		if trailer == nil {
			return false
		}
		for key, v := range trailer {
			if d.trailer[key] == nil {
				d.trailer[key] = v
			}
		}
		for _, key := range []name{"XRefStm", "Prev"} {
			if offset := whole(trailer[key]); offset > 0 {
				queue = append(queue, offset)
			}
		}
	}
	clear(d.objects) // Some were looked up before their places were known.
	return true
}

// locate keeps the first place given for an object.
func (d *document) locate(r ref, at place) {
	if _, known := d.places[r]; !known {
		d.relocate(r, at)
	}
}

func (d *document) relocate(r ref, at place) {
	if d.places[r] = at; len(d.places) > maxObjects {
		d.exhaust()
	}
}

// readXref reads one table or stream, and returns its trailer or nil.
func (d *document) readXref(p *parser) dict {
	if p.skipSpace(); !p.accept("xref") {
		_, v := d.object(p)
		if s, ok := v.(*stream); ok && d.readXrefStream(s) {
			return s.dict
		}
		return nil
	}
	var freed []ref
	for p.skipSpace(); !p.accept("trailer"); p.skipSpace() {
		first, count := whole(p.next()), whole(p.next())
		if first < 0 || count < 0 {
			return nil
		}
		for i := range count {
			offset, _, kind := whole(p.next()), p.next(), p.next()
			switch kind {
			case keyword("n"):
				d.locate(ref(first+i), place{offset: offset})
			case keyword("f"):
				freed = append(freed, ref(first+i))
			default:
				return nil
			}
		}
	}
	trailer, _ := p.next().(dict)
	// A hybrid file lists as free the objects that its stream locates.
	if trailer["XRefStm"] == nil {
		for _, r := range freed {
			d.locate(r, place{})
		}
	}
	return trailer
}

func (d *document) readXrefStream(s *stream) bool {
	w := d.array(s.dict["W"])
	if len(w) != 3 {
		return false
	}
	a, b, c := whole(w[0]), whole(w[1]), whole(w[2])
	if min(a, b-1, c) < 0 || max(a, b, c) > 8 {
		return false
	}
	ranges := d.array(s.dict["Index"])
	if ranges == nil {
		ranges = array{0.0, s.dict["Size"]}
	}
	rows := d.decode(s)
	for ; len(ranges) >= 2; ranges = ranges[2:] {
		for i := range whole(ranges[1]) {
			if len(rows) < a+b+c || !d.spend(itemWork) {
				return false
			}
			var at place
			switch kind, field := bigEndian(rows[:a]), bigEndian(rows[a:a+b]); {
			case kind == 1 || a == 0:
				at.offset = field
			case kind == 2:
				at.pack = ref(field)
			}
			d.locate(ref(whole(ranges[0])+i), at)
			rows = rows[a+b+c:]
		}
	}
	return true
}

func bigEndian[T string | []byte](digits T) (n int) {
	for i := range len(digits) {
		n = n<<8 | int(digits[i])
	}
	return n
}

// scanObjects stands in for a broken table. Of two objects with one number, the later wins.
func (d *document) scanObjects() {
	var packs []ref
	for p := d.parser(d.data, 0); p.at < len(d.data) && !d.exhausted(); {
		p.take(func(c byte) bool { return !isRegular(c) })
		start := p.at
		if p.accept("trailer") {
			trailer, _ := p.next().(dict)
			maps.Copy(d.trailer, trailer)
			continue
		}
		if len(p.take(isDigit)) == 0 || len(p.take(isSpace)) == 0 || len(p.take(isDigit)) == 0 ||
			len(p.take(isSpace)) == 0 || !p.accept("obj") {
			p.at = start
			p.take(isRegular)
			continue
		}
		p.at = start
		r, v := d.object(p)
		d.relocate(r, place{offset: start})
		switch head := d.dict(v); head["Type"] {
		case name("XRef"):
			maps.Copy(d.trailer, head)
		case name("Catalog"):
			d.trailer["Root"] = r
		case name("ObjStm"):
			packs = append(packs, r)
		}
	}
	clear(d.objects)
	for _, r := range packs {
		d.adopt(r)
	}
	clear(d.objects)
}

// adopt locates the objects of an object stream, except those written again after it.
func (d *document) adopt(r ref) {
	p := d.pack(r)
	for member, offset := range p.offsets {
		if !d.spend(itemWork) || d.places[member].offset >= d.places[r].offset {
			continue
		}
		d.relocate(member, place{pack: r})
		if d.trailer["Root"] == nil {
			if head, _ := d.parser(p.data, offset).next().(dict); head["Type"] == name("Catalog") {
				d.trailer["Root"] = member
			}
		}
	}
}
