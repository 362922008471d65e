package pdf

import "bytes"

// A document finds objects by their numbers.
type document struct {
	*budget
	data    []byte
	places  map[ref]place
	trailer dict
	// broken says that an object was not where the cross-reference table put it.
	broken bool
	// undecodable says that a needed stream gave nothing.
	undecodable bool

	objects map[ref]any
	packs   map[ref]*pack
	fonts   map[ref]*font
	// drawn has the content of forms, which a plot may draw once for each of its points.
	drawn   map[*stream][]byte
	loading int
}

// A place is an offset in the file, or the object stream that holds an object. Zero is a freed one.
type place struct {
	offset int
	pack   ref
}

// A pack is a decoded object stream.
type pack struct {
	data    []byte
	offsets map[ref]int
}

func newDocument(data []byte, b *budget) *document {
	return &document{
		budget: b, data: data, places: map[ref]place{}, trailer: dict{},
		objects: map[ref]any{}, packs: map[ref]*pack{}, fonts: map[ref]*font{}, drawn: map[*stream][]byte{},
	}
}

func (d *document) parser(data []byte, at int) *parser {
	if at < 0 || at > len(data) {
		at = len(data)
	}
	return &parser{budget: d.budget, data: data, at: at, refs: true}
}

// get follows a reference, and returns any other value as it is.
func (d *document) get(v any) any {
	r, ok := v.(ref)
	if !ok {
		return v
	}
	if known, ok := d.objects[r]; ok || d.loading > maxDepth {
		return known
	}
	d.objects[r] = nil // An object that needs itself gets null.
	d.loading++
	v = d.get(d.load(r))
	d.loading--
	d.objects[r] = v
	return v
}

func (d *document) load(r ref) any {
	switch at := d.places[r]; {
	case at.pack > 0:
		p := d.pack(at.pack)
		if offset, ok := p.offsets[r]; ok {
			return d.parser(p.data, offset).next()
		}
	case at.offset > 0:
		if number, v := d.object(d.parser(d.data, at.offset)); number == r {
			return v
		}
	default:
		return nil
	}
	d.broken = true
	return nil
}

// object reads "1 0 obj" and what follows. The number is -1 if no object starts there.
func (d *document) object(p *parser) (ref, any) {
	number, _, word := whole(p.next()), p.next(), p.take(isSpace)
	if len(word) == 0 || !p.accept("obj") {
		return -1, nil
	}
	v := p.next()
	p.skipSpace()
	if head, ok := v.(dict); ok && p.accept("stream") {
		v = &stream{head, d.streamBytes(p, whole(d.get(head["Length"])))}
	}
	return ref(number), v
}

// streamBytes trusts a stated length only if the stream does end there.
func (d *document) streamBytes(p *parser, length int) []byte {
	p.accept("\r")
	p.accept("\n")
	rest, after := p.data[p.at:], d.parser(p.data, p.at+length)
	if after.take(isSpace); length < 0 || !after.accept("endstream") {
		if length = bytes.Index(rest, []byte("endstream")); length < 0 {
			length = len(rest)
		}
		d.spend(length)
	}
	p.at += length
	return rest[:length]
}

func (d *document) pack(r ref) *pack {
	if p := d.packs[r]; p != nil {
		return p
	}
	p := &pack{offsets: map[ref]int{}}
	d.packs[r] = p
	head := d.dict(r)
	p.data = d.decode(r)
	list, first := d.parser(p.data, 0), whole(d.get(head["First"]))
	for range min(whole(d.get(head["N"])), maxObjects) {
		number, offset := whole(list.next()), whole(list.next())
		if number < 0 || offset < 0 || !d.spend(2*itemWork) {
			break
		}
		p.offsets[ref(number)] = first + offset
	}
	return p
}

// dict returns a dictionary, or that of a stream, or nil.
func (d *document) dict(v any) dict {
	switch v := d.get(v).(type) {
	case dict:
		return v
	case *stream:
		return v.dict
	}
	return nil
}

// array charges for the elements, as one array may be walked from many places.
func (d *document) array(v any) array {
	if a, _ := d.get(v).(array); d.spend(len(a)) {
		return a
	}
	return nil
}

// list reads a value that may be an array or its only element.
func (d *document) list(v any) array {
	switch d.get(v).(type) {
	case array, nil:
		return d.array(v)
	}
	return array{v}
}

// name gives "" for one longer than the format allows, so that comparing names stays cheap.
func (d *document) name(v any) name {
	if n, _ := d.get(v).(name); len(n) < 128 {
		return n
	}
	return ""
}

func (d *document) number(v any, fallback float64) float64 {
	if n, ok := d.get(v).(float64); ok {
		return n
	}
	return fallback
}
