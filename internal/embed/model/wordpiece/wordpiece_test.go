package wordpiece

import (
	"encoding/json"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

var testPieces = strings.Fields(`[UNK] [SEP] a b i ab un ##a ##b ##able ##ab read cafe café Read _ . [ ] — € 中 文
	ᄒ ##ᅡ ##ᆫ ##σ ##̇ sep x ##x @@b`)

// testFile returns a tokenizer.json, changed by pairs of old and new text.
func testFile(changes ...string) string {
	vocabulary := map[string]int{}
	for id, piece := range testPieces {
		vocabulary[piece] = id
	}
	pieces, _ := json.Marshal(vocabulary)
	return strings.NewReplacer(changes...).Replace(`{
	"added_tokens": [{"id": 1, "content": "[SEP]", "single_word": false, "normalized": false}],
	"normalizer": {"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": null, "lowercase": true},
	"pre_tokenizer": {"type": "BertPreTokenizer"},
	"model": {"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##", "max_input_chars_per_word": 8,
		"vocab": ` + string(pieces) + "}}")
}

func testTokenizer(t testing.TB, changes ...string) *Tokenizer {
	t.Helper()
	tokenizer, err := parse([]byte(testFile(changes...)))
	if err != nil {
		t.Fatal(err)
	}
	return tokenizer
}

var phrases = []string{`"added_tokens": [`, `"added_tokens": [
	{"content": "Read_A", "normalized": true}, {"content": "read_a_b", "normalized": true}, {"content": "read_ab", "normalized": true},`}

func TestTextBecomesPieces(t *testing.T) {
	names := append(slices.Clone(testPieces), "Read_A", "read_a_b", "read_ab")
	for _, c := range []struct {
		name, text, want string
		changes          []string
	}{
		{"nothing", " \r\n\t", "", nil},
		{"longest pieces first", "unable abab", "un ##able ab ##ab", nil},
		{"a word half covered", "a unz b", "a [UNK] b", nil},
		{"the word limit", "xxxxxxxx xxxxxxxxx", "x ##x ##x ##x ##x ##x ##x ##x [UNK]", nil},
		{"the word limit counts characters", "aσσσσ", "a ##σ ##σ ##σ ##σ", nil},
		{"punctuation", "a_b.a—b", "a _ b . a — b", nil},
		{"a symbol is no punctuation", "a€ €", "[UNK] €", nil},
		{"controls and broken bytes vanish", "\ufeffa\x00\u200b\xff\fb", "ab", nil},
		{"wide spaces", "a\u00a0b\u3000a", "a b a", nil},
		{"accents and case", "CAFÉ cafe\u0301", "cafe cafe", nil},
		{"no final sigma", "aΣ", "a ##σ", nil},
		{"ideographs", "a中文b", "a 中 文 b", nil},
		{"Hangul", "한 하", "ᄒ ##ᅡ ##ᆫ ᄒ ##ᅡ", nil},
		{"an added token", "a[SEP]b [sep]", "a [SEP] b [ sep ]", nil},
		{"an added word", "a[SEP] [SEP].", "a [ sep ] [SEP] .", []string{`"single_word": false`, `"single_word": true`}},
		{"the longest added phrase", "READ_A_B read_a_ read_b", "read_a_b Read_A _ read _ b", phrases},
		{"cased", "Read café", "Read café", []string{`"lowercase": true`, `"lowercase": false`}},
		{"accents kept", "CAFÉ İ", "café i ##̇", []string{`"strip_accents": null`, `"strip_accents": false`}},
		{"ideographs together", "中文", "[UNK]", []string{`"handle_chinese_chars": true`, `"handle_chinese_chars": false`}},
		{"no cleaning", "a\fb a\x00", "a b [UNK]", []string{`"clean_text": true`, `"clean_text": false`}},
		{"no normaliser", "Read\xff Read", "[UNK] Read", []string{`"normalizer": {`, `"normalizer": null, "unused": {`}},
		{"another prefix", "xb", "x @@b", []string{`prefix": "##"`, `prefix": "@@"`}},
	} {
		var got []string
		for _, id := range testTokenizer(t, c.changes...).Append(nil, c.text, math.MaxInt) {
			got = append(got, names[id])
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: %q gives %q, want %s", c.name, c.text, got, c.want)
		}
	}
}

func TestMarksThatSurviveAreInCanonicalOrder(t *testing.T) {
	const low, high = "\U0001D165", "\U0001D16D"
	for text, want := range map[string]string{
		"a" + high + "\u0301" + low + "b": "a" + low + high + "b",
		high + "\u034F" + low:             high + low, // the joiner stops reordering, then goes
	} {
		if got := (normaliser{stripAccents: true}).apply(text); got != want {
			t.Errorf("%+q becomes %+q, want %+q", text, got, want)
		}
	}
}

func TestAddedTokensArePartOfTheVocabulary(t *testing.T) {
	tokenizer := testTokenizer(t, phrases...)
	if id, ok := tokenizer.ID("read_a_b"); !ok || int(id) != len(testPieces)+1 || tokenizer.Size() != len(testPieces)+3 {
		t.Errorf("id %d, %v, of %d", id, ok, tokenizer.Size())
	}
	if id, ok := tokenizer.ID("absent"); ok {
		t.Errorf("an absent piece has the id %d", id)
	}
}

func TestLoadReadsAFileSavedOnWindows(t *testing.T) {
	path := filepath.Join(t.TempDir(), "tokenizer.json")
	if err := os.WriteFile(path, []byte("\ufeff"+testFile("\n", "\r\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	if tokenizer, err := Load(path); err != nil || tokenizer.Size() != len(testPieces) {
		t.Errorf("got %v, %v", tokenizer, err)
	}
}

func TestWhatIsNotSupportedIsRefusedByName(t *testing.T) {
	for want, changes := range map[string][]string{
		`"Unigram"`:                {`"WordPiece"`, `"Unigram"`, `"vocab": {`, `"vocab": [["a", 0.5]], "unused": {`},
		`"NFKC"`:                   {"BertNormalizer", "NFKC"},
		`"Metaspace"`:              {"BertPreTokenizer", "Metaspace"},
		`pre_tokenizer is "null"`:  {`{"type": "BertPreTokenizer"}`, "null"},
		`"<unk>" is not in`:        {`"unk_token": "[UNK]"`, `"unk_token": "<unk>"`},
		"max_input_chars_per_word": {`"type": "WordPiece",`, "", "max_input_chars_per_word", "merges"},
		"no valid id":              {`"a":2`, `"a":-2`},
		"unexpected end":           {"}}}", ""},
	} {
		if _, err := parse([]byte(testFile(changes...))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %s", err, want)
		}
	}
}

func FuzzVocabularyIsReadAsEncodingJSONReadsIt(f *testing.F) {
	for _, seed := range []string{
		`{}`, `{"\"":0,"\\":1,",":2,"}":3,"\u00e9\ud83d\ude00":4}`, "{\n\t\"a\" : 1 ,\r\n \"a\": 2\n}",
		`{"a":{"b":1}}`, `{"a":"1,2"}`, `{"a":1.5}`, `{"a":2147483648}`, `[["a",1]]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var raw json.RawMessage
		// Unmarshal lets null and negative ids pass.
		if json.Unmarshal([]byte(text), &raw) != nil || !utf8.ValidString(text) || strings.Contains(text, "null") || strings.Contains(text, "-") {
			t.Skip()
		}
		var want map[string]int32
		wantErr := json.Unmarshal(raw, &want)
		got, err := parseVocabulary(string(raw))
		if (err == nil) != (wantErr == nil) || err == nil && !maps.Equal(got, want) {
			t.Errorf("got %v, %v, want %v, %v", got, err, want, wantErr)
		}
	})
}

func FuzzAppend(f *testing.F) {
	for _, seed := range []string{"unable a[SEP]b", "READ_A_B read_ab", "한 中文 CAFÉ\xff", "\U0001D16D\U0001D165İ"} {
		for limit := range uint8(4) {
			f.Add(seed, limit)
		}
	}
	tokenizer := testTokenizer(f, append(phrases, `"single_word": false`, `"single_word": true, "lstrip": true, "rstrip": true`)...)
	f.Fuzz(func(t *testing.T, text string, limit uint8) {
		all := tokenizer.Append(nil, text, math.MaxInt)
		if slices.ContainsFunc(all, func(id int32) bool { return id < 0 || int(id) >= tokenizer.Size() }) {
			t.Fatalf("ids outside the vocabulary: %v", all)
		}
		want := append([]int32{-1}, all[:min(len(all), int(limit))]...)
		if got := tokenizer.Append([]int32{-1}, text, int(limit)); !slices.Equal(got, want) {
			t.Errorf("with a limit of %d: got %v, want %v", limit, got, want)
		}
		if normal := tokenizer.normaliser.apply(text); !utf8.ValidString(normal) {
			t.Errorf("the normal form %q is not UTF-8", normal)
		}
	})
}
