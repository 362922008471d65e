package grep

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"stele-context/internal/sys/longtest"
	"stele-context/internal/text/terms"
)

var regex = Syntax{Regex: true}

func compile(t testing.TB, pattern string, s Syntax) *Pattern {
	t.Helper()
	p, err := Compile(pattern, s)
	if err != nil {
		t.Fatalf("Compile(%q, %+v): %v", pattern, s, err)
	}
	return p
}

func spans(m *Matcher, text []byte) (all [][2]int) {
	for start, end := range m.Matches(context.Background(), text) {
		all = append(all, [2]int{start, end})
	}
	return all
}

func TestMatchesStayOnOneLineUnlessThePatternNamesANewline(t *testing.T) {
	text := []byte("a b\nb a\n\na\nb\n")
	for _, c := range []struct {
		pattern string
		syntax  Syntax
		want    []string
	}{
		{`a\s+b`, regex, []string{"a b"}},
		{`a[^x]+`, regex, []string{"a b"}},
		{`a[^\n]\s*b`, regex, []string{"a b"}},
		{`^a`, regex, []string{"a", "a"}},
		{`^$`, regex, []string{""}},
		{`x*`, regex, []string{"", "", "", "", ""}},
		{`\Qa b`, regex, []string{"a b"}},
		{`a\nb`, Syntax{}, nil},
		{`^a\nb$`, regex, []string{"a\nb"}},
		{`a\r?\nb`, regex, []string{"a\nb"}},
		{`a[\t\n]b`, regex, []string{"a\nb"}},
		{`a\x0Ab`, regex, []string{"a\nb"}},
		{`b a[\s\S]*?b`, regex, []string{"b a\n\na\nb"}},
		{"a\nb", Syntax{}, []string{"a\nb"}},
		{"A\r\nB", Syntax{IgnoreCase: true}, []string{"a\nb"}},
	} {
		var got []string
		for _, at := range spans(compile(t, c.pattern, c.syntax).Matcher(), text) {
			got = append(got, string(text[at[0]:at[1]]))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%q matched %q, want %q", c.pattern, got, c.want)
		}
	}
}

func TestMatcherEqualsAPlainScan(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	trials := longtest.Rounds(800, 4000)
	matched := 0
	for range trials {
		text := randomText(rng, 60)
		pattern, s := randomPattern(rng, text)
		m := compile(t, pattern, s).Matcher()
		plain := plainScanner(pattern, s, m.multiline)
		for _, text := range [][]byte{[]byte(text), []byte(randomText(rng, 60))} {
			want := plain(text)
			if got := spans(m, text); !slices.Equal(got, want) {
				t.Fatalf("%q %+v in %q:\n got %v\nwant %v", pattern, s, text, got, want)
			}
			matched += min(len(want), 1)
		}
	}
	if matched < trials/2 {
		t.Errorf("only %d texts matched: the patterns test too little", matched)
	}
}

func TestTheRarestRequiredLiteralsAreChosen(t *testing.T) {
	for pattern, want := range map[string]string{
		`func \w+Handler\(`:       "Handler(",
		`getUser|getName`:         "getUser getName",
		`(read|write)Lock\b`:      "readLock writeLock",
		`TODO.*|FIXME\d+`:         "TODO FIXME",
		`(?i)Mutex`:               "mutex",
		`(optional)?go(needed)+`:  "needed",
		`(optional){0,3}x`:        "x",
		`sometimes|\d+`:           "",
		`[A-Z]\w+`:                "",
		`int[36][24]`:             "int32 int34 int62 int64",
		`(?:repeated){2,}\d+tail`: "repeated",
	} {
		if got := fmt.Sprint(compile(t, pattern, regex).needles); got != "["+want+"]" {
			t.Errorf("%s: needles %q, want %q", pattern, got, want)
		}
	}
}

func TestFoldAgreesWithTheIndexAndNeverGrows(t *testing.T) {
	for r := range rune(0x1F000) { // no later rune has a case
		if unicode.SimpleFold(r) == r && r > unicode.MaxLatin1 {
			continue
		}
		text := []byte(strings.Repeat(string(r), 9))
		if got := appendFold(nil, text); !bytes.Equal(got, terms.AppendFold(nil, text)) || len(got) > len(text) {
			t.Fatalf("%q folds to %q", text, got)
		}
	}
}

func TestABadPatternGetsItsCauseAndAFix(t *testing.T) {
	for _, c := range []struct{ pattern, cause, fix string }{
		{``, "empty", "Give"},
		{"caf\xE9", "UTF-8", "ASCII"},
		{strings.Repeat("a", MaxPattern+1), "limit", "one distinctive line"},
		{`a(?=b)`, "regex_lookaround", "surrounding"},
		{`a(?!b)`, "regex_lookaround", "surrounding"},
		{`(?<=a)b`, "regex_lookaround", "surrounding"},
		{`(?<!a)b->c`, "regex_lookaround", "surrounding"},
		{`(a)\1`, "regex_backreference", "Repeat"},
		{`(?<x>a)\k<x>`, "regex_backreference", "Repeat"},
		{`(?P<x>a)(?P=x)`, "regex_backreference", "Repeat"},
		{`call(`, "missing closing ) in `call(`", "regex=false"},
		{`*.go`, "missing argument to repetition", "regex=false"},
		{`a\`, "trailing backslash", "regex=false"},
	} {
		_, err := Compile(c.pattern, Syntax{Regex: true, IgnoreCase: true})
		bad, ok := errors.AsType[*PatternError](err)
		if !ok || !strings.Contains(bad.Cause, c.cause) || !strings.Contains(bad.Fix, c.fix) {
			t.Errorf("%.20q: got %v, want %q and %q", c.pattern, err, c.cause, c.fix)
		}
	}
}
