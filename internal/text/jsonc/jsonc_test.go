package jsonc

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

var entryPath = []string{"servers", "ours"}

func mustParse(t *testing.T, text string) *Document {
	t.Helper()
	d, err := Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return d
}

func TestErrorsNameLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":  "line 3: expected a comma or }",
		"{\r\n'a': 1}":            "line 2: expected a key in double quotes",
		`{"a": "C:\Users"}`:       "line 1: the string holds a control character or an unknown escape",
		"{\"a\": \"x\n}":          "line 1: the string has no closing quote",
		`{"a": "\`:                "no closing quote",
		"{\n/* a":                 "line 2: the comment has no closing */",
		`{"a": True}`:             "expected a value",
		`{"a": [1,,]}`:            "expected a value",
		"{}\n{}":                  "line 2: expected the end of the file",
		strings.Repeat("[", 5000): "nested more than",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", text, err, want)
		}
	}
}

func TestReadTakesSlipsThatParseRefuses(t *testing.T) {
	for _, text := range []string{`{"a": "x"} /* open`, `{"b": [ , ], "c": {,}, "a": "x"}`} {
		if v, err := Read(text); err != nil || v.Get("a").String() != "x" {
			t.Errorf("%q: Read gives %q, %v", text, v.Raw(), err)
		}
		if _, err := Parse(text); err == nil {
			t.Errorf("%q: Parse takes it", text)
		}
	}
	for _, text := range []string{`[,1]`, `{"a": 1 /* open`} {
		if v, err := Read(text); v != nil || err == nil {
			t.Errorf("%q: Read gives %q, %v", text, v.Raw(), err)
		}
	}
}

func TestValuesKeepTheOrderOfTheText(t *testing.T) {
	root := mustParse(t, `{"z": "one", "a": ["\u00e9", 1, "", "b"], "m": null}`).Root
	for want, got := range map[string][]string{
		"z a m": root.Keys(),
		"one":   root.Get("z").Strings(),
		"é b":   root.Get("a").Strings(),
		"":      append(root.Get("missing").Strings(), root.Get("a").Keys()...),
	} {
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestSetFollowsTheLayout(t *testing.T) {
	text := "{\r\n\t\"servers\": { // mine\r\n\t\t\"a\": 1,\r\n\t},\r\n}"
	want := "{\r\n\t\"servers\": { // mine\r\n\t\t\"ours\": {\r\n\t\t\t\"args\": [\"x\", \"y\"]\r\n\t\t},\r\n\t\t\"a\": 1,\r\n\t},\r\n}"
	if got, err := mustParse(t, text).Set(entryPath, Object{{"args", []string{"x", "y"}}}); got != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestDeleteKeepsWhatSurroundsAMemberWrittenByHand(t *testing.T) {
	for text, want := range map[string]string{
		"{\"servers\": {\n \"a\": 1, // one\n \"ours\": 2\n}}": "{\"servers\": {\n \"a\": 1 // one\n}}",
		"{\"servers\": { // c\n \"ours\": 2, \"a\": 1}}":       "{\"servers\": { // c\n  \"a\": 1}}",
		"{\"servers\": {\n \"ours\": 2 // why\n}}":             "{\"servers\": {\n  // why\n}}",
	} {
		if got, _ := mustParse(t, text).Delete(entryPath); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

// checkEdits holds for any text: an edit parses, plain JSON stays plain, and Delete undoes Set.
func checkEdits(t *testing.T, text string) (edited bool) {
	d, err := Parse(text)
	if root, readErr := Read(text); err == nil && (readErr != nil || root.Raw() != d.Root.Raw()) {
		t.Fatalf("%q: Read gives %q, %v", text, root.Raw(), readErr)
	}
	if err != nil {
		if json.Valid([]byte(text)) && len(text) < maxDepth {
			t.Fatalf("%q: %v", text, err)
		}
		return false
	}
	if d.Root.Get(entryPath...) != nil {
		without, _ := d.Delete(entryPath)
		mustParse(t, without)
		return false
	}
	with, err := d.Set(entryPath, Object{{"command", `C:\x`}})
	if err != nil {
		return false
	}
	d2 := mustParse(t, with)
	if got, _ := d2.Root.Get(entryPath...).Get("command").Text(); got != `C:\x` || json.Valid([]byte(text)) && !json.Valid([]byte(with)) {
		t.Fatalf("%q became %q", text, with)
	}
	back, gone := d2.Delete(entryPath)
	// A text that is only a comment without a line end has to gain one.
	if gone || back != text && (d.Root != nil || strings.TrimRight(back, "\r\n") != text) {
		t.Fatalf("%q became %q and then %q", text, with, back)
	}
	return true
}

func randomObject(r *rand.Rand, depth int) string {
	pick := func(from ...string) string { return from[r.IntN(len(from))] }
	gap := func() string { return pick("", "", " ", "\n", "\n  ", "\r\n\t", " // a, }\n", "/* \"b\"\n */", "\n\n") }
	text := "{" + gap()
	for n := r.IntN(4); n > 0; n-- {
		value := pick(`1.5e3`, `null`, `"// \" }"`, `[1, {},]`)
		if depth < 2 && r.IntN(3) > 0 {
			value = randomObject(r, depth+1)
		}
		text += pick(`"servers"`, `"serv\u0065rs"`, `"é"`, `"hooks"`) + gap() + ":" + gap() + value + gap()
		if n > 1 || r.IntN(4) == 0 {
			text += "," + gap()
		}
	}
	return text + "}" + gap()
}

func TestDeleteUndoesSet(t *testing.T) {
	r, edited := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		text := randomObject(r, 0)
		mustParse(t, text)
		if checkEdits(t, text) {
			edited++
		}
	}
	if edited < 2000 {
		t.Errorf("only %d texts were edited", edited)
	}
}

func FuzzEdits(f *testing.F) {
	for _, seed := range []string{"", "\n", "// c", "\ufeff{}", "{\n}\n", `{"servers":{}}`, `{"servers":{"a":1,/**/"ours":[]}}`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { checkEdits(t, text) })
}
