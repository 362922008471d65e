package rif

// readVariables adds the names that are declared or assigned.
func (c *chunk) readVariables() {
	for i, t := range c.tokens {
		var names []int
		switch next := c.at(i + 1); {
		case t.inHead:
		case t.text == ":=" || t.text == "=" && c.assigns(i):
			names = c.targets(i)
		case isDeclarer(t.text) && next.name && c.declares(i):
			names = []int{i + 1}
		case c.order == afterType && next.name && c.at(i+2).text == ";" && t.name && !isKeyword(t.text):
			names = []int{i + 1}
		}
		for _, name := range names {
			if !c.tokens[name].inHead {
				c.add(Var, c.tokens[name].text)
			}
		}
	}
}

// declares reports whether the word after the declarer at i is a variable, and not a type as in
// "const char", "&mut Buffer" and "impl Read for File", or the start of a loop's condition.
func (c *chunk) declares(i int) bool {
	after := c.at(i + 2).text
	switch c.tokens[i].text {
	case "for":
		return after == "in" || after == "," || after == "<-"
	case "mut":
		return c.at(i-1).text == "let"
	}
	return c.order != afterType && after != "(" && after != "::"
}

// assigns reports whether the = at i is an assignment, and not a named argument or an attribute.
func (c *chunk) assigns(i int) bool {
	t, next := c.tokens[i], c.at(i+1)
	if c.compares || c.markup && !t.spaced && (next.text == "{" || next.text == `"`) {
		return false
	}
	return c.at(t.parent).text != "(" || !c.at(t.parent-1).name || isKeyword(c.at(t.parent-1).text)
}

// targets returns the tokens that name what the sign at index sign assigns to.
func (c *chunk) targets(sign int) (names []int) {
	start := sign
	for c.continuesLeft(start) {
		start = c.tokens[start-1].partner
	}
	if c.order == beforeType && c.tokens[start].text == "var" {
		for _, item := range c.items(start+1, sign) {
			names = append(names, item[:min(1, len(item))]...)
		}
		return names
	}
	items := c.items(start, sign)
	if before := c.at(start - 1); before.text == "=" && before.line == c.tokens[start].line {
		items = items[len(items)-1:] // in "a = b, c = d", b is a value
	}
	for _, item := range items {
		names = append(names, c.declared(item)...)
	}
	return names
}

// continuesLeft reports whether the left side of an assignment takes in the token before i. It stops
// at an earlier assignment, so no token is walked twice.
func (c *chunk) continuesLeft(i int) bool {
	previous := c.at(i - 1)
	switch previous.text {
	case "", "=", ":=", ";", "(", "[", "{":
		return false
	case ":": // a type follows it, unless it ends "else:" or a label
		if isKeyword(c.at(i-2).text) || c.order != beforeColon {
			return false
		}
	}
	return previous.line == c.tokens[i].line && !previous.inHead
}

// readCalls adds the last segment of each callee.
func (c *chunk) readCalls() {
	for i, t := range c.tokens {
		if t.name && !t.inHead && c.isCalled(i) {
			c.add(Call, t.text)
		}
	}
}

func (c *chunk) isCalled(i int) bool {
	t, previous, next := c.tokens[i], c.at(i-1), c.at(i+1)
	if previous.text == "@" { // an annotation or an attribute
		return false
	}
	open := i + 1
	if !next.spaced && (next.text == "!" || next.text == "?" || next.text == "::") {
		open++
	}
	if !c.at(open).spaced {
		open = c.afterGenerics(open)
	}
	if bracket := c.at(open); bracket.text == "(" && bracket.line == t.line {
		return true
	}
	if c.sends && previous.text == "." && c.at(i-2).text != "." {
		return next.text != "="
	}
	if !c.commands || previous.line == t.line && previous.text != "|>" || c.at(t.parent).text == "(" {
		return false
	}
	if next.line != t.line {
		return c.hyphens // elsewhere a word alone may be a variable
	}
	switch next.text {
	case ":", `"`, "'", "$", "@":
		return next.spaced
	case "-":
		return c.hyphens
	}
	return next.name && !isKeyword(next.text)
}
