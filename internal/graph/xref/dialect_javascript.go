package xref

func jsLocal(s *source, i int) (binding, bool) {
	if s.kind(i+1) == arrow && !(s.kind(i-1) == ':' && s.kind(i-2) == ')') && !s.is(i-1, "is") && !s.isKind(i-1, "|&") {
		return local(i, scope{i, s.jsBodyEnd(i + 2)})
	}
	if s.isKind(i-1, "<,") && s.is(i+1, "extends") { // A type parameter.
		if n := s.enclosing(s.line(i)); n >= 0 {
			return local(i, scope{i, s.extent(n).last})
		}
	}
	whole, ok := s.jsPattern(i)
	if !ok {
		return binding{}, false
	}
	open := s.outer(whole)
	if s.is(whole-1, "const", "let", "var") {
		switch {
		case s.importAt(i) != nil:
			return binding{}, false // The import gives const x = require(...) its meaning.
		case s.kind(open) == '(':
			return local(i, scope{open, s.jsBodyEnd(s.after(open))})
		}
		return local(i, s.block(whole, -1))
	}
	startsItem := s.isKind(whole-1, "(,e") || s.is(whole-1, "private", "public", "protected", "readonly")
	if s.kind(open) != '(' || !startsItem || !s.isKind(s.after(whole), ":,)=?") || s.inAngles(whole) {
		return binding{}, false
	}
	last, ok := s.jsFunctionEnd(open)
	return binding{scope{open, last}, i, -1}, ok
}

// jsPattern returns the start of the destructuring pattern in which the word at i would be bound.
func (s *source) jsPattern(i int) (whole int, ok bool) {
	for whole = i; !s.is(whole-1, "const", "let", "var") && s.isKind(s.outer(whole), "{["); whole = s.outer(whole) {
		if !s.isKind(whole-1, "{[,:e") || !s.isKind(s.after(whole), ",}]=") {
			return 0, false
		}
	}
	return whole, true
}

// jsFunctionEnd returns the end of the function whose parameters open at open, if they are that.
func (s *source) jsFunctionEnd(open int) (last int, ok bool) {
	name := s.beforeAngles(open - 1)
	n, declared := s.declared[name]
	if declared && s.Symbols[n].Kind.Callable() {
		return s.extent(n).last, true
	}
	isFunction := s.is(name, "function", "catch") || s.is(name-1, "function") || s.kind(name) == '*'
	if !isFunction && s.isKind(name, "w)]") && !s.is(name, "async", "return", "default", "new") {
		return 0, false // A call, or the head of an if.
	}
	j := s.after(open)
	if s.kind(j) == ':' { // A return type.
		for j = s.after(j + 1); s.has(j) && j < open+maxLookaround && !s.isKind(j, "a{;,)]}?"); {
			j = max(s.after(j), s.afterAngles(j))
		}
	}
	switch {
	case s.kind(j) == arrow:
		return s.jsBodyEnd(j + 1), true
	case s.kind(j) == '{' && isFunction:
		return s.pair(j), true
	}
	return 0, false
}

// jsKeepsThis reports whether a symbol is an arrow function set as a property, whose this is the outer one.
func (s *source) jsKeepsThis(symbol int) bool {
	name := s.nameOf[symbol]
	isProperty := s.kind(name+1) == ':' || s.kind(name-1) == dot
	return s.in("js") && isProperty && !s.is(name+2, "function") && !s.is(name+3, "function")
}

// jsBodyEnd returns the last token of the block or expression that starts at i.
func (s *source) jsBodyEnd(i int) int {
	if s.kind(i) == '{' {
		return s.pair(i)
	}
	end := s.statementEnd(i)
	for j := i; j < end; j = max(s.after(j), s.afterAngles(j)) {
		if s.kind(j) == ',' {
			return j
		}
	}
	return end - 1
}

// jsPrimitives are types in TypeScript, yet a function may have one of these names.
var jsPrimitives = []string{"any", "unknown", "never", "string", "number", "boolean", "bigint", "symbol", "object"}

// jsKey reads the name in {name: value} and in const {name} = value, and the names of primitive types.
func jsKey(r *resolver, s *source, i int) (meaning, bool) {
	open := s.outer(i)
	if s.is(i, "setup") && s.is(s.firstOn(s.line(i))+1, "script") {
		return meaning{kind: foreign}, true // An attribute of Vue's script tag.
	}
	if s.is(i, jsPrimitives...) && !s.isKind(i+1, "(<.:?") && !s.jsInExportList(i) {
		if s.isKind(i-1, ":|&<") || s.isKind(i+1, "|[>") || s.is(i-1, "as", "extends") {
			return meaning{kind: foreign}, true
		}
		return meaning{}, true
	}
	if s.kind(open) != '{' || !s.isKind(i-1, "{,;") && !s.is(i-1, "readonly") && !(s.startsLine(i) && s.isKind(i-1, "wns)]}>")) {
		return meaning{}, false
	}
	if s.is(open-1, "const", "let", "var") && s.kind(s.after(open)) == '=' {
		return r.member(r.valueAt(s, s.after(open)+1, 0), s.name(i)), true
	}
	return meaning{kind: label}, s.kind(i+1) == ':' || s.kind(i+1) == '?' && s.kind(i+2) == ':'
}

// jsExport finds the exports that only a file's tokens show: export default x, module.exports = x
// and export {x as name}.
func (r *resolver) jsExport(f *source, name string) meaning {
	if !f.in("js") || !r.mentions(f.file, name) && !r.mentions(f.file, "module") {
		return meaning{}
	}
	s := r.read(f.file)
	for _, i := range s.occurrencesOf(name) {
		switch {
		case s.is(i-1, "as") && s.jsInExportList(i):
			return r.resolve(s, i-2)
		case !s.is(i+1, "as") && s.jsInExportList(i) && !s.is(s.after(s.outer(i)), "from"):
			return r.resolve(s, i)
		case name == "default" && s.is(i-1, "export"):
			return r.jsExported(s, i+1)
		case s.kind(i-1) == dot && s.is(i-2, "exports") && s.kind(i+1) == '=':
			return r.jsExported(s, i+2)
		}
	}
	for _, i := range s.occurrencesOf("exports") {
		if name == "default" && s.is(i-2, "module") && s.kind(i+1) == '=' {
			return r.jsExported(s, i+2)
		}
	}
	return meaning{}
}

// isExported reports whether other files can import a top-level definition.
func (r *resolver) isExported(d Definition) bool {
	if d.File.Language().Family != "js" || !r.mentions(d.File, "export") {
		return true
	}
	s := r.read(d.File)
	return s.is(s.firstOn(d.Head), "export") || s.is(s.firstOn(d.Line), "export") || len(s.occurrencesOf("export")) == 0
}

func (s *source) jsInExportList(i int) bool {
	open := s.outer(i)
	return s.kind(open) == '{' && (s.is(open-1, "export") || s.is(open-2, "export") && s.is(open-1, "type"))
}

// jsExported returns the meaning of an exported name, function or class that starts at i.
func (r *resolver) jsExported(s *source, i int) meaning {
	for s.is(i, "async", "abstract", "function", "class", "interface", "*") || s.kind(i) == '=' || s.kind(i+1) == '=' {
		i++
	}
	if _, declared := s.declared[i]; s.kind(i) == word && (declared || s.statementEnd(i) == i+1) {
		return r.resolve(s, i)
	}
	return meaning{}
}

// jsAlias returns the other name that the export list at i gives to a word, or "".
func (s *source) jsAlias(i int) string {
	if s.is(i+1, "as") && s.jsInExportList(i) {
		return s.name(i + 2)
	}
	return ""
}
