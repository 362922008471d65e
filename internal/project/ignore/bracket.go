package ignore

import "strings"

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]&(1<<(c&63)) != 0 }

func (s *byteSet) add(lo, hi byte, fold bool) {
	for c := int(lo); c <= int(hi); c++ {
		s[c>>6] |= 1 << (c & 63)
		if lower := c | 0x20; fold && 'a' <= lower && lower <= 'z' {
			other := c ^ 0x20
			s[other>>6] |= 1 << (other & 63)
		}
	}
}

func (s *byteSet) invert() {
	for i := range s {
		s[i] = ^s[i]
	}
}

// classes spells each POSIX class as pairs of first and last byte.
var classes = map[string]string{
	"alnum": "09AZaz", "alpha": "AZaz", "blank": "  \t\t", "cntrl": "\x00\x1f\x7f\x7f",
	"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
	"space": "  \t\n\r\r", "upper": "AZ", "xdigit": "09AFaf",
}

// parseBracket reads what follows a '[' and returns how many bytes that took.
func parseBracket(s string, fold bool) (set byteSet, n int, ok bool) {
	rest := s
	negate := strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^")
	if negate {
		rest = rest[1:]
	}
	for first := true; first || !strings.HasPrefix(rest, "]"); first = false {
		if name, after, isClass := cutClass(rest); isClass {
			ranges, known := classes[name]
			if !known {
				return set, 0, false
			}
			for i := 0; i < len(ranges); i += 2 {
				set.add(ranges[i], ranges[i+1], fold)
			}
			rest = after
			continue
		}
		var lo, hi byte
		if lo, rest, ok = cutByte(rest); !ok {
			return set, 0, false
		}
		set.add(lo, lo, fold)
		if len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			if hi, rest, ok = cutByte(rest[1:]); !ok {
				return set, 0, false
			}
			set.add(lo, hi, fold)
		}
	}
	if negate {
		set.invert()
	}
	return set, len(s) - len(rest) + 1, true
}

// cutClass takes a leading "[:name:]" off s.
func cutClass(s string) (name, rest string, ok bool) {
	if s, ok = strings.CutPrefix(s, "[:"); !ok {
		return "", "", false
	}
	name, rest, closed := strings.Cut(s, "]")
	name, ok = strings.CutSuffix(name, ":")
	return name, rest, ok && closed
}

// cutByte takes one possibly escaped byte off s.
func cutByte(s string) (c byte, rest string, ok bool) {
	if s = strings.TrimPrefix(s, `\`); s == "" {
		return 0, "", false
	}
	return s[0], s[1:], true
}
