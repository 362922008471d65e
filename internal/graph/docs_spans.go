package graph

import (
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// A codeSpan is text that a document marks as code within its prose.
type codeSpan struct {
	text string
	line int
}

// spanReaders has a reader for each language of documents that marks code.
var spanReaders = map[string]func(text string) []codeSpan{"markdown": markdownSpans, "mdx": markdownSpans, "rst": rstSpans}

var (
	// containerMarks are those of the quotes and list items that a line opens.
	containerMarks = lazyregexp.New(`^(?:\s|>|[-*+]\s|\d+[.)]\s)*`)
	fenceOpening   = lazyregexp.New("^(?:(```+)[^`]*$|(~~~+))")
)

// markdownSpans reads block by block, as a span may cross lines but a stray backtick must not
// pair with one of the next paragraph.
func markdownSpans(text string) (spans []codeSpan) {
	var block []string
	var fence string
	var first int
	var quotedFence bool
	endBlock := func() {
		spans = append(spans, backtickSpans(strings.Join(block, "\n"), first)...)
		block = nil
	}
	for i, line := range strings.Split(text, "\n") {
		marks := containerMarks().FindString(line)
		body := strings.TrimSpace(line[len(marks):])
		opensItem, quoted := strings.Trim(marks, " \t>") != "", strings.Contains(marks, ">")
		if fence != "" && (quoted || !quotedFence) {
			if !opensItem && quoted == quotedFence && strings.HasPrefix(body, fence) && strings.Trim(body, fence[:1]) == "" {
				fence = ""
			}
			continue
		}
		fence = ""
		if opening := fenceOpening().FindStringSubmatch(body); opening != nil {
			endBlock()
			fence, quotedFence = opening[1]+opening[2], quoted
			continue
		}
		standsAlone := body == "" || body[0] == '#' || body[0] == '|'
		if standsAlone || opensItem {
			endBlock()
		}
		if block == nil {
			first = i + 1
		}
		if block = append(block, body); standsAlone {
			endBlock()
		}
	}
	endBlock()
	return spans
}

var backtickRun = lazyregexp.New("`+")

// backtickSpans pairs each run of backticks with the next of the same length.
func backtickSpans(block string, line int) (spans []codeSpan) {
	runs := backtickRun().FindAllStringIndex(block, -1)
	counted := 0
	for i := 0; i < len(runs); i++ {
		start, end := runs[i][0], runs[i][1]
		if before := block[:start]; (len(before)-len(strings.TrimRight(before, `\`)))%2 == 1 {
			start++
		}
		if start == end {
			continue
		}
		ahead := slices.IndexFunc(runs[i+1:], func(run []int) bool { return run[1]-run[0] == end-start })
		if ahead < 0 {
			continue
		}
		i += ahead + 1
		line, counted = line+strings.Count(block[counted:start], "\n"), start
		spans = append(spans, codeSpan{strings.Join(strings.Fields(block[end:runs[i][0]]), " "), line})
	}
	return spans
}

var (
	rstCodeDirective = lazyregexp.New(`^\.\. +(code|code-block|sourcecode|doctest|test(code|output|setup|cleanup)|raw|math) ?::`)
	rstSpan          = lazyregexp.New("``([^`]+)``|:([\\w.+-]+):`([^`]+)`")
	rstTarget        = lazyregexp.New(`\s<([^<>]+)>$`)
	// rstProseRoles point at pages and labels, or only style their text.
	rstProseRoles = []string{"ref", "doc", "term", "guilabel", "kbd", "math", "emphasis", "strong", "user"}
)

func rstSpans(text string) (spans []codeSpan) {
	text = rstProse(text)
	line, counted := 1, 0
	for _, at := range rstSpan().FindAllStringSubmatchIndex(text, -1) {
		line, counted = line+strings.Count(text[counted:at[0]], "\n"), at[0]
		switch {
		case at[2] >= 0:
			spans = append(spans, codeSpan{strings.Join(strings.Fields(text[at[2]:at[3]]), " "), line})
		case !slices.Contains(rstProseRoles, text[at[4]:at[5]]):
			name := text[at[6]:at[7]]
			if target := rstTarget().FindStringSubmatch(name); target != nil {
				name = target[1]
			}
			spans = append(spans, codeSpan{strings.TrimLeft(name, "~!"), line})
		}
	}
	return spans
}

// rstProse empties the lines of literal blocks and code directives.
func rstProse(text string) string {
	lines := strings.Split(text, "\n")
	opener := -1 // the indent of the text that opened the present block
	for i, line := range lines {
		body := strings.TrimSpace(line)
		switch {
		case body == "":
		case opener >= 0 && len(line)-len(strings.TrimLeft(line, " \t")) > opener:
			lines[i] = ""
		case rstCodeDirective().MatchString(body), strings.HasSuffix(body, "::") && !strings.HasPrefix(body, ".. "):
			opener = len(containerMarks().FindString(line))
		default:
			opener = -1
		}
	}
	return strings.Join(lines, "\n")
}
