// Package lazyregexp compiles a pattern on first use, so that starting the program costs nothing for it.
package lazyregexp

import (
	"regexp"
	"sync"
)

// New returns a function that gives the compiled pattern, and panics if it is invalid.
func New(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
