package xref

import (
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/text/textfile"
)

// How a declaration states a type.
type typeStyle uint8

const (
	afterColon typeStyle = iota // x: T
	afterName                   // x T
	beforeName                  // T x
)

// Where a name is sought once the file and its imports have failed.
type reach uint8

const (
	nowhere     reach = iota
	sameFolder        // Go's package
	samePackage       // the declared package or namespace
	everywhere        // one global namespace
)

// A dialect is what reading references needs to know of a language.
type dialect struct {
	// wordBytes are allowed in names beside letters, digits and _, and suffixes at their end.
	wordBytes, suffixes string
	foldCase            bool
	arrowIsDot          bool
	colonIsDot          bool
	// expands marks a language in which "$name" is a variable.
	expands bool
	// dotJoins marks a language in which . joins strings.
	dotJoins bool
	// braceless languages have blocks that the outline knows and brackets do not show.
	braceless bool

	self []string
	// implicitSelf lets a bare name mean a member of the enclosing type.
	implicitSelf bool
	// openTypes may gain members in other files.
	openTypes bool
	// strict languages are read closely enough to say that x.f is not a plain function f.
	strict bool
	// overloads marks a language in which arguments choose among functions of one name.
	overloads bool
	// dynamic marks one in which a variable may hold values of unrelated types.
	dynamic bool
	types   typeStyle
	reach   reach

	// local reports whether the word at i declares a variable or parameter.
	local func(s *source, i int) (binding, bool)
	// key gives the meaning of a word that labels a value, as in {name: 1}, if i is one.
	key func(r *resolver, s *source, i int) (meaning, bool)
	// quotes reports whether the name at text[start:end], in the string at i, is read as code.
	quotes func(s *source, i, start, end int) bool
}

var this = []string{"this"}

var dialects map[string]*dialect

func init() {
	dialects = map[string]*dialect{
		"go": {strict: true, types: afterName, reach: sameFolder, local: goLocal, key: goKey},
		"python": {
			strict: true, braceless: true, dynamic: true, self: []string{"self", "cls"},
			local: pythonLocal, key: pythonKey, quotes: pythonQuotes,
		},
		"js":     {strict: true, dynamic: true, wordBytes: "$#", self: this, local: jsLocal, key: jsKey},
		"rust":   {self: []string{"self", "Self"}, openTypes: true, quotes: rustQuotes},
		"java":   {overloads: true, self: this, implicitSelf: true, types: beforeName, reach: samePackage},
		"jvm":    {overloads: true, self: this, implicitSelf: true, openTypes: true, reach: samePackage},
		"csharp": {overloads: true, self: this, implicitSelf: true, openTypes: true, types: beforeName, reach: samePackage},
		"c": {
			self: []string{"this", "self"}, arrowIsDot: true, implicitSelf: true, openTypes: true,
			types: beforeName, reach: everywhere,
		},
		"swift": {overloads: true, self: []string{"self", "Self"}, implicitSelf: true, openTypes: true, reach: everywhere},
		"dart":  {wordBytes: "$", self: this, implicitSelf: true, types: beforeName},
		"php": {
			wordBytes: "$", foldCase: true, arrowIsDot: true, dotJoins: true, self: []string{"$this", "self", "static"},
			dynamic: true, types: beforeName, reach: samePackage,
		},
		"ruby": {
			suffixes: "?!", braceless: true, self: []string{"self"}, implicitSelf: true, openTypes: true,
			dynamic: true, reach: everywhere,
		},
		"elixir":     {suffixes: "?!", braceless: true, self: []string{"__MODULE__"}, implicitSelf: true, reach: everywhere},
		"haskell":    {suffixes: "'", braceless: true},
		"lua":        {colonIsDot: true, braceless: true, self: []string{"self"}},
		"zig":        {self: []string{"Self"}, implicitSelf: true},
		"bash":       {wordBytes: "-", expands: true, reach: everywhere},
		"powershell": {wordBytes: "-", expands: true, foldCase: true, reach: everywhere},
		"sql":        {foldCase: true, reach: everywhere},
		"":           {},
	}
	for _, d := range dialects {
		if d.local == nil {
			d.local = commonLocal
		}
	}
}

func dialectOf(l *lang.Language) *dialect {
	for _, name := range []string{l.Name, l.Family} {
		if d := dialects[name]; d != nil {
			return d
		}
	}
	return dialects[""]
}

func (d *dialect) isWordByte(c byte) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' || c == '_' || c >= 0x80 ||
		d.wordBytes != "" && strings.IndexByte(d.wordBytes, c) >= 0
}

// scan reads the token that starts at i.
func (d *dialect) scan(code []byte, i int) (kind byte, end int) {
	c, next := code[i], textfile.ByteAt(code, i+1)
	if d.isWordByte(c) {
		for end = i + 1; end < len(code) && d.isWordByte(code[end]); end++ {
		}
		if d.suffixes != "" && strings.IndexByte(d.suffixes, textfile.ByteAt(code, end)) >= 0 && textfile.ByteAt(code, end+1) != '=' {
			end++
		}
		if '0' <= c && c <= '9' {
			return number, end
		}
		return word, end
	}
	switch string([]byte{c, next}) {
	case "..":
		if textfile.ByteAt(code, i+2) == '.' {
			return spread, i + 3
		}
		return spread, i + 2
	case "?.", "::":
		return dot, i + 2
	case "->":
		if d.arrowIsDot {
			return dot, i + 2
		}
		return arrow, i + 2
	case "=>":
		return arrow, i + 2
	case ":=":
		return walrus, i + 2
	case "==", "!=", "<=", ">=", "&&", "||", "??":
		if textfile.ByteAt(code, i+2) == '=' {
			return operator, i + 3
		}
		return operator, i + 2
	}
	if c == ':' && d.colonIsDot {
		return dot, i + 1
	}
	if c == '.' && d.dotJoins {
		return operator, i + 1
	}
	return c, i + 1
}
