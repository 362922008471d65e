package xref

import (
	"bytes"
	"sort"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
)

// Kinds of token. Any other is the byte itself, such as '(' or ','.
const (
	none   byte = 0
	word   byte = 'w'
	number byte = 'n'
	quoted byte = 's'
	// dot is whatever reaches into a value or a module: . ?. :: and in some languages ->.
	dot      byte = '.'
	walrus   byte = 'd' // :=
	arrow    byte = 'a' // => and, where it is not a dot, ->
	spread   byte = 'e' // .. and ...
	operator byte = 'o' // == != <= >= && || ??
)

type token struct {
	start, end, line int32
	// pair is the other bracket of a pair. outer is the bracket that is open here, or -1.
	pair, outer int32
	kind        byte
}

// A source is a file as far as it has been needed: first its outline, then its tokens.
type source struct {
	file    index.File
	dialect *dialect
	lang.Outline

	text   []byte
	tokens []token
	// declared maps the token that names a symbol to that symbol, and nameOf does the reverse.
	declared map[int]int
	nameOf   []int
	// wordsAt lists the tokens of each word, once bindings has needed one.
	wordsAt  map[string][]int32
	bindings map[string][]binding
	meanings map[int]meaning
	bases    map[int][]Definition
}

func (s *source) definition(i int) Definition { return Definition{s.file, i, s.Symbols[i]} }

// in reports whether the file is in that language, or family of languages.
func (s *source) in(language string) bool {
	l := s.file.Language()
	return l.Name == language || l.Family == language
}

// tokenize cuts masked code into tokens. Each string is one, and comments are none.
func (s *source) tokenize(code []byte, spans []lang.Span) {
	s.tokens = make([]token, 0, len(code)/4)
	line, outer := int32(1), int32(-1)
	for i := 0; i < len(code); {
		for len(spans) > 0 && (spans[0].Comment || spans[0].End <= i) {
			spans = spans[1:]
		}
		c := code[i]
		if c <= ' ' && (len(spans) == 0 || spans[0].Start > i) {
			if i++; c == '\n' {
				line++
			}
			continue
		}
		t := token{start: int32(i), line: line, outer: outer, pair: int32(len(s.tokens))}
		if len(spans) > 0 && spans[0].Start <= i {
			t.kind, i = quoted, spans[0].End
			line += int32(bytes.Count(code[t.start:i], []byte("\n")))
		} else {
			t.kind, i = s.dialect.scan(code, i)
		}
		t.end = int32(i)
		switch t.kind {
		case '(', '[', '{':
			outer = int32(len(s.tokens))
		case ')', ']', '}':
			if outer >= 0 {
				s.tokens[outer].pair, t.pair = t.pair, outer
				outer = s.tokens[outer].outer
				t.outer = outer
			}
		}
		s.tokens = append(s.tokens, t)
	}
	for ; outer >= 0; outer = s.tokens[outer].outer {
		s.tokens[outer].pair = int32(len(s.tokens))
	}
	s.findNames()
}

// findNames finds the token that names each symbol.
func (s *source) findNames() {
	s.declared, s.nameOf = make(map[int]int, len(s.Symbols)), make([]int, len(s.Symbols))
	for n := range s.Symbols {
		symbol := &s.Symbols[n]
		name, best := LastSegment(symbol.Name), -1
		first, variable := s.firstOn(symbol.Line), name
		if s.in("php") {
			variable = "$" + name
		}
		if s.is(first, "func") && s.kind(first+1) == '(' && symbol.Owner != "" {
			first = s.after(first + 1) // A Go receiver may have the method's name.
		}
		for i := first; s.line(i) == symbol.Line && i < first+maxLookaround; i++ {
			if _, taken := s.declared[i]; !taken && s.is(i, name, variable) && (best < 0 || s.kind(best-1) == dot && symbol.Owner == "") {
				best = i
			}
		}
		s.nameOf[n] = best
		if best >= 0 && symbol.Kind != lang.Impl && !s.definition(n).isEmbedded() {
			s.declared[best] = n
		}
	}
}

// maxLookaround bounds every scan along a statement, which keeps odd files linear.
const maxLookaround = 400

func (s *source) has(i int) bool { return uint(i) < uint(len(s.tokens)) }

func (s *source) kind(i int) byte {
	if !s.has(i) {
		return none
	}
	return s.tokens[i].kind
}

func (s *source) line(i int) int {
	if !s.has(i) {
		return 0
	}
	return int(s.tokens[i].line)
}

func (s *source) bytes(i int) []byte {
	if !s.has(i) {
		return nil
	}
	return s.text[s.tokens[i].start:s.tokens[i].end]
}

func (s *source) name(i int) string { return string(s.bytes(i)) }

// is reports whether token i is one of the texts.
func (s *source) is(i int, texts ...string) bool {
	b := s.bytes(i)
	for _, text := range texts {
		if string(b) == text {
			return true
		}
	}
	return false
}

// isKind reports whether token i is of one of the kinds.
func (s *source) isKind(i int, kinds string) bool {
	k := s.kind(i)
	for j := range len(kinds) {
		if kinds[j] == k {
			return true
		}
	}
	return false
}

func (s *source) pair(i int) int {
	if !s.has(i) {
		return i
	}
	return int(s.tokens[i].pair)
}

func (s *source) outer(i int) int {
	if !s.has(i) {
		return -1
	}
	return int(s.tokens[i].outer)
}

// after returns the token that follows i, or the whole group that i opens.
func (s *source) after(i int) int { return max(i, s.pair(i)) + 1 }

// before returns the token that precedes i, or the whole group that i closes.
func (s *source) before(i int) int { return min(i, s.pair(i)) - 1 }

func (s *source) startsLine(i int) bool {
	return s.line(i-1) != s.line(i) && (s.kind(i-1) != quoted || bytes.IndexByte(s.text[s.tokens[i-1].end:s.tokens[i].start], '\n') >= 0)
}

// touches reports whether no space separates token i from the one before.
func (s *source) touches(i int) bool {
	return s.has(i-1) && s.has(i) && s.tokens[i-1].end == s.tokens[i].start
}

func (s *source) firstOn(line int) int {
	return sort.Search(len(s.tokens), func(i int) bool { return s.line(i) >= line })
}

// at returns the token that holds an offset.
func (s *source) at(offset int) int {
	return sort.Search(len(s.tokens), func(i int) bool { return int(s.tokens[i].end) > offset })
}

// statementEnd returns the first token past the statement that goes on at i.
func (s *source) statementEnd(i int) int {
	for n := 0; s.has(i) && !s.isKind(i, ";)]}") && n < maxLookaround; n++ {
		if i = s.after(i); s.has(i) && s.startsLine(i) && s.isKind(i-1, "wns)]}>") && !s.isKind(i, ".?:o|") {
			break
		}
	}
	return i
}

// afterAngles returns the token past the type arguments that open at i, or i if there are none.
func (s *source) afterAngles(i int) int {
	depth := 0
	for j := i; s.kind(i) == '<' && j < i+maxLookaround && s.has(j) && !s.isKind(j, ";)]}o"); j = s.after(j) {
		if s.kind(j) == '<' {
			depth++
		} else if s.kind(j) == '>' {
			if depth--; depth == 0 {
				return j + 1
			}
		}
	}
	return i
}

// beforeAngles returns the token ahead of the type arguments that close at i, or i if there are none.
func (s *source) beforeAngles(i int) int {
	for j := i; s.kind(i) == '>' && j > i-maxLookaround && s.has(j) && !s.isKind(j, ";([{o"); j = s.before(j) {
		if s.kind(j) == '<' && s.afterAngles(j) == i+1 {
			return j - 1
		}
	}
	return i
}

// enclosing returns the innermost symbol that holds a line, or -1.
func (s *source) enclosing(line int) int {
	n := sort.Search(len(s.Symbols), func(n int) bool { return s.Symbols[n].Line > line })
	// A decorator stands above the line with the name.
	if n < len(s.Symbols) && s.Symbols[n].Start <= line {
		return n
	}
	for n--; n >= 0 && s.Symbols[n].End < line; {
		n = s.Symbols[n].Parent
	}
	return n
}

// function returns the innermost callable symbol that holds a line, or -1.
func (s *source) function(line int) int {
	n := s.enclosing(line)
	for n >= 0 && !s.Symbols[n].Kind.Callable() {
		n = s.Symbols[n].Parent
	}
	return n
}

// A scope is a range of tokens, with both ends.
type scope struct{ first, last int }

// extent returns the tokens of a symbol, or of the whole file for -1.
func (s *source) extent(symbol int) scope {
	if symbol < 0 {
		return scope{0, len(s.tokens)}
	}
	return scope{s.firstOn(s.Symbols[symbol].Head), s.firstOn(s.Symbols[symbol].End+1) - 1}
}

// block returns the innermost braces around a token, or else the symbol's tokens.
func (s *source) block(i, symbol int) scope {
	within := s.extent(symbol)
	for open := s.outer(i); open >= within.first && !s.dialect.braceless; open = s.outer(open) {
		if s.kind(open) == '{' {
			return scope{open, s.pair(open)}
		}
	}
	return within
}
