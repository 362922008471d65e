package facts

import "encoding/binary"

// The stored form is varints. It has two halves, so that a file whose definitions are only
// consulted is decoded no further than the first:
//
//	interface  nodes; bindings: name, scope, expression, seen; details: symbols skipped, fields
//	           present, those fields
//	body       more nodes; references
//
// Each list starts with its length, but for the references, which run to the end. A node is a byte
// with its form and space, then the operands that the form has. An expression is 0 for Unknown, and
// otherwise a distance back from the last node so far. A name is a number that the caller gives it.
//
// A reference is one number: its expression as a signed distance from the highest one referred to
// so far, times four, plus its gap in lines. A gap of 3 says that another number follows, which is
// the true gap, times four, plus the role.
const (
	spaceShift = 5
	longGap    = 3
)

// Which fields of a detail follow.
const (
	hasFlags = 1 << iota
	hasType
	hasParams
	hasOptional
	hasReceiver
	hasShape
	hasBases
	hasTypeParams
)

// An Encoder reuses its buffers from file to file. The zero value is ready.
type Encoder struct {
	file   *File
	nameID func(name string) uint32
	// numbers holds the stored number of each node, or 0. Nodes that nothing needs are left out.
	numbers []Expr
	last    Expr
	nameIDs []uint32
	pending []Expr
	nodes   []byte
}

// Append appends the stored form of a file's facts, with nameID giving each name its number.
func (e *Encoder) Append(dst []byte, f *File, nameID func(name string) uint32) []byte {
	if len(f.Nodes) == 0 {
		return dst
	}
	e.file, e.nameID, e.last = f, nameID, 0
	e.numbers = append(e.numbers[:0], make([]Expr, len(f.Nodes))...)
	e.nameIDs = append(e.nameIDs[:0], make([]uint32, len(f.Names))...)

	described := 0
	for _, b := range f.Bindings {
		e.need(b.Expr)
	}
	for i := range f.Details {
		if d := &f.Details[i]; *d != (Detail{}) {
			described++
			e.need(d.Type, d.Receiver)
			e.need(f.List(d.Bases)...)
			e.need(f.List(d.TypeParams)...)
			e.need(f.List(d.Params)...)
		}
	}
	dst = e.flush(dst, 0)
	dst = number(dst, len(f.Bindings))
	for _, b := range f.Bindings {
		dst = number(e.expr(number(e.name(dst, b.Name), b.Scope+1), b.Expr), b.Seen)
	}
	dst = e.details(number(dst, described))

	before := e.last
	for _, ref := range f.Refs {
		e.need(ref.Expr)
	}
	return e.refs(e.flush(dst, before), before)
}

func number[N ~int | ~int32 | ~uint8 | ~uint16 | ~uint32](dst []byte, n N) []byte {
	return binary.AppendUvarint(dst, uint64(n))
}

// need writes the nodes of some expressions that are not yet written, operands first.
func (e *Encoder) need(exprs ...Expr) {
	for _, root := range exprs {
		// Not by recursion: a chain of calls is as deep as it is long.
		for e.pending = append(e.pending, root); len(e.pending) > 0; {
			top := len(e.pending) - 1
			if x := e.pending[top]; x != Unknown && e.numbers[x] == 0 {
				n := &e.file.Nodes[x]
				e.await(n.X)
				for _, arg := range e.file.List(n.Args) {
					e.await(arg)
				}
				if len(e.pending) > top+1 {
					continue
				}
				e.write(n)
				e.last++
				e.numbers[x] = e.last
			}
			e.pending = e.pending[:top]
		}
	}
}

func (e *Encoder) await(x Expr) {
	if x != Unknown && e.numbers[x] == 0 {
		e.pending = append(e.pending, x)
	}
}

func (e *Encoder) write(n *Node) {
	dst, form := append(e.nodes, byte(n.Op)|byte(n.Space)<<spaceShift), &forms[n.Op]
	if form.name {
		dst = e.name(dst, n.Name)
	}
	if form.x {
		dst = e.expr(dst, n.X)
	}
	if form.n {
		dst = number(dst, max(n.N, -1)+1)
	}
	if form.args {
		dst = e.list(dst, n.Args)
	}
	e.nodes = dst
}

// flush appends the nodes written since there were that many.
func (e *Encoder) flush(dst []byte, before Expr) []byte {
	dst = append(number(dst, e.last-before), e.nodes...)
	e.nodes = e.nodes[:0]
	return dst
}

func (e *Encoder) name(dst []byte, name int32) []byte {
	if e.nameIDs[name] == 0 {
		e.nameIDs[name] = e.nameID(e.file.Names[name]) + 1
	}
	return number(dst, e.nameIDs[name]-1)
}

func (e *Encoder) expr(dst []byte, x Expr) []byte {
	if x == Unknown {
		return append(dst, 0)
	}
	return number(dst, e.last+1-e.numbers[x])
}

func (e *Encoder) list(dst []byte, l List) []byte {
	dst = number(dst, l.Len)
	for _, x := range e.file.List(l) {
		dst = e.expr(dst, x)
	}
	return dst
}

func (e *Encoder) details(dst []byte) []byte {
	next := 0
	for i := range e.file.Details {
		d := &e.file.Details[i]
		if *d == (Detail{}) {
			continue
		}
		dst = append(number(dst, i-next), 0)
		next = i + 1
		present := len(dst) - 1
		has := func(field byte, is bool) bool {
			if is {
				dst[present] |= field
			}
			return is
		}
		if has(hasFlags, d.Flags != 0) {
			dst = number(dst, d.Flags)
		}
		if has(hasType, d.Type != Unknown) {
			dst = e.expr(dst, d.Type)
		}
		if has(hasParams, d.Params.Len > 0) {
			dst = e.list(dst, d.Params)
		}
		if has(hasOptional, d.Required != d.Params.Len) {
			dst = number(dst, max(d.Required, 0))
		}
		if has(hasReceiver, d.Receiver != Unknown) {
			dst = e.expr(dst, d.Receiver)
		}
		if has(hasShape, d.Shape != 0) {
			dst = number(dst, d.Shape)
		}
		if has(hasBases, d.Bases.Len > 0) {
			dst = e.list(dst, d.Bases)
		}
		if has(hasTypeParams, d.TypeParams.Len > 0) {
			dst = e.list(dst, d.TypeParams)
		}
	}
	return dst
}

func (e *Encoder) refs(dst []byte, highest Expr) []byte {
	line := int32(0)
	for _, ref := range e.file.Refs {
		x, gap := e.numbers[ref.Expr], int64(ref.Line-line)
		distance := int64(x-highest) << 2
		if gap < longGap && ref.Role == Use {
			dst = binary.AppendVarint(dst, distance|gap)
		} else {
			dst = binary.AppendUvarint(binary.AppendVarint(dst, distance|longGap), uint64(gap<<2)|uint64(ref.Role))
		}
		line, highest = ref.Line, max(highest, x)
	}
	return dst
}
