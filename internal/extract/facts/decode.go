package facts

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// ErrMalformed means that bytes are not what an [Encoder] writes.
var ErrMalformed = errors.New("malformed facts")

// Stored is the stored form of one file's facts, and what is needed to check it.
type Stored struct {
	Data []byte
	// Name returns the name with a number.
	Name           func(id int) string
	Symbols, Lines int
}

type decoder struct {
	Stored
	file *File
	bad  bool
}

// Decode returns the facts: with Refs if withBody is set, and otherwise with Details. They share no memory with Data.
func (s Stored) Decode(withBody bool) (*File, error) {
	f := &File{Names: []string{""}, Nodes: make([]Node, 1)}
	if !withBody {
		f.Details = make([]Detail, s.Symbols)
	}
	if len(s.Data) == 0 {
		return f, nil
	}
	d := decoder{Stored: s, file: f}
	d.nodes()
	for range d.count() {
		b := Binding{Name: d.name(), Scope: int32(d.number(s.Symbols) - 1), Expr: d.expr()}
		b.Seen = Seen(d.number(int(Inside | Outside)))
		f.Bindings = append(f.Bindings, b)
	}
	d.details()
	if highest := len(f.Nodes) - 1; withBody {
		d.nodes()
		d.refs(int64(highest))
	}
	if d.bad {
		return nil, ErrMalformed
	}
	return f, nil
}

// number reads one that is at most limit. After a failure all numbers are 0.
func (d *decoder) number(limit int) int {
	n, width := binary.Uvarint(d.Data)
	if width <= 0 || limit < 0 || n > uint64(limit) {
		d.fail()
		return 0
	}
	d.Data = d.Data[width:]
	return int(n)
}

func (d *decoder) fail() { d.bad, d.Data = true, nil }

func (d *decoder) byte() byte {
	if len(d.Data) == 0 {
		d.fail()
		return 0
	}
	b := d.Data[0]
	d.Data = d.Data[1:]
	return b
}

// count reads the length of a list whose items take a byte or more each.
func (d *decoder) count() int { return d.number(len(d.Data)) }

func (d *decoder) name() int32 {
	id := d.number(math.MaxInt32)
	if d.bad {
		return 0
	}
	d.file.Names = append(d.file.Names, d.Name(id))
	return int32(len(d.file.Names) - 1)
}

func (d *decoder) expr() Expr {
	count := len(d.file.Nodes)
	if distance := d.number(count - 1); distance > 0 {
		return Expr(count - distance)
	}
	return Unknown
}

func (d *decoder) list() List {
	l := List{Start: int32(len(d.file.Lists)), Len: int32(d.count())}
	for range l.Len {
		d.file.Lists = append(d.file.Lists, d.expr())
	}
	return l
}

func (d *decoder) nodes() {
	f, count := d.file, d.count()
	f.Nodes, f.Names = slices.Grow(f.Nodes, count), slices.Grow(f.Names, count)
	for range count {
		head := d.byte()
		n := Node{Op: Op(head & (1<<spaceShift - 1)), Space: Space(head >> spaceShift)}
		if n.Op >= opCount || n.Space >= spaceCount {
			d.fail()
			return
		}
		form := &forms[n.Op]
		if form.name {
			n.Name = d.name()
		}
		if form.x {
			n.X = d.expr()
		}
		if form.symbol {
			n.N = int32(d.number(d.Symbols) - 1)
		} else if form.n {
			n.N = int32(d.number(math.MaxInt32) - 1)
		}
		if form.args {
			n.Args = d.list()
		}
		f.Nodes = append(f.Nodes, n)
	}
}

func (d *decoder) details() {
	var passed Detail
	next := 0
	for range d.count() {
		next += d.number(d.Symbols - next - 1)
		present := d.byte()
		if d.bad {
			return
		}
		detail := &passed
		if d.file.Details != nil {
			detail = &d.file.Details[next]
		}
		next++
		if present&hasFlags != 0 {
			detail.Flags = Flags(d.number(math.MaxInt32))
		}
		if present&hasType != 0 {
			detail.Type = d.expr()
		}
		if present&hasParams != 0 {
			detail.Params = d.list()
		}
		if detail.Required = detail.Params.Len; present&hasOptional != 0 {
			detail.Required = int32(d.number(math.MaxInt32))
		}
		if present&hasReceiver != 0 {
			detail.Receiver = d.expr()
		}
		if present&hasShape != 0 {
			detail.Shape = uint16(d.number(math.MaxUint16))
		}
		if present&hasBases != 0 {
			detail.Bases = d.list()
		}
		if present&hasTypeParams != 0 {
			detail.TypeParams = d.list()
		}
	}
}

func (d *decoder) refs(highest int64) {
	f, line := d.file, int64(0)
	f.Refs = make([]Ref, 0, len(d.Data)*2/3)
	for len(d.Data) > 0 {
		packed, width := binary.Varint(d.Data)
		d.Data = d.Data[max(width, 0):]
		x, gap, role := highest+packed>>2, packed&3, Use
		if gap == longGap {
			more := d.number(math.MaxInt32)
			gap, role = int64(more>>2), Role(more&3)
		}
		line += gap
		if width <= 0 || x <= 0 || x >= int64(len(f.Nodes)) || line < 1 || line > int64(d.Lines) {
			d.fail()
			return
		}
		f.Refs = append(f.Refs, Ref{int32(line), Expr(x), role})
		highest = max(highest, x)
	}
}
