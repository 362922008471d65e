package lang

import (
	"sort"
	"strings"
)

func init() {
	register(&Language{
		Name: "javascript", Family: "js", Extensions: []string{".js", ".jsx", ".mjs", ".cjs"},
		interpreters: []string{"node", "nodejs", "bun"}, tests: jsTests, syntax: jsSyntax(true),
	})
}

var jsTests = []string{"*.test.*", "*.spec.*", "*_test.*", "*.test-d.*", "*.cy.*"}

// jsSyntax serves JavaScript and TypeScript alike, since a .js file may hold Flow's types.
func jsSyntax(jsx bool) syntax {
	const code, anywhere = "top block", "top block list"
	return syntax{
		literals:  jsLiterals(jsx),
		wordBytes: "$#",
		decorator: atDecorator,
		boundary:  jsBoundary,
		terms:     jsTerms,
		scopes: map[string]scope{
			"block": {labels: "case default"}, "list": {commas: true}, "object": {commas: true}, "enum": {commas: true},
		},
		rules: []rule{
			{in: anywhere, match: "LEAD* return? async? function '*'? NAME SIGNATURE BODY", kind: Function, body: "block"},
			{in: code, match: "LEAD* async? function '*'? NAME", kind: Function, prototype: true},
			{in: anywhere, match: "LEAD* return? class !extends|implements NAME BLOCK", kind: ClassKind, body: "class"},
			{in: "top", match: "export NAME=default FUNCTION", kind: Function, body: "block"},
			{in: "top", match: "export NAME=default abstract? class BLOCK", kind: ClassKind, body: "class"},
			{in: code, match: "LEAD* interface NAME BLOCK", kind: Interface, body: "members"},
			{in: code, match: "LEAD* const? enum NAME BODY", kind: Enum, body: "enum"},
			{in: code, match: "LEAD* type NAME <>? = BODY END / LEAD* type NAME <>? =", kind: Type, body: "members", action: jsTypesOnly},
			{in: code, match: "LEAD* namespace|module NAME=DOTTED|STR BODY / declare? NAME=global BODY", kind: Module, body: "top"},
			{in: "top", match: "import|export .. from STR / import STR", action: jsImport},
			{in: "top", match: "export? import type? ALIAS = require ()", action: jsImportRequire},
			{in: "top", match: "LEAD* const", each: "const"},
			{in: "top", match: "LEAD* let|var", each: "let"},
			{in: "block", match: "const|let|var", each: "local"},
			{in: "const let local", match: "NAME TYPED? = FUNCTION", kind: Function, body: "block"},
			{in: "const let local", match: "NAME TYPED? = class BLOCK", kind: ClassKind, body: "class"},
			{in: "const let local", match: "NAME TYPED? = REACT? memo|forwardRef <>? ()", kind: Component},
			{in: "const let local", match: "NAME TYPED? = REACT? useCallback <>? ()", kind: Function},
			{in: "const let", match: "ANY = await? require|import ()"},
			{in: "const", match: "NAME", kind: Constant},
			{in: "let", match: "NAME", kind: Variable},
			{in: "const", match: "{}|[] TYPED? =", action: jsDestructure(Constant)},
			{in: "let", match: "{}|[] TYPED? =", action: jsDestructure(Variable)},
			{in: code, match: "EXPORTS . NAME = CHAIN* FUNCTION", kind: Function, body: "block"},
			{in: code, match: "EXPORTS . NAME = CHAIN* class BLOCK", kind: ClassKind, body: "class"},
			{in: code, match: "EXPORTS = CHAIN* async? function '*'? NAME SIGNATURE BODY END", kind: Function, body: "block"},
			{in: code, match: "EXPORTS = CHAIN* class !extends NAME BLOCK", kind: ClassKind, body: "class"},
			{in: code, match: "module . NAME=exports = CHAIN* FUNCTION", kind: Function, body: "block"},
			{in: code, match: "module . NAME=exports = CHAIN* class BLOCK", kind: ClassKind, body: "class"},
			{in: code, match: "QUALIFIER* OWNER . prototype . NAME = CHAIN* FUNCTION", kind: Method, body: "block"},
			{in: code, match: "this . NAME = FUNCTION / QUALIFIER* OWNER . NAME = CHAIN* FUNCTION", kind: Method, body: "block"},
			{in: "class", match: "static BODY", body: "block"},
			{in: "class object", match: "MOD* '*'? NAME=KEY '?'? SIGNATURE BODY END", kind: Method, body: "block"},
			{in: "class", match: "MOD* '*'? NAME=KEY '?'? <>? ()", kind: Method, prototype: true, action: jsTypesOnly},
			{in: "class", match: "MOD* NAME=KEY '?'|'!'? TYPED? = FUNCTION", kind: Method, body: "block"},
			{in: "class", match: "MOD* NAME=KEY '?'|'!'? :|=|END", kind: Field, action: jsNotIndex},
			{in: "object", match: "NAME=KEY : FUNCTION", kind: Method, body: "block"},
			{in: "members", match: "new? <>? ()", action: jsTypesOnly},
			{in: "members", match: "get|set? NAME=KEY '?'? <>? ()", kind: Method, action: jsTypesOnly},
			{in: "members", match: "readonly? NAME=KEY '?'? :|END", kind: Field, action: jsNotIndex},
			{in: "enum", match: "NAME=KEY", kind: EnumMember},
		},
		descend: jsDescend,
		finish:  reactKinds,
	}
}

var jsTerms = map[string]string{
	"LEAD":      "export|default|declare|abstract",
	"MOD":       "public|private|protected|static|readonly|abstract|override|declare|async|accessor|get|set",
	"KEY":       "ID|STR|NUM|[]",
	"DOTTED":    "QUALIFIER* ID",
	"QUALIFIER": "ID .",
	"CHAIN":     "DOTTED =",
	"EXPORTS":   "module . exports / exports",
	"REACT":     "React .",
	"TYPED":     ": ..",
	"RETURNS":   ": .. !:|'|'|&|=>|<|,|'?'|extends|keyof|is ANY",
	"SIGNATURE": "<>? () RETURNS?",
	"FUNCTION": "async? function '*'? ID? SIGNATURE BODY END / " +
		"async? SIGNATURE|ID LAST==> BODY END / async? SIGNATURE|ID LAST==>",
}

// jsBoundary approximates automatic semicolon insertion.
func jsBoundary(p *parser, st *statement, next token) bool {
	last := st.lastToken()
	if next.kind == tokenWord && p.among(next, "as satisfies instanceof in from extends implements") {
		// On a new line each may also name a member.
		if after := p.next(next.end, len(p.code)); next.breaks == 0 || !after.isPunctuation() && after.kind != '(' {
			return false
		}
	}
	if next.isPunctuation() && strings.IndexByte("@*!~<", next.kind) < 0 && !p.among(next, "++ --") {
		return false
	}
	if last.kind == '{' {
		if next.breaks > 0 {
			return next.kind != '{' || tokenAt(st.tokens, len(st.tokens)-2).kind != ':'
		}
		return next.kind == tokenWord
	}
	if next.kind == '{' || next.indent > st.indent && st.tokens[0].breaks > 0 {
		return false
	}
	if last.isPunctuation() && !p.among(last, "> ! ++ --") || p.among(last, "export default const let var new extends") {
		return p.abandoned(st, next)
	}
	return true
}

// jsDescend walks every group of a statement, telling blocks, objects, classes and types apart by
// what comes before them.
func jsDescend(p *parser, st *statement) {
	named := p.g.named
	inType, inClass, conditions := false, false, 0
	if st.scope == named["object"] {
		conditions = 1 // the first colon follows a key
	}
	for i, t := range st.tokens {
		before, after := tokenAt(st.tokens, i-1), tokenAt(st.tokens, i+1)
		switch {
		case i == st.body:
			p.enter(t, st.bodyScope, st.symbol)
			inType, inClass = false, false
		case t.kind == '{':
			operand := before.isPunctuation() && before.kind != '>' || p.among(before, "return default yield await throw as satisfies extends")
			switch {
			case inType && operand || after.kind == '>' || before.kind == '<':
			case inClass:
				p.enter(t, named["class"], st.symbol)
				inClass = false
			case operand && !p.is(before, "=>") || i == 0 && st.scope.commas:
				p.enter(t, named["object"], st.symbol)
			default:
				p.enter(t, named["block"], st.symbol)
				inType = false
			}
		case t.isGroup():
			if p.is(before, "require") || p.is(before, "import") {
				jsRequire(p, st, i)
			}
			if !inType && t.end-t.start > len("(f(){})") {
				p.enter(t, named["list"], st.symbol)
			}
		case t.kind == '?':
			if after.kind != ':' && after.kind != '.' && after.kind != '?' && before.kind != '?' {
				conditions++
			}
		case t.kind == ':':
			inType = inType || conditions == 0
			conditions = max(conditions-1, 0)
		case t.kind == '=' || p.is(t, "=>"):
			inType = false
		case before.kind == '.':
		case p.is(t, "as") || p.is(t, "satisfies"):
			inType = i > 0
		case p.is(t, "class"):
			inClass = after.kind == tokenWord || after.kind == '{'
		}
	}
}

// jsTypesOnly keeps jsDescend from reading the types in a statement as code.
func jsTypesOnly(_ *parser, st *statement) bool {
	st.done = st.body < 0
	return true
}

// jsNotIndex tells the member [Symbol.iterator] from the index signature [key: string].
func jsNotIndex(p *parser, st *statement) bool {
	key := p.captured(st, slotName)[0]
	if key.kind != '[' {
		return true
	}
	second := tokenAt(p.inside(key), 1)
	return second.kind != ':' && !p.is(second, "in")
}

// jsDestructure defines the names bound by "const {a, b: c, ...d} =".
func jsDestructure(kind Kind) func(*parser, *statement) bool {
	return func(p *parser, st *statement) bool {
		for rest := p.inside(st.tokens[0]); len(rest) > 0; {
			var item []token
			item, rest = cutComma(rest)
			name := tokenAt(item, 0)
			if tokenAt(item, 1).kind == ':' {
				name = tokenAt(item, 2)
			} else if name.kind == '.' {
				name = tokenAt(item, len("..."))
			}
			if name.kind == tokenWord {
				p.define(st, kind, p.source(name), name.start)
			}
		}
		return true
	}
}

// reactKinds marks useName functions as hooks, and capitalised ones that hold JSX as components.
func reactKinds(p *parser) {
	for i := range p.out.Symbols {
		sym := &p.out.Symbols[i]
		if sym.Kind != Function {
			continue
		}
		if len(sym.Name) > 3 && strings.HasPrefix(sym.Name, "use") && isUpper(sym.Name[3]) {
			sym.Kind = Hook
		} else if isUpper(sym.Name[0]) {
			k := sort.SearchInts(p.markup, int(p.lines[sym.Head-1]))
			if k < len(p.markup) && p.line(p.markup[k]) <= sym.End {
				sym.Kind = Component
			}
		}
	}
}
