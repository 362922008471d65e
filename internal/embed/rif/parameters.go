package rif

import (
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
)

// readParameters adds the parameters of the function whose name is token name, and marks its head.
func (c *chunk) readParameters(name int, s *lang.Symbol) {
	parameters, end := c.head(name, s)
	for i := name; i < end; i++ {
		c.tokens[i].inHead = true
	}
	for _, i := range parameters {
		if !s.Prototype {
			c.add(Arg, c.tokens[i].text)
		}
	}
}

// head returns the tokens that name a function's parameters, and the index after the last of them.
func (c *chunk) head(name int, s *lang.Symbol) (parameters []int, end int) {
	i := name + 1
	if t := c.at(i); !t.spaced && (t.text == "?" || t.text == "!" || t.text == "=" && c.sends) {
		i++
	}
	switch {
	case c.selectors && c.at(i).text == ":":
		for ; c.at(i).text == ":" && c.at(i+1).text == "(" && c.at(c.next(i+1)).name; i = end + 1 {
			end = c.next(i+1) + 1
			parameters = append(parameters, end-1)
		}
		return parameters, end
	case c.bareHeads && (c.at(i).text != "(" || !c.sends):
		for ; c.at(i).line == s.Line && !slices.Contains([]string{"=", ";", "|", "::"}, c.at(i).text); i++ {
			if c.tokens[i].name {
				parameters = append(parameters, i)
			}
		}
		return parameters, i
	case c.at(i).text == "{" && c.at(i+1).text == "param": // PowerShell
		i++
	}
	for range maxLookahead {
		i = c.afterGenerics(i)
		switch t := c.at(i); {
		case t.text == "(" && c.at(i-1).line <= max(s.HeadEnd, c.at(name+2).line):
			return c.parameterList(i), c.next(i)
		case t.line > s.HeadEnd || t.text == "" || t.text == "{" || t.text == ";" || t.text == "do":
			return nil, name
		case t.name && c.at(i+1).text == "=>":
			return []int{i}, i + 1
		}
		i = c.next(i)
	}
	return nil, name
}

// parameterList returns the tokens that name the parameters in the group that opens at open.
func (c *chunk) parameterList(open int) (names []int) {
	items := c.inside(open)
	// In Go, either every parameter has a name or none has.
	if c.order == beforeType && !slices.ContainsFunc(items, c.isNameThenType) {
		return nil
	}
	for _, item := range items {
		if !c.patterns {
			item = c.before(item, "=")
		}
		item = c.before(item, `\`)
		switch {
		case len(item) == 0:
		case c.order == beforeType:
			if c.anyCase && len(item) > 2 && isMode(c.tokens[item[0]].text) {
				item = item[1:]
			}
			names = append(names, item[0])
		case c.order == afterType && len(item) == 1 && c.tokens[item[0]].name: // a type alone, as void
		default:
			names = append(names, c.declared(item)...)
		}
	}
	return names
}

// isMode reports whether a word is SQL's mark of a parameter's direction.
func isMode(word string) bool {
	return slices.Contains([]string{"in", "out", "inout"}, strings.ToLower(word))
}

func (c *chunk) isNameThenType(item []int) bool {
	if len(item) < 2 || !c.tokens[item[0]].name {
		return false
	}
	qualified := c.tokens[item[1]].text == "." && c.at(item[1]+1).name
	return !qualified
}

// declared returns the tokens that name what one parameter, or one target of an assignment, declares.
func (c *chunk) declared(item []int) (names []int) {
	if c.order == beforeColon && !c.patterns {
		item = c.before(item, ":")
	}
	for _, i := range slices.Backward(item) {
		if c.isPattern(i) {
			for _, part := range c.inside(i) {
				names = append(names, c.lastName(c.before(part, "="))...)
			}
			return names
		}
		if c.tokens[i].name {
			break
		}
	}
	return c.lastName(item)
}

// isPattern reports whether token i opens a group of names, as in {a, b} or (*callback), and not an
// index or a call.
func (c *chunk) isPattern(i int) bool {
	t, previous := c.tokens[i], c.at(i-1)
	follows := previous.name && !isDeclarer(previous.text) || previous.text == ")" || previous.text == "]"
	return t.partner > i && (t.spaced || !follows)
}

// lastName returns the last word of an item, if it has one and that is no :atom.
func (c *chunk) lastName(item []int) []int {
	for _, i := range slices.Backward(item) {
		if t := c.tokens[i]; t.name && (!c.patterns || t.spaced || c.at(i-1).text != ":") {
			return []int{i}
		}
	}
	return nil
}
