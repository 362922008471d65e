package lang

import (
	"slices"
	"strings"
)

// jsWrapperWords are in the names of functions that take a function and return one.
var jsWrapperWords = []string{"wrap", "catchasync", "catcherr", "trycatch", "handler", "middleware", "debounce", "throttle", "memoize"}

// jsWrapsFunction tells catchAsync(async (req, res) => ...), which is a function, from items.map(x => ...).
func jsWrapsFunction(p *parser, st *statement) bool {
	callee, arguments := p.source(st.tokens[st.last]), p.inside(st.lastToken())
	if strings.HasPrefix(callee, "use") || strings.HasPrefix(callee, "create") {
		return false
	}
	// Wrappers nest: withAuth(catchAsync(async ...)).
	if len(arguments) == 2 && arguments[0].kind == tokenWord && arguments[1].kind == '(' {
		arguments = p.inside(arguments[1])
	}
	isAsync := p.is(tokenAt(arguments, 0), "async")
	if isAsync {
		arguments = arguments[1:]
	}
	first, second := tokenAt(arguments, 0), tokenAt(arguments, 1)
	if !p.is(first, "function") && !p.is(second, "=>") && (first.kind != '(' || second.kind != ':') {
		return false
	}
	lower := strings.ToLower(callee)
	if slices.ContainsFunc(jsWrapperWords, func(word string) bool { return strings.Contains(lower, word) }) {
		return true
	}
	// Whatever its name, a plain function that is given an async one with parameters mostly wraps it.
	parameters := tokenAt(arguments, slices.IndexFunc(arguments, func(t token) bool { return t.kind == '(' }))
	return isAsync && tokenAt(st.tokens, st.last-1).kind != '.' && (first.kind == tokenWord && !p.is(first, "function") || parameters.end-parameters.start > len("()"))
}
