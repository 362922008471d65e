package wordpiece

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"stele-context/internal/text/textfile"
)

// tokenizerFile is the part of tokenizer.json that decides a text's ids. Truncation, padding and
// the special tokens around a text are left to the caller.
type tokenizerFile struct {
	AddedTokens []addedToken `json:"added_tokens"`
	Normaliser  *struct {
		Type          string `json:"type"`
		Clean         bool   `json:"clean_text"`
		PadIdeographs bool   `json:"handle_chinese_chars"`
		StripAccents  *bool  `json:"strip_accents"`
		Lower         bool   `json:"lowercase"`
	} `json:"normalizer"`
	PreTokenizer struct {
		Type string `json:"type"`
	} `json:"pre_tokenizer"`
	Model struct {
		Type        string          `json:"type"`
		Unknown     string          `json:"unk_token"`
		Prefix      string          `json:"continuing_subword_prefix"`
		LongestWord int             `json:"max_input_chars_per_word"`
		Vocabulary  json.RawMessage `json:"vocab"`
	} `json:"model"`
}

// Load reads a tokenizer.json.
func Load(path string) (*Tokenizer, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("load tokenizer: %w", err)
	}
	t, err := parse(textfile.Decode(raw))
	if err != nil {
		return nil, fmt.Errorf("load tokenizer %s: %w", path, err)
	}
	return t, nil
}

func parse(text []byte) (*Tokenizer, error) {
	var file tokenizerFile
	err := json.Unmarshal(text, &file)
	if err != nil {
		return nil, err
	}
	if kind := file.Model.Type; kind != "" && kind != "WordPiece" {
		return nil, fmt.Errorf("its model is %q, and only WordPiece is supported", kind)
	}
	// Early files name no type.
	if file.Model.LongestWord <= 0 {
		return nil, errors.New("its model has no max_input_chars_per_word, and only WordPiece is supported")
	}
	if kind := file.PreTokenizer.Type; kind != "BertPreTokenizer" {
		return nil, fmt.Errorf("its pre_tokenizer is %q, and only BertPreTokenizer is supported", cmp.Or(kind, "null"))
	}
	t := &Tokenizer{longestWord: file.Model.LongestWord}
	if n := file.Normaliser; n != nil {
		if n.Type != "BertNormalizer" {
			return nil, fmt.Errorf("its normalizer is %q, and only BertNormalizer is supported", n.Type)
		}
		t.normaliser = normaliser{n.Clean, n.PadIdeographs, *cmp.Or(n.StripAccents, &n.Lower), n.Lower}
	}
	if t.pieces, err = parseVocabulary(string(file.Model.Vocabulary)); err != nil {
		return nil, err
	}
	var ok bool
	if t.unknown, ok = t.pieces[file.Model.Unknown]; !ok {
		return nil, fmt.Errorf("its unk_token %q is not in the vocabulary", file.Model.Unknown)
	}
	t.indexPieces(file.Model.Prefix)
	t.addTokens(file.AddedTokens)
	return t, nil
}

func (t *Tokenizer) indexPieces(prefix string) {
	t.continuations = make(map[string]int32, len(t.pieces)/4)
	for piece, id := range t.pieces {
		if rest, ok := strings.CutPrefix(piece, prefix); ok {
			t.continuations[rest] = id
		}
		t.longestPiece = max(t.longestPiece, len(piece))
		t.size = max(t.size, int(id)+1)
	}
}

// addTokens numbers new tokens in order after the pieces. The reference, too, disregards the ids
// that the file gives them.
func (t *Tokenizer) addTokens(tokens []addedToken) {
	t.added = map[string]int32{}
	var raw, normalised []addedToken
	for _, token := range tokens {
		if token.Content == "" {
			continue
		}
		var known bool
		if token.ID, known = t.ID(token.Content); !known {
			token.ID = int32(len(t.pieces) + len(t.added))
			t.added[token.Content] = token.ID
			t.size = max(t.size, int(token.ID)+1)
		}
		if token.Normalised {
			token.Content = t.normaliser.apply(token.Content)
			normalised = append(normalised, token)
		} else {
			raw = append(raw, token)
		}
	}
	t.raw, t.normalised = newAddedSet(raw), newAddedSet(normalised)
}
