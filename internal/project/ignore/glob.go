package ignore

import "strings"

// A Glob matches slash-separated paths as git's wildcards do: '*', '?' and
// "[a-z]" stay within one name, and a name that is "**" spans folders.
// Matching works on bytes and takes polynomial time for every pattern.
type Glob struct {
	names []namePattern
}

// A namePattern matches one name of a path, or with deep any number of names.
type namePattern struct {
	steps []step
	deep  bool
}

// A step matches one byte of set, or with star any run of bytes.
type step struct {
	set     byteSet
	star    bool
	literal byte // the byte that the pattern spells out, or 0 for a wildcard
}

// CompileGlob compiles pattern; fold makes ASCII letters match either case.
// It reports false for an unclosed '[', an unknown class or a final backslash.
func CompileGlob(pattern string, fold bool) (Glob, bool) {
	var g Glob
	var steps []step
	for i := 0; i < len(pattern); i++ {
		var s step
		switch c := pattern[i]; c {
		case '*':
			s.star = true
		case '?':
			s.set.invert()
		case '[':
			set, n, ok := parseBracket(pattern[i+1:], fold)
			if !ok {
				return Glob{}, false
			}
			s.set = set
			i += n
		default:
			if c == '\\' {
				if i++; i == len(pattern) {
					return Glob{}, false
				}
				c = pattern[i]
			}
			if c == '/' {
				g.names = append(g.names, newNamePattern(steps))
				steps = nil
				continue
			}
			s.set.add(c, c, fold)
			s.literal = c
		}
		steps = append(steps, s)
	}
	last := newNamePattern(steps)
	if last.deep {
		// "a/**" matches what is inside a, not a itself.
		g.names = append(g.names, namePattern{steps: steps})
	}
	g.names = append(g.names, last)
	return g, true
}

func newNamePattern(steps []step) namePattern {
	deep := len(steps) > 1
	for _, s := range steps {
		deep = deep && s.star
	}
	return namePattern{steps, deep}
}

// Match reports whether the whole of path matches.
func (g Glob) Match(path string) bool {
	// Only the latest "**" ever needs another try, one name further on.
	next, at := 0, 0
	retry, retryAt := -1, 0
	for at <= len(path) {
		name := nameAt(path, at)
		switch {
		case next < len(g.names) && g.names[next].deep:
			next++
			retry, retryAt = next, at
		case next < len(g.names) && g.names[next].match(name):
			next++
			at += len(name) + 1
		case retry >= 0:
			retryAt += len(nameAt(path, retryAt)) + 1
			next, at = retry, retryAt
		default:
			return false
		}
	}
	for next < len(g.names) && g.names[next].deep {
		next++
	}
	return next == len(g.names)
}

// MayMatchBelow reports whether some path inside the folder dir could match.
func (g Glob) MayMatchBelow(dir string) bool {
	at := 0
	for _, p := range g.names {
		if p.deep || at > len(dir) {
			return true
		}
		name := nameAt(dir, at)
		if !p.match(name) {
			return false
		}
		at += len(name) + 1
	}
	return false
}

func nameAt(path string, at int) string {
	name, _, _ := strings.Cut(path[at:], "/")
	return name
}

func (p *namePattern) match(name string) bool {
	steps := p.steps
	// Most patterns are "*.ext", and most names fail on their last byte.
	if n := len(steps); n > 0 && name != "" && !steps[n-1].star && !steps[n-1].set.has(name[len(name)-1]) {
		return false
	}
	next, at := 0, 0
	retry, retryAt := -1, 0
	for at < len(name) {
		switch {
		case next < len(steps) && steps[next].star:
			next++
			retry, retryAt = next, at
		case next < len(steps) && steps[next].set.has(name[at]):
			next++
			at++
		case retry >= 0:
			retryAt++
			next, at = retry, retryAt
		default:
			return false
		}
	}
	for next < len(steps) && steps[next].star {
		next++
	}
	return next == len(steps)
}
