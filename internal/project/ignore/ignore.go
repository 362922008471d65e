// Package ignore matches paths against rules in gitignore syntax.
package ignore

import (
	"fmt"
	"strings"
)

// A Rule is one line of an ignore file.
type Rule struct {
	Source  string // the file, as named to Parse
	Line    int
	Text    string
	Negated bool // the rule brings a path back

	glob     Glob
	dirOnly  bool
	anchored bool // matched against the whole path, not only its last name
}

// String names the rule for a user, as in ".gitignore:3: *.log".
func (r *Rule) String() string { return fmt.Sprintf("%s:%d: %s", r.Source, r.Line, r.Text) }

// A List is the rules of one file, in order.
type List struct {
	rules []Rule
	index gramIndex // nil for a short list
}

// Parse reads the rules in text, whose lines end in LF. With fold, ASCII
// letters match either case. As in git, a malformed pattern matches nothing.
func Parse(source, text string, fold bool) List {
	var list List
	number := 0
	for line := range strings.SplitSeq(text, "\n") {
		number++
		line = trimSpaces(line)
		if line == "" || line[0] == '#' {
			continue
		}
		r := Rule{Source: source, Line: number, Text: line}
		line, r.Negated = strings.CutPrefix(line, "!")
		line, r.dirOnly = strings.CutSuffix(line, "/")
		r.anchored = strings.Contains(line, "/")
		var ok bool
		if r.glob, ok = CompileGlob(strings.TrimPrefix(line, "/"), fold); ok {
			list.rules = append(list.rules, r)
		}
	}
	if len(list.rules) >= minIndexed {
		list.index = gramIndex{}
		for i := range list.rules {
			list.index.add(i, list.rules[i].glob)
		}
	}
	return list
}

// trimSpaces drops the trailing spaces that no backslash protects.
func trimSpaces(line string) string {
	kept := strings.TrimRight(line, " ")
	backslashes := len(kept) - len(strings.TrimRight(kept, `\`))
	if backslashes%2 == 1 && len(kept) < len(line) {
		return line[:len(kept)+1]
	}
	return kept
}

// Match returns the last rule that matches path, or nil. The path is relative
// to the folder the rules belong to. Its parent folders are not tested: a
// walk has judged them on its way down.
func (l List) Match(path string, isDir bool) *Rule {
	name := path[strings.LastIndexByte(path, '/')+1:]
	matches := func(i int) bool {
		r := &l.rules[i]
		return (isDir || !r.dirOnly) && (r.anchored && r.glob.Match(path) || !r.anchored && r.glob.names[0].match(name))
	}
	last := len(l.rules) - 1
	if l.index != nil {
		last = l.index.last(path, matches)
	}
	for ; last >= 0; last-- {
		if matches(last) {
			return &l.rules[last]
		}
	}
	return nil
}
