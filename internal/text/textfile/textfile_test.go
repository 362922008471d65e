package textfile

import (
	"strings"
	"testing"
)

func TestDecodeGivesTheSameTextHoweverItWasSaved(t *testing.T) {
	for _, c := range []struct{ name, raw, want string }{
		{"empty", "", ""},
		{"LF", "é\n😀", "é\n😀"},
		{"CRLF", "é\r\n😀", "é\n😀"},
		{"UTF-8 mark", "\xEF\xBB\xBFé\r\n😀", "é\n😀"},
		{"UTF-16 LE", "\xFF\xFE\xE9\x00\r\x00\n\x00\x3D\xD8\x00\xDE", "é\n😀"},
		{"UTF-16 BE", "\xFE\xFF\x00\xE9\x00\r\x00\n\xD8\x3D\xDE\x00", "é\n😀"},
		{"UTF-16 cut short", "\xFF\xFEa\x00b", "a\uFFFD"},
		{"unpaired surrogate", "\xFF\xFE\x3D\xD8a\x00", "\uFFFDa"},
		{"lone CR", "a\rb\n", "a\rb\n"},
		{"Latin-1", "caf\xE9\r\n", "caf\xE9\n"},
	} {
		raw := []byte(c.raw)
		if got := string(Decode(raw)); got != c.want || string(raw) != c.raw {
			t.Errorf("%s: got %q, want %q; input is now %q", c.name, got, c.want, raw)
		}
	}
}

func TestDecodeDoesNotCopyCleanText(t *testing.T) {
	raw := []byte("one\ntwo\n")
	if &Decode(raw)[0] != &raw[0] {
		t.Error("clean text was copied")
	}
}

func TestIsBinary(t *testing.T) {
	for raw, want := range map[string]bool{
		"": false, "text": false, "caf\xE9": false, "\x7FELF\x00": true,
		"\xFF\xFEa\x00": false, "\xFE\xFF\x00a": false,
		strings.Repeat("a", 7999) + "\x00": true,
		strings.Repeat("a", 8000) + "\x00": false,
	} {
		if got := IsBinary([]byte(raw)); got != want {
			t.Errorf("IsBinary(%.12q, %d bytes) = %v", raw, len(raw), got)
		}
	}
}

func TestClipKeepsWholeRunes(t *testing.T) {
	for _, c := range []struct {
		s    string
		max  int
		want string
	}{
		{"abc", 3, "abc"}, {"abcd", 3, "abc…"}, {"a😀b", 4, "a…"}, {"a😀b", 5, "a😀…"},
		{"é", 1, "…"}, {"a", -1, "…"}, {"", 0, ""},
	} {
		if got := Clip(c.s, c.max); got != c.want {
			t.Errorf("Clip(%q, %d) = %q, want %q", c.s, c.max, got, c.want)
		}
	}
}

func TestTokensRoundUp(t *testing.T) {
	for bytes, want := range map[int]int{0: 0, 1: 1, 4: 1, 5: 2} {
		if got := Tokens(bytes); got != want {
			t.Errorf("Tokens(%d) = %d, want %d", bytes, got, want)
		}
	}
}
