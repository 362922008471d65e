package imports

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/text/lazyregexp"
)

// A snippet is a piece of code without comments, and the same with its strings blanked.
type snippet struct{ text, code string }

func newSnippet(source string) snippet { return snippetIn("typescript", source) }

func snippetIn(language, source string) snippet {
	text := []byte(source)
	code, spans := new(lang.Scanner).Mask(lang.ByName(language), text)
	for _, span := range spans {
		if span.Comment {
			copy(text[span.Start:span.End], code[span.Start:])
		}
	}
	return snippet{string(text), string(code)}
}

// slice returns a part without the blanks around it.
func (s snippet) slice(start, end int) snippet {
	part := s.text[start:end]
	start += len(part) - len(strings.TrimLeft(part, " \t\n"))
	end = start + len(strings.Trim(part, " \t\n"))
	return snippet{s.text[start:end], s.code[start:end]}
}

// items splits the bracketed list that s starts with.
func (s snippet) items() (items []snippet, rest snippet) {
	depth, start := 0, 1
	for i, c := range []byte(s.code) {
		switch c {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		}
		if depth == 0 && i > 0 {
			return append(items, s.slice(start, i)), s.slice(i+1, len(s.code))
		}
		if depth == 1 && c == ',' {
			items, start = append(items, s.slice(start, i)), i+1
		}
	}
	return items, snippet{}
}

func (s snippet) property() (key string, value snippet) {
	colon := strings.IndexByte(s.code, ':')
	if colon < 0 {
		return "", snippet{}
	}
	return strings.Trim(s.slice(0, colon).text, `"'`), s.slice(colon+1, len(s.code))
}

// literal returns the contents of a snippet that is one string, or "".
func (s snippet) literal() string {
	if n := len(s.code); n > 2 && strings.ContainsAny(s.code[:1], "\"'`") && strings.TrimSpace(s.code[1:n-1]) == "" {
		return s.text[1 : n-1]
	}
	return ""
}

var (
	jsWord   = lazyregexp.New(`\w+`)
	jsString = lazyregexp.New("'[^']*'|\"[^\"]*\"|`[^`$]*`|}[^`$]+`")
	// jsPathWords are all that an expression may use to build a path from the file's own folder.
	jsPathWords = strings.Fields("path url resolve join __dirname fileURLToPath new URL import meta dirname pathname process cwd")
)

// path evaluates an expression that joins strings to the folder dir. It refuses any other.
func (s snippet) path(dir string) (string, bool) {
	if literal := s.literal(); literal != "" {
		if isRelative(literal) || path.IsAbs(literal) { // to Vite, / is the project's root
			return path.Join(dir, literal), true
		}
		return path.Join("node_modules", literal), true
	}
	words := jsWord().FindAllString(s.code, -1)
	if words == nil || slices.ContainsFunc(words, func(word string) bool { return !slices.Contains(jsPathWords, word) }) {
		return "", false
	}
	for _, quoted := range jsString().FindAllString(s.text, -1) {
		dir = path.Join(dir, quoted[1:len(quoted)-1])
	}
	return dir, true
}
