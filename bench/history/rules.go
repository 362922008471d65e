package history

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

var extensions = map[string][]string{
	"C": {".c", ".h"}, "C#": {".cs"}, "Go": {".go"}, "Java": {".java"},
	"JavaScript": {".js", ".mjs", ".cjs"}, "PHP": {".php"}, "Python": {".py"}, "Ruby": {".rb"}, "Rust": {".rs"},
}

var (
	saysFix    = lazyregexp.New(`(?i)\b(?:bug)?fix(?:e[sd]|ing)?\b`)
	fixesIssue = lazyregexp.New(`(?i)\bfix(?:e[sd])?:? +(?:#\d|https?://\S+/issues/\d)`)
	notABug    = lazyregexp.New(`(?i)^(?:feat|revert)\b|\b(?:typos?|spelling|docs?|documentation|javadocs?|lint\w*|clippy|rubocop|phpstan|warnings?)\b`)
	// trailer is a line that credits someone or only points elsewhere.
	trailer = lazyregexp.New(`(?i)^(?:[\w-]+-(?:by|to|with|id): .*|\(cherry picked from .*|-{3,}|` +
		`(?:close[sd]?|fix(?:e[sd])?|resolves|refs?|bug|see|cc):?(?:[ ,]+(?:#\d+|https?://\S+))+\.?)$`)
	word = lazyregexp.New(`\S*\pL\S*`)

	notSource = lazyregexp.New(`(?i:(?:^|[/._-])(?:tests?|specs?|testdata|fixtures)[/._-])|[a-z]Tests?[./]|` +
		`(?i:(?:^|/)(?:docs?|examples?|samples?|sandbox|bench(?:es|marks?)?|fuzz|vendor|dist)/)`)
	// comment leaves out "*p = 0" and "#if".
	comment = lazyregexp.New(`^\s*(?://|/\*|\*/|\*(?:\s|$)|#(?:\s|$)|$)`)
)

// query returns a message without its trailers, and whether it describes a fix.
func query(message string) (string, bool) {
	message = strings.ReplaceAll(message, "\r\n", "\n")
	subject, _, _ := strings.Cut(message, "\n")
	if notABug().MatchString(subject) || !saysFix().MatchString(subject) && !fixesIssue().MatchString(message) {
		return "", false
	}
	lines := slices.DeleteFunc(strings.Split(message, "\n"), func(line string) bool {
		return trailer().MatchString(strings.TrimSpace(line))
	})
	text := strings.TrimSpace(strings.Join(lines, "\n"))
	return text, len(word().FindAllString(text, minWords)) == minWords
}

func isSource(file, language string) bool {
	return slices.Contains(extensions[language], path.Ext(file)) && !notSource().MatchString(file)
}

func (h hunk) onlyComments() bool {
	return !slices.ContainsFunc(h.lines, func(line string) bool { return !comment().MatchString(line) })
}

func (h hunk) touches(f Function) bool {
	if h.removed == 0 {
		return f.StartLine <= h.start && h.start < f.EndLine
	}
	return h.start <= f.EndLine && f.StartLine < h.start+h.removed
}
