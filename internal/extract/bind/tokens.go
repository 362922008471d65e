package bind

import (
	"slices"
	"strings"

	"stele-context/internal/text/textfile"
)

// CommonOperators are the tokens of several bytes that most languages have.
const CommonOperators = "... === !== .. => -> :: == != <= && || ++ -- := ?. ??"

// StringByte stands for each byte of a string in a source's Code.
const StringByte = 1

// A Kind is one of the constants below, the opening bracket of a group, or a lone sign such as ','.
type Kind = byte

// The kinds of token that are not their own byte.
const (
	// End is what lies past the end of the innermost group.
	End Kind = iota
	Word
	Number
	String
	// Operator is a sign of several bytes.
	Operator
)

// A Token is a word, a number, a string, a sign or the opening bracket of a group.
type Token struct {
	Kind Kind
	// First says that nothing but closing brackets stands before it on its line, and that none of
	// those closes the token before it.
	First bool
	// Touches says that no space is before it.
	Touches bool
	read    bool
	Line    int32
	// Start and End are offsets in the text. A group ends after its closing bracket.
	Start, End int32
	// after is the position of the next token outside this one.
	after int32
	name  int32
}

// IsGroup reports whether the token opens a group.
func (t *Token) IsGroup() bool { return t.Kind == '(' || t.Kind == '[' || t.Kind == '{' }

// IsSign reports whether the token is punctuation other than a bracket.
func (t *Token) IsSign() bool { return t.Kind >= Operator && !t.IsGroup() }

// What the tokenizer does with a byte.
const (
	blank = iota
	newline
	letter
	digit
	quoted
	opener
	closer
	sign
)

func (g *Grammar) classOf(c byte) uint8 {
	switch {
	case c == '\n':
		return newline
	case c == StringByte:
		return quoted
	case c <= ' ':
		return blank
	case '0' <= c && c <= '9':
		return digit
	case 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' || c >= 0x80 || strings.IndexByte(g.WordBytes, c) >= 0:
		return letter
	case c == '(' || c == '[' || c == '{':
		return opener
	case c == ')' || c == ']' || c == '}':
		return closer
	}
	return sign
}

func (r *Reader) tokenize() {
	s, classes := &r.source, &r.grammar.classes
	code, tokens, open := s.Code[:s.To], r.tokens[:0], r.nodes.scratch(0)
	line, first, lastEnd := int32(s.Line), true, -1
	lineEnd := textfile.LineEnd(s.Text, s.From)
	// closeAt is where the innermost open group ends.
	closeAt := len(code)
	closeGroup := func() {
		tokens[open[len(open)-1]].after = int32(len(tokens))
		if open, closeAt = open[:len(open)-1], len(code); len(open) > 0 {
			closeAt = int(tokens[open[len(open)-1]].End)
		}
	}
	for i := s.From; i < len(code); {
		c, start := code[i], i
		i++
		class := classes[c]
		switch class {
		case blank:
			for i+8 <= len(code) && string(code[i:i+8]) == "        " {
				i += 8
			}
			continue
		case newline:
			first = true
			continue
		case closer:
			if s.Text[start] == c {
				first, lastEnd = false, i
			}
			if s.Ends == nil && len(open) > 0 {
				tokens[open[len(open)-1]].End = int32(i)
				closeGroup()
			}
			continue
		}
		// A rewrite may have replaced a line break, so the text decides.
		for ; lineEnd < start; line++ {
			lineEnd = textfile.LineEnd(s.Text, lineEnd+1)
		}
		for start >= closeAt {
			closeGroup()
		}
		t := Token{Kind: c, First: first, Touches: start == lastEnd, Line: line, Start: int32(start), after: int32(len(tokens) + 1)}
		switch class {
		case letter:
			for i < len(code) && classes[code[i]]&^1 == letter {
				i++
			}
			if r.grammar.Suffixes != "" {
				i = r.grammar.suffixEnd(code, i)
			}
			t.Kind, t.name = Word, r.names.intern(s.Text[start:i])
		case digit:
			for i < len(code) && (classes[code[i]]&^1 == letter || code[i] == '.' && i+1 < len(code) && classes[code[i+1]] == digit) {
				i++
			}
			t.Kind = Number
		case quoted:
			for i < len(code) && code[i] == StringByte {
				i++
			}
			t.Kind = String
		case sign:
			for _, operator := range r.grammar.operators[c] {
				if end := start + len(operator); end <= len(code) && string(code[start:end]) == operator {
					t.Kind, i = Operator, end
					break
				}
			}
		}
		t.End, first, lastEnd = int32(i), false, i
		// A table of numbers says no more than its first two do.
		if n := len(tokens); class == digit && len(open) > 0 && n-int(open[len(open)-1]) > 4 && tokens[open[len(open)-1]].Kind != '(' &&
			tokens[n-1].Kind == ',' && tokens[n-2].Kind == Number && tokens[n-3].Kind == ',' && tokens[n-2].End+2 >= tokens[n-1].End {
			tokens = tokens[:n-1]
			continue
		}
		if class == opener {
			if s.Ends != nil {
				closeAt = min(closeAt, max(i, int(s.Ends[start]), int(-s.Ends[start])))
			}
			t.End, open = int32(closeAt), append(open, int32(len(tokens)))
		}
		if len(tokens) == cap(tokens) {
			// Growing by steps would leave several copies of a large file's tokens to be collected.
			tokens = slices.Grow(tokens, 1024+(len(code)-i)*len(tokens)/(i-s.From))
		}
		tokens = append(tokens, t)
	}
	for len(open) > 0 {
		closeGroup()
	}
	r.tokens = tokens
}

// suffixEnd passes over the ? of empty?, but not the ! of a!=b.
func (g *Grammar) suffixEnd(code []byte, i int) int {
	for i < len(code) && strings.IndexByte(g.Suffixes, code[i]) >= 0 && (i+1 == len(code) || code[i+1] != '=') {
		i++
	}
	return i
}
