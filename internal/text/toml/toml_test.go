package toml

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

const sample = `# settings
size = 1_000 # comment
ratio = 0.5

[a."b.c"]
list = [
  "x\t\u00e9", # first
  'c:\dir',
  [true, -0x10],
]
point = { x = 1, y.z = false }
text = """
one \
   two""""
raw = '''a
b'''
last = ""`

func TestParseReadsEveryForm(t *testing.T) {
	want := []Entry{
		{[]string{"size"}, int64(1000), 2},
		{[]string{"ratio"}, 0.5, 3},
		{[]string{"a", "b.c", "list"}, []any{"x\té", `c:\dir`, []any{true, int64(-16)}}, 6},
		{[]string{"a", "b.c", "point", "x"}, int64(1), 11},
		{[]string{"a", "b.c", "point", "y", "z"}, false, 11},
		{[]string{"a", "b.c", "text"}, `one two"`, 12},
		{[]string{"a", "b.c", "raw"}, "a\nb", 15},
		{[]string{"a", "b.c", "last"}, "", 17},
	}
	if got, err := Parse(sample); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"a = 1\n\na = 2":                 `line 3: "a" is set twice`,
		"a = 1\n[a.b]":                   `line 2: "a" is set twice`,
		"a = yes":                        `line 1: expected a value`,
		"a = 0400":                       `line 1: expected a value`,
		"a = 2020-01-02":                 `line 1: expected a value`,
		"a: 1":                           `line 1: expected = after the key`,
		".ext = 1":                       `line 1: expected a key`,
		"a = 1 2":                        `line 1: expected the end of the line`,
		"a = [1\nb = 2":                  `line 2: expected a comma or ]`,
		"\na = \"x\nb = 1":               `line 2: the text that starts here has no closing "`,
		`a = "c:\dir"`:                   `line 1: unknown escape`,
		`a = "\`:                         `line 1: unknown escape`,
		"[a":                             `line 1: expected ]`,
		"[[a]]":                          `line 1: arrays of tables`,
		"\n# caf\xe9":                    `line 2: not valid UTF-8`,
		"a = " + strings.Repeat("[", 99): `line 1: arrays are nested`,
		strings.Repeat("a = {", 99):      `line 1: keys are nested`,
	} {
		if _, err := Parse(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		lines := 1 + strings.Count(text, "\n")
		entries, err := Parse(text)
		if bad, ok := errors.AsType[*Error](err); err != nil && (!ok || bad.Line < 1 || bad.Line > lines) {
			t.Fatalf("error %v does not point into the %d lines", err, lines)
		}
		for _, e := range entries {
			if len(e.Key) == 0 || e.Value == nil || e.Line > lines {
				t.Fatalf("incomplete entry %v", e)
			}
		}
	})
}
