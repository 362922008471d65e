package terms

import (
	"reflect"
	"strings"
	"testing"
)

func TestWordsSplitIntoTerms(t *testing.T) {
	for word, want := range map[string]string{
		"parseHTTPRequest":    "pars http request _parsehttprequest",
		"get_user_IDs":        "get user id _getuserid",
		"getUserId":           "get user id _getuserid",
		"sha256":              "sha 256 _sha256",
		"Running":             "run",
		"__init__":            "init",
		"x":                   "",
		"Café":                "café",
		"用户登录":                "用户 户登 登录",
		"CAFE\u0301":          "café",
		"\u1109\u1173\u11bc인": "승인",
		"승인":                  "승인",
	} {
		var got []string
		new(Splitter).Terms([]byte(word), func(term []byte) { got = append(got, string(term)) })
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", word, got, want)
		}
	}
}

func TestWordsSkipPunctuationAndBadBytes(t *testing.T) {
	var got []string
	for _, word := range Words([]byte("a.b_c \xff—café(x1)")) {
		got = append(got, string(word))
	}
	if want := []string{"a", "b_c", "café", "x1"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFoldJoinsEveryCase(t *testing.T) {
	for _, pair := range [][2]string{{"Kelvin", "\u212aELVIN"}, {"σας", "ΣΑΣ"}, {"ſ", "S"}} {
		if a, b := AppendFold(nil, []byte(pair[0])), AppendFold(nil, []byte(pair[1])); string(a) != string(b) {
			t.Errorf("%q folds to %q but %q to %q", pair[0], a, pair[1], b)
		}
	}
}

func TestPiecesLeaveOutWhatALongNumberCouldHold(t *testing.T) {
	for literal, want := range map[string][]Piece{
		"Read(buf, max": {{"read", true, false}, {"buf", false, false}, {"max", false, true}},
		"face":          nil,
		" face ":        {{"face", false, false}},
		" 12":           nil,
		" 0xdeadbeef ":  nil,
	} {
		if got := Pieces(literal); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, want %v", literal, got, want)
		}
	}
}

func TestLocateFindsAPartOrItsWholeWord(t *testing.T) {
	for word, want := range map[string]string{"id_id": "id id", "用户登": "用户 户登", "cafe\u0301Bar": "cafe\u0301Bar cafe\u0301Bar"} {
		var got []string
		text := []byte(word)
		for _, part := range AppendParts(nil, text) {
			start, end := Locate(text, part)
			got = append(got, word[start:end])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+q: got %+q, want %+q", word, got, want)
		}
	}
}
