package grep

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
)

// fragments are chosen to meet each special case of the index and of case folding.
var fragments = []string{
	"get", "Get", "user", "User", "USER", "parse_", "Task", "tas\u212A", "\u017Fize", "size", "x", "_", "e",
	"café", "CAFÉ", "cafe\u0301", "Straße", "STRA\u1E9EE", "ΟΔΟΣ", "οδος", "İ", "ı", "ǅ", "用户登录", "승인", "Ⓐ", "ⓐ",
	"0", "42", "12345", "1234567", "0xDEADBEEF", "face", "1_000_000", "٤٢",
	strings.Repeat("long", 24), strings.Repeat("\u212A", 34), strings.Repeat("k", 34),
	" ", " ", " ", "\t", "\n", "\n", ".", "(", ") ", "-", `\`, "→", "\uFFFD", "\xE9", "\xE2\x84",
}

func pick(rng *rand.Rand, from []string) string { return from[rng.IntN(len(from))] }

func randomText(rng *rand.Rand, size int) string {
	var text strings.Builder
	for range rng.IntN(size) {
		text.WriteString(pick(rng, fragments))
	}
	return text.String()
}

// randomLiteral cuts a valid string out of text, often in the middle of a word.
func randomLiteral(rng *rand.Rand, text string) string {
	runes := []rune(text + "x")
	start := rng.IntN(len(runes))
	length := 1 + rng.IntN([]int{3, 10, 10, 150}[rng.IntN(4)])
	literal := string(runes[start:min(start+length, len(runes))])
	return pick(rng, []string{literal, literal, literal, strings.ToUpper(literal), strings.ToLower(literal)})
}

func randomRegex(rng *rand.Rand, text string, depth int) string {
	if depth == 0 {
		if rng.IntN(3) == 0 {
			return pick(rng, strings.Fields(`. .* \w+ \d \s \s* \b \B ^ $ [gG] [ks] [eé] [^a] [a-z] \pL \n [\x09\x0A] () \A \z`))
		}
		return regexp.QuoteMeta(randomLiteral(rng, text))
	}
	a, b := randomRegex(rng, text, depth-1), randomRegex(rng, text, rng.IntN(depth))
	return pick(rng, []string{
		a, a + b, a + b, a + ".*" + b, a + "|" + b, "(" + a + "|" + b + ")", "(?i:" + a + ")" + b,
		"(?:" + a + ")" + pick(rng, strings.Fields("? * + {2} {0,2} +?")) + b,
	})
}

func randomPattern(rng *rand.Rand, text string) (string, Syntax) {
	s := Syntax{Regex: rng.IntN(2) == 0, IgnoreCase: rng.IntN(3) == 0}
	if s.Regex {
		return randomRegex(rng, text, rng.IntN(4)), s
	}
	return randomLiteral(rng, text), s
}

// plainScanner returns the reference search: package regexp on every line, with no shortcut.
func plainScanner(pattern string, s Syntax, multiline bool) func(text []byte) [][2]int {
	if !s.Regex {
		pattern = regexp.QuoteMeta(pattern)
	}
	if s.IgnoreCase {
		pattern = "(?i)" + pattern
	}
	re := regexp.MustCompile("(?m)" + pattern)
	return func(text []byte) (all [][2]int) {
		scan := func(region []byte, offset int) {
			found, before := re.FindAllIndex(region, -1), len(all)
			for _, at := range found {
				if at[0] < at[1] {
					all = append(all, [2]int{offset + at[0], offset + at[1]})
				}
			}
			if found != nil && len(all) == before {
				all = append(all, [2]int{offset + found[0][0], offset + found[0][0]})
			}
		}
		if multiline && len(text) > 0 {
			scan(text, 0)
			return all
		}
		offset := 0
		for line := range bytes.Lines(text) {
			scan(bytes.TrimSuffix(line, []byte("\n")), offset)
			offset += len(line)
		}
		return all
	}
}
