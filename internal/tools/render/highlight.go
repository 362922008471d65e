package render

import (
	"regexp"

	"stele-context/internal/query/rank"
	"stele-context/internal/text/terms"
)

// A span is a range of bytes in a line.
type span struct{ start, end int }

// A Highlighter finds, in order, the parts of a line that the user asked for.
type Highlighter func(line string) []span

// QueryHighlighter compares words as ranking does: "parsing" lights up Parse in ParseConfig.
func QueryHighlighter(query string) Highlighter {
	wanted := map[string]bool{}
	for _, word := range terms.Words([]byte(query)) {
		for _, part := range terms.AppendParts(nil, word) {
			if len(part) > 1 && !rank.IsStopWord(part) {
				wanted[string(terms.AppendTerm(nil, part))] = true
			}
		}
	}
	return func(line string) []span {
		var spans []span
		for start, word := range terms.Words([]byte(line)) {
			for _, part := range terms.AppendParts(nil, word) {
				if wanted[string(terms.AppendTerm(nil, part))] {
					from, to := terms.Locate(word, part)
					spans = appendSpan(spans, span{start + from, start + to})
				}
			}
		}
		return spans
	}
}

// appendSpan joins s to the last span if they touch.
func appendSpan(spans []span, s span) []span {
	if n := len(spans); n > 0 && s.start <= spans[n-1].end {
		spans[n-1].end = max(spans[n-1].end, s.end)
		return spans
	}
	return append(spans, s)
}

// PatternHighlighter finds the matches of a literal or a regular expression.
func PatternHighlighter(pattern string, isRegex, ignoreCase bool) Highlighter {
	if !isRegex {
		pattern = regexp.QuoteMeta(pattern)
	}
	if ignoreCase {
		pattern = "(?i)" + pattern
	}
	re, err := regexp.Compile(pattern)
	return func(line string) (spans []span) {
		if err != nil {
			return nil
		}
		for _, match := range re.FindAllStringIndex(line, -1) {
			spans = appendSpan(spans, span{match[0], match[1]})
		}
		return spans
	}
}
