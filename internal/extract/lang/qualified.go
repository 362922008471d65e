package lang

import "strings"

// LastSegment returns the word by which code refers to a name: c for a.b.c, a::c, a#c and the
// selector c:d:.
func LastSegment(name string) string {
	_, last := SplitName(name)
	if isSelector(last) {
		last, _, _ = strings.Cut(last, ":")
	}
	return last
}

func isSelector(name string) bool { return strings.HasSuffix(name, ":") && name[0] != ':' }

// SplitName cuts a qualified name before its last part.
func SplitName(name string) (qualifier, last string) {
	if !strings.ContainsAny(name, `:>.#\`) {
		return "", name
	}
	at, width := -1, 0
	for _, separator := range []string{"::", "->", ".", "#", `\`} {
		// A leading mark is part of the name, as in .button and obj.#secret.
		i := strings.LastIndex(name, separator)
		if i > at && i > 0 && i+len(separator) < len(name) && name[i-1] != '.' {
			at, width = i, len(separator)
		}
	}
	if at < 0 {
		return "", name
	}
	return name[:at], name[at+width:]
}
