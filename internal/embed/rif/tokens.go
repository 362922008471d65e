package rif

import (
	"strings"
	"unicode/utf8"

	"stele-context/internal/extract/lang"
	"stele-context/internal/text/terms"
)

// A token is a word, a number or a sign.
type token struct {
	text   string
	line   int
	name   bool // a word that does not start with a digit
	spaced bool // white space comes before it
	inHead bool // it is the name or among the parameters of a definition
	// partner is the index of the matching bracket. Any other token has its own index.
	partner int
	parent  int // the index of the bracket that encloses it, or -1
}

// mask blanks comments and strings. A chunk lacks the tag that opened its code, so PHP gets one and
// the script of a page is read as a script.
func mask(language *lang.Language, text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\uFEFF"), "\r\n", "\n")
	opening := ""
	switch language.Name {
	case "php":
		if !strings.Contains(text, "<?") {
			opening = "<?php "
		}
	case "html", "vue", "svelte", "astro":
		start := strings.TrimSpace(text)
		if !strings.HasPrefix(start, "<") && !strings.HasPrefix(start, "---") {
			language = lang.ByName("typescript")
		}
	}
	var scanner lang.Scanner
	code, _ := scanner.Mask(language, []byte(opening+text))
	return string(code[len(opening):])
}

// tokenise cuts masked code into tokens. With hyphens, Get-Item is one word.
func tokenise(code string, line int, hyphens bool) []token {
	tokens := make([]token, 0, len(code)/4)
	parent, spaced := -1, true
	for code != "" {
		if code[0] <= ' ' {
			if code[0] == '\n' {
				line++
			}
			code, spaced = code[1:], true
			continue
		}
		size := wordSize(code, hyphens)
		t := token{line: line, spaced: spaced, partner: len(tokens), parent: parent}
		t.name = size > 0 && (code[0] < '0' || code[0] > '9')
		if size == 0 {
			size = signSize(code)
		}
		t.text, code, spaced = code[:size], code[size:], false
		switch t.text {
		case "(", "[", "{":
			parent = len(tokens)
		case ")", "]", "}":
			if parent >= 0 {
				t.partner, tokens[parent].partner = parent, len(tokens)
				parent = tokens[parent].parent
				t.parent = parent
			}
		}
		tokens = append(tokens, t)
	}
	return tokens
}

func wordSize(code string, hyphens bool) int {
	for i, r := range code {
		if !terms.IsWordRune(r) && (r != '-' || !hyphens || i == 0) {
			return i
		}
	}
	return len(code)
}

// signSize keeps whole the operators that would pass for an assignment, a colon or an angle bracket.
func signSize(code string) int {
	for size := min(3, len(code)); size > 1; size-- {
		switch code[:size] {
		case "===", "!==", "<=>", "..=", "==", "!=", "<=", ">=", "=~", "~=", "=>", "->", "<-", "::", ":=", "|>":
			return size
		}
	}
	_, size := utf8.DecodeRuneInString(code)
	return size
}

// at returns token i, or an empty token beyond either end.
func (c *chunk) at(i int) token {
	if i < 0 || i >= len(c.tokens) {
		return token{line: -1, partner: i}
	}
	return c.tokens[i]
}

// next returns the index after token i, or after the group that it opens.
func (c *chunk) next(i int) int { return max(i, c.at(i).partner) + 1 }

// maxLookahead bounds every search ahead, which keeps reading linear.
const maxLookahead = 32

// afterGenerics returns the index after the <...> that starts at i, or i if none does.
func (c *chunk) afterGenerics(i int) int {
	if c.at(i).text != "<" {
		return i
	}
	for j, depth, steps := i, 0, 0; steps < maxLookahead; j, steps = c.next(j), steps+1 {
		switch c.at(j).text {
		case "<":
			depth++
		case ">":
			if depth--; depth == 0 {
				return j + 1
			}
		case ";", "{", ")", "}", "":
			return i
		}
	}
	return i
}

// items cuts the tokens from start up to end at their commas. An item holds the index of each of
// its tokens, but only the opening bracket of a group, and no type arguments.
func (c *chunk) items(start, end int) [][]int {
	items := [][]int{nil}
	for i := start; i < end; {
		if after := c.afterGenerics(i); after > i && after <= end {
			i = after
			continue
		}
		if last := len(items) - 1; c.tokens[i].text == "," {
			items = append(items, nil)
		} else {
			items[last] = append(items[last], i)
		}
		i = c.next(i)
	}
	return items
}

// inside returns the items of the group that opens at i.
func (c *chunk) inside(i int) [][]int { return c.items(i+1, c.tokens[i].partner) }

// before returns the part of an item that comes before any of the signs.
func (c *chunk) before(item []int, signs ...string) []int {
	for n, i := range item {
		for _, sign := range signs {
			if c.tokens[i].text == sign {
				return item[:n]
			}
		}
	}
	return item
}
