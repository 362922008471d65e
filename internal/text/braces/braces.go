// Package braces spells out the alternatives in a glob: "*.{ts,js}" is "*.ts" and "*.js".
package braces

import "strings"

// Options say how a pattern is read.
type Options struct {
	// Limit is the most patterns that one may expand to.
	Limit int
	// Escapes keeps \} and {} as text. Leave it off where a backslash may separate folders.
	Escapes bool
	// TrimSpace drops the space around each alternative.
	TrimSpace bool
}

// Expand returns a pattern for each choice of alternatives, or nil if they are more than the limit.
// A brace without a partner stays as it is. Nested braces may give a pattern twice.
func Expand(pattern string, o Options) []string {
	var done []string
	for todo := []string{pattern}; len(todo) > 0; todo = todo[1:] {
		head, list, tail, found := o.cutInnermost(todo[0])
		if !found {
			done = append(done, todo[0])
			continue
		}
		if len(done)+len(todo)+strings.Count(list, ",") > o.Limit {
			return nil
		}
		for alternative := range strings.SplitSeq(list, ",") {
			if o.TrimSpace {
				alternative = strings.TrimSpace(alternative)
			}
			todo = append(todo, head+alternative+tail)
		}
	}
	return done
}

// cutInnermost cuts around the first pair of braces that holds no other brace.
func (o Options) cutInnermost(pattern string) (head, list, tail string, found bool) {
	open := -1
	for i := range len(pattern) {
		switch pattern[i] {
		case '{':
			open = i
		case '}':
			if open >= 0 && !(o.Escapes && (i == open+1 || pattern[i-1] == '\\')) {
				return pattern[:open], pattern[open+1 : i], pattern[i+1:], true
			}
			open = -1
		}
	}
	return "", "", "", false
}
