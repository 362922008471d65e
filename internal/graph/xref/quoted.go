package xref

import (
	"bytes"

	"stele-context/internal/text/textfile"
)

// pythonQuotes reports whether the string at i, which has a name at text[start:end], is an entry of
// __all__ or a type in an annotation.
func pythonQuotes(s *source, i, start, end int) bool {
	if !isOneOf(textfile.ByteAt(s.text, start-1), `"'[ .`) || !isOneOf(textfile.ByteAt(s.text, end), `"'[], `) {
		return false
	}
	if open := s.outer(i); s.is(s.firstOn(s.line(open)), "__all__") {
		return true
	}
	for s.kind(s.outer(i)) == '[' && s.kind(s.outer(i)-1) == word { // Optional["Node"]
		if i = s.outer(i) - 1; s.is(i, "Literal", "Annotated") {
			return false
		}
		for s.kind(i-1) == dot {
			i -= 2
		}
	}
	if s.kind(i-1) == ':' && s.kind(i-2) == word && !s.startsLine(i) {
		return s.is(s.outer(i)-2, "def") || s.outer(i) < 0 && (s.startsLine(i-2) || s.is(i-4, "self"))
	}
	return s.kind(i-1) == arrow
}

// rustQuotes reports whether the string at i, which has a name at text[start:end], is a format that
// captures it or an attribute's path to it.
func rustQuotes(s *source, i, start, end int) bool {
	before, after := textfile.ByteAt(s.text, start-1), textfile.ByteAt(s.text, end)
	if s.kind(s.outer(i)-1) == '!' {
		escaped := bytes.HasSuffix(s.text[:start], []byte("{{")) && !bytes.HasSuffix(s.text[:start], []byte("{{{"))
		return before == '{' && !escaped && isOneOf(after, "}:") || after == '$'
	}
	inAttribute := s.kind(s.outer(s.outer(i))-1) == '#'
	return inAttribute && s.kind(i-1) == '=' && isOneOf(before, `":`) && isOneOf(after, `":`) &&
		s.is(i-2, "default", "with", "serialize_with", "deserialize_with", "skip_serializing_if")
}

func isOneOf(c byte, set string) bool { return bytes.IndexByte([]byte(set), c) >= 0 }
