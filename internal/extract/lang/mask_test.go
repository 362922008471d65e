package lang

import "testing"

func TestMaskKeepsNamesAndCodeInsideStrings(t *testing.T) {
	for _, c := range []struct{ language, text, code string }{
		{"kotlin", "\"a $b \\$c ${d}\" `e f`", "\"   b      {d}\" `e f`"},
		{"kotlin", `"""a"""" b`, `"""  """ b`},
		{"scala", `s"$a" "$b" 'c`, `s" a" "  " 'c`},
		{"csharp", `$@"a""{b}\" c`, `$@"   {b} " c`},
		{"swift", `#"\(a) \#(b)"#`, `#"       (b)"#`},
		{"dart", `r'$a' '$b'`, `r'  ' ' b'`},
		{"zig", `@"a" \\b`, `@"a" \\ `},
	} {
		if code, _ := new(Scanner).Mask(ByName(c.language), []byte(c.text)); string(code) != c.code {
			t.Errorf("%s %q: got %q, want %q", c.language, c.text, code, c.code)
		}
	}
}
