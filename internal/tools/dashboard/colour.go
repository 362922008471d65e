package dashboard

import (
	"bytes"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/tools/call"
)

// maxLineBytes keeps a minified file from stalling the browser.
const maxLineBytes = 10_000

// The reader of JavaScript knows keywords by their position, and so has no list of them.
const javascriptKeywords = " as async await break case catch class const continue default delete do else enum export extends false finally for" +
	" from function if implements import in instanceof interface let new null of private protected public readonly return static super switch" +
	" this throw true try typeof undefined var void while yield "

// A Token is a kind and a text. The kinds are comment, string, keyword, number, definition, name
// and, for all else, "". It is a pair because a file has so many.
type Token [2]string

// colour cuts the lines from first to last into tokens.
func colour(c *call.Call, f index.File, text []byte, first, last int) (lines [][]Token) {
	language, names := f.Language(), namesByLine(c, f)
	_, spans := new(lang.Scanner).Mask(language, text)
	number, next, clipped := 0, 0, false
	for line := range bytes.Lines(text) {
		start := next
		next += len(line)
		if number++; number < first || number > last {
			continue
		}
		whole := start + len(bytes.TrimSuffix(line, []byte("\n")))
		end := min(whole, start+maxLineBytes)
		tokens, plainFrom := []Token{}, start
		flush := func(to int) {
			if plainFrom < to {
				tokens = append(tokens, Token{"", string(text[plainFrom:to])})
			}
		}
		for at := start; at < end; {
			for len(spans) > 0 && spans[0].End <= at {
				spans = spans[1:]
			}
			limit := end
			if len(spans) > 0 {
				limit = min(end, spans[0].Start)
			}
			kind, to := "", at+1
			switch {
			case limit <= at && spans[0].Comment:
				kind, to = "comment", min(end, spans[0].End)
			case limit <= at:
				kind, to = "string", min(end, spans[0].End)
			case language.IsWordByte(text[at]):
				for to < limit && language.IsWordByte(text[to]) {
					to++
				}
				kind = wordKind(language, names, nameAt{number, string(text[at:to])})
			}
			if kind != "" {
				flush(at)
				tokens, plainFrom = append(tokens, Token{kind, string(text[at:to])}), to
			}
			at = to
		}
		if flush(end); end < whole {
			tokens, clipped = append(tokens, Token{"comment", " …"}), true
		}
		lines = append(lines, tokens)
	}
	if clipped {
		c.Notice("Lines that end in … are cut at %d bytes. An exact search reads them whole.", maxLineBytes)
	}
	return lines
}

type nameAt struct {
	line int
	name string
}

// namesByLine gives the kind of each name that is defined or referred to. Locals are neither.
func namesByLine(c *call.Call, f index.File) map[nameAt]string {
	names := map[nameAt]string{}
	facts := c.Code().Resolver().Open(f).Facts
	for _, ref := range facts.Refs {
		names[nameAt{int(ref.Line), facts.NameOf(ref.Expr)}] = "name"
	}
	for _, s := range c.Code().Symbols(f) {
		names[nameAt{s.Line, s.Name}] = "definition"
	}
	return names
}

func wordKind(language *lang.Language, names map[nameAt]string, word nameAt) string {
	switch {
	case names[word] != "":
		return names[word]
	case language.IsKeyword(word.name), language.Family == "js" && strings.Contains(javascriptKeywords, " "+word.name+" "):
		return "keyword"
	case language.Class == lang.Code && strings.ContainsAny(word.name[:1], "0123456789"):
		return "number"
	}
	return ""
}
