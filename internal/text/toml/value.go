package toml

import (
	"strconv"
	"strings"
)

func (p *parser) value(depth int) (any, error) {
	switch {
	case depth == maxDepth:
		return nil, p.errorf("arrays are nested more than %d deep", maxDepth)
	case p.tree != nil && p.take("{"):
		return p.tableInArray(depth + 1)
	case p.tree != nil && !strings.HasPrefix(p.rest, "["):
		return p.looseScalar()
	case p.atQuote():
		return p.quoted()
	case p.outline != nil && p.take("{"):
		return nil, p.skipTable(depth + 1)
	case p.outline != nil && p.skipDate():
		return nil, nil
	case p.take("{"):
		return nil, p.errorf("tables inside arrays are not supported")
	case p.take("["):
		list := []any{}
		err := p.items("]", func() error {
			v, err := p.value(depth + 1)
			list = append(list, v)
			return err
		})
		return list, err
	}
	before := p.rest
	word := p.takeWhile(func(c byte) bool { return isBare(c) || c == '+' || c == '.' })
	if v, ok := scalar(word); ok {
		return v, nil
	}
	p.rest = before
	return nil, p.expected("a value (text in quotes, a number, true, false or a list)")
}

func scalar(word string) (any, bool) {
	if word == "true" || word == "false" {
		return word == "true", true
	}
	// TOML has no leading zeros, and Go would read 0400 as octal.
	if digits := strings.TrimLeft(word, "+-"); len(digits) > 1 && digits[0] == '0' && !strings.ContainsRune(".eExob", rune(digits[1])) {
		return nil, false
	}
	if n, err := strconv.ParseInt(word, 0, 64); err == nil {
		return n, true
	}
	f, err := strconv.ParseFloat(word, 64)
	return f, err == nil
}

func (p *parser) atQuote() bool { return p.rest != "" && (p.rest[0] == '"' || p.rest[0] == '\'') }

// quoted reads a string in any of TOML's four forms.
func (p *parser) quoted() (string, error) {
	quote := p.rest[:1]
	end := strings.Repeat(quote, 3)
	multiline := p.take(end)
	unclosed := p.errorf("the text that starts here has no closing %s", quote)
	if !multiline {
		end = quote
		p.take(quote)
	} else if p.take("\n") {
		p.line++
	}
	var text strings.Builder
	for !p.take(end) {
		if p.rest == "" || p.rest[0] == '\n' && !multiline {
			return "", unclosed
		}
		if p.rest[0] == '\\' && quote == `"` {
			if err := p.escape(&text, multiline); err != nil {
				return "", err
			}
			continue
		}
		if p.rest[0] == '\n' {
			p.line++
		}
		text.WriteByte(p.rest[0])
		p.rest = p.rest[1:]
	}
	// Up to two quotes may stand right before the closing three.
	for n := 0; multiline && n < 2 && p.take(quote); n++ {
		text.WriteString(quote)
	}
	return text.String(), nil
}

func (p *parser) escape(text *strings.Builder, multiline bool) error {
	if after := strings.TrimLeft(p.rest[1:], " \t\r"); multiline && strings.HasPrefix(after, "\n") {
		p.rest = strings.TrimLeft(after, " \t\r\n")
		p.line += strings.Count(after[:len(after)-len(p.rest)], "\n")
		return nil
	}
	if p.tree != nil {
		// As written, so that the path "..\base" does not gain a backspace.
		text.WriteByte('\\')
		if p.take(`\`); p.rest != "" && (p.rest[0] == '"' || p.rest[0] == '\\') {
			text.WriteByte(p.rest[0])
			p.rest = p.rest[1:]
		}
		return nil
	}
	r, _, rest, err := strconv.UnquoteChar(p.rest, '"')
	if err != nil || !strings.ContainsRune(`btnfr"\uU`, rune(p.rest[1])) {
		return p.errorf(`unknown escape after a backslash; write \\, or put the text in single quotes`)
	}
	text.WriteRune(r)
	p.rest = rest
	return nil
}
