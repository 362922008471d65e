package pdf

import (
	"bytes"
	"slices"
)

const (
	// maxOperands is the most that any operator read here takes.
	maxOperands = 6
	maxSaved    = 256
)

// A matrix maps (x, y) to (x*m[0] + y*m[2] + m[4], x*m[1] + y*m[3] + m[5]).
type matrix [6]float64

var identity = matrix{1, 0, 0, 1, 0, 0}

// then returns the matrix that applies m and then n.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3],
		m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3],
		m[4]*n[0] + m[5]*n[2] + n[4], m[4]*n[1] + m[5]*n[3] + n[5],
	}
}

func (m matrix) moved(x, y float64) matrix { return matrix{1, 0, 0, 1, x, y}.then(m) }

// graphics is the part of the graphics state that places text.
type graphics struct {
	transform                                  matrix
	font                                       *font
	size, charSpace, wordSpace, scale, leading float64
}

// A painter runs the operators of one page or form.
type painter struct {
	*document
	graphics
	out       *layout
	resources dict
	// named has the fonts of resources that have been used.
	named map[name]*font
	// forms are those being drawn, outermost first.
	forms      []*stream
	saved      []graphics
	text, line matrix
}

func (d *document) draw(pg page) *layout {
	var content []byte
	for _, part := range d.list(pg.contents) {
		content = append(append(content, d.decode(part)...), '\n')
	}
	start := graphics{transform: identity, font: &font{height: 1}, scale: 1}
	p := painter{document: d, graphics: start, out: &layout{}, resources: pg.resources}
	p.run(content)
	return p.out
}

func (p *painter) run(content []byte) {
	p.text, p.line, p.named = identity, identity, map[name]*font{}
	if !p.spend(len(content)) {
		return
	}
	in := &parser{budget: p.budget, data: content}
	var operands array
	for v := in.next(); v != end; v = in.next() {
		switch op, ok := v.(keyword); {
		case op == "ID":
			skipImage(in)
			operands = operands[:0]
		case ok:
			p.apply(op, operands)
			operands = operands[:0]
		case len(operands) < maxOperands:
			operands = append(operands, v)
		}
	}
}

// skipImage passes the data of an inline image, which ends at an EI that stands alone.
func skipImage(in *parser) {
	for {
		i := bytes.Index(in.data[in.at:], []byte("EI"))
		if i < 0 {
			in.at = len(in.data)
			return
		}
		in.at += i + 2
		if before := in.data[in.at-3]; (isSpace(before) || before == '>') && (in.at == len(in.data) || isSpace(in.data[in.at])) {
			return
		}
	}
}

func (d *document) numbers(values array) (n matrix) {
	for i := range min(len(values), len(n)) {
		n[i] = d.number(values[i], 0)
	}
	return n
}

func (p *painter) apply(op keyword, operands array) {
	n := p.numbers(operands)
	var first, last any
	if len(operands) > 0 {
		first, last = operands[0], operands[len(operands)-1]
	}
	switch op {
	case "q":
		if len(p.saved) < maxSaved {
			p.saved = append(p.saved, p.graphics)
		}
	case "Q":
		if top := len(p.saved) - 1; top >= 0 {
			p.graphics, p.saved = p.saved[top], p.saved[:top]
		}
	case "cm":
		p.transform = n.then(p.transform)
	case "Do":
		p.drawForm(p.resource("XObject", first))
	case "BT":
		p.text, p.line = identity, identity
	case "Tm":
		p.text, p.line = n, n
	case "Tf":
		key := p.name(first)
		if p.named[key] == nil {
			p.named[key] = p.document.font(p.resource("Font", key))
		}
		p.graphics.font, p.size = p.named[key], n[1]
	case "Tc":
		p.charSpace = n[0]
	case "Tw":
		p.wordSpace = n[0]
	case "Tz":
		p.scale = n[0] / 100
	case "TL":
		p.leading = n[0]
	case "TD":
		p.leading = -n[1]
		p.startLine(n[0], n[1])
	case "Td":
		p.startLine(n[0], n[1])
	case `"`:
		p.wordSpace, p.charSpace = n[0], n[1]
		fallthrough
	case "T*", "'":
		p.startLine(0, -p.leading)
		p.show(str(last))
	case "Tj":
		p.show(str(last))
	case "TJ":
		for _, v := range p.array(last) {
			p.text = p.text.moved(-p.number(v, 0)/1000*p.size*p.scale, 0)
			p.show(str(v))
		}
	}
}

func (p *painter) resource(kind name, key any) any { return p.dict(p.resources[kind])[p.name(key)] }

func (p *painter) startLine(x, y float64) {
	p.line = p.line.moved(x, y)
	p.text = p.line
}

func (p *painter) drawForm(v any) {
	form, ok := p.get(v).(*stream)
	if !ok || p.name(form.dict["Subtype"]) != "Form" || len(p.forms) > maxDepth || slices.Contains(p.forms, form) || !p.spend(4*itemWork) {
		return
	}
	inner := *p
	inner.forms, inner.saved = append(p.forms, form), nil
	if own := p.dict(form.dict["Resources"]); own != nil {
		inner.resources = own
	}
	if m := p.array(form.dict["Matrix"]); m != nil {
		inner.transform = p.numbers(m).then(p.transform)
	}
	if _, ok := p.drawn[form]; !ok {
		p.drawn[form] = p.decode(form)
	}
	inner.run(p.drawn[form])
}

func (p *painter) show(codes string) {
	f := p.graphics.font
	for codes != "" && p.spend(2) {
		code, size := f.firstCode(codes)
		codes = codes[size:]
		text, width := f.glyph(code)
		at := matrix{p.size * p.scale, 0, 0, p.size * f.height, 0, 0}.then(p.text).then(p.transform)
		p.out.add(text, at, width)
		advance := width*p.size + p.charSpace
		if code == ' ' && size == 1 {
			advance += p.wordSpace
		}
		p.text = p.text.moved(advance*p.scale, 0)
		if len(p.out.text) > maxTextBytes {
			p.exhaust()
		}
	}
}
