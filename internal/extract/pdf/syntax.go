package pdf

import (
	"bytes"
	"strconv"
	"strings"
)

// A value is nil, a float64, a string of bytes, or one of these.
type (
	name    string
	keyword string
	ref     int
	array   []any
	dict    map[name]any
	stream  struct {
		dict dict
		raw  []byte
	}
)

// end is what a parser gives when its data or budget has run out. No real keyword is empty.
const end keyword = ""

// A parser reads values from objects, page contents and CMaps, which share one syntax.
type parser struct {
	*budget
	data []byte
	at   int
	// refs says that "1 0 R" is one value.
	refs bool
}

func isSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\r' || c == '\t' || c == '\f' || c == 0
}

func isRegular(c byte) bool { return !isSpace(c) && strings.IndexByte("()<>[]{}/%", c) < 0 }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func (p *parser) take(wanted func(byte) bool) []byte {
	start := p.at
	for p.at < len(p.data) && wanted(p.data[p.at]) {
		p.at++
	}
	p.spend(p.at - start)
	return p.data[start:p.at]
}

func (p *parser) accept(text string) bool {
	ok := bytes.HasPrefix(p.data[p.at:], []byte(text))
	if ok {
		p.at += len(text)
	}
	return ok
}

func (p *parser) skipSpace() {
	for p.take(isSpace); p.accept("%"); p.take(isSpace) {
		p.take(func(c byte) bool { return c != '\n' && c != '\r' })
	}
}

func (p *parser) next() any { return p.value(0) }

func (p *parser) value(depth int) any {
	if !p.spend(1) {
		return end
	}
	p.skipSpace()
	switch {
	case p.at == len(p.data) || depth > maxDepth:
		return end
	case isRegular(p.data[p.at]):
		return p.word()
	case p.accept("/"):
		return unescapeName(p.take(isRegular))
	case p.accept("("):
		return p.literal()
	case p.accept("["):
		return p.until("]", depth)
	case p.accept("<<"):
		return pairs(p.until(">>", depth))
	case p.accept(">>"):
		return keyword(">>")
	case p.accept("<"):
		digits := p.take(func(c byte) bool { return c != '>' })
		p.accept(">")
		return string(unhex(digits))
	}
	p.at++
	return keyword(p.data[p.at-1 : p.at])
}

// until reads the values before a closing keyword.
func (p *parser) until(closer keyword, depth int) (values array) {
	for p.spend(itemWork) {
		v := p.value(depth + 1)
		if k, ok := v.(keyword); ok && (k == closer || k == end || k == "endobj") {
			break
		}
		values = append(values, v)
	}
	return values
}

func pairs(values array) dict {
	d := make(dict, len(values)/2)
	for i := 0; i+1 < len(values); i++ {
		if key, ok := values[i].(name); ok {
			i++
			d[key] = values[i]
		}
	}
	return d
}

func (p *parser) word() any {
	word := p.take(isRegular)
	if c := word[0]; !isDigit(c) && c != '-' && c != '+' && c != '.' {
		if string(word) == "null" {
			return nil
		}
		return keyword(word)
	}
	n, err := strconv.ParseFloat(string(word), 64)
	if err != nil {
		return 0.0
	}
	if p.refs {
		after := p.at
		if len(p.take(isSpace)) > 0 && len(p.take(isDigit)) > 0 && len(p.take(isSpace)) > 0 && p.accept("R") {
			return ref(whole(n))
		}
		p.at = after
	}
	return n
}

// whole returns a value as a count or offset, or -1 if it is none.
func whole(v any) int {
	if n, ok := v.(float64); ok && n >= 0 && n < 1<<30 {
		return int(n)
	}
	return -1
}

// literal reads a string after its opening parenthesis.
func (p *parser) literal() string {
	var text []byte
	for open := 1; p.at < len(p.data) && p.spend(1); {
		c := p.data[p.at]
		p.at++
		switch c {
		case '\\':
			text = p.appendEscape(text)
			continue
		case '(':
			open++
		case ')':
			if open--; open == 0 {
				return string(text)
			}
		}
		text = append(text, c)
	}
	return string(text)
}

func (p *parser) appendEscape(text []byte) []byte {
	if p.at == len(p.data) || p.accept("\r\n") || p.accept("\r") || p.accept("\n") {
		return text
	}
	start, c := p.at, byte(0)
	for ; p.at < min(start+3, len(p.data)) && '0' <= p.data[p.at] && p.data[p.at] <= '7'; p.at++ {
		c = c<<3 | (p.data[p.at] - '0')
	}
	if p.at == start {
		c = p.data[p.at]
		p.at++
		if i := strings.IndexByte("nrtbf", c); i >= 0 {
			c = "\n\r\t\b\f"[i]
		}
	}
	return append(text, c)
}

func unescapeName(raw []byte) name {
	var text []byte
	for i := 0; i < len(raw); i++ {
		if raw[i] == '#' && i+2 < len(raw) {
			text = append(text, unhex(raw[i+1:i+3])...)
			i += 2
		} else {
			text = append(text, raw[i])
		}
	}
	return name(text)
}

// unhex ignores all but digits, and takes a missing last one as 0.
func unhex(digits []byte) (out []byte) {
	high := true
	for _, c := range digits {
		n := strings.IndexByte("0123456789abcdef0123456789ABCDEF", c)
		if n < 0 {
			continue
		}
		if high {
			out = append(out, 0)
		}
		if n %= 16; high {
			n <<= 4
		}
		out[len(out)-1] |= byte(n)
		high = !high
	}
	return out
}
