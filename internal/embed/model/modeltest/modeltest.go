// Package modeltest writes tiny embedding models for tests.
package modeltest

import (
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
)

// WriteStatic writes a static model that knows only the given words, in any letter case. The words
// of a group share a vector, and the groups are orthogonal: group i is dimension i.
//
// As with a real model, a text is split at spaces and punctuation, and not within camelCase.
func WriteStatic(t testing.TB, dir string, synonyms ...[]string) {
	t.Helper()
	width := max(len(synonyms), 1)
	pieces, rows := []string{"[UNK]"}, make([]float32, width)
	for group, words := range synonyms {
		for _, word := range words {
			if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
				t.Fatalf("modeltest: %q is not one word, so no text would match it", word)
			}
			row := make([]float32, width)
			row[group] = 1
			pieces, rows = append(pieces, strings.ToLower(word)), append(rows, row...)
		}
	}
	WriteJSON(t, filepath.Join(dir, "config.json"), map[string]any{"model_type": "model2vec", "normalize": true})
	WriteTokenizer(t, filepath.Join(dir, "tokenizer.json"), pieces...)
	WriteTensors(t, filepath.Join(dir, "model.safetensors"), Tensor{"embeddings", "F32", []int{len(pieces), width}, rows})
}

// WriteTokenizer writes a lower-casing tokenizer.json that numbers pieces in order. One must be [UNK].
func WriteTokenizer(t testing.TB, path string, pieces ...string) {
	t.Helper()
	vocabulary := map[string]int{}
	for id, piece := range pieces {
		if _, twice := vocabulary[piece]; twice {
			t.Fatalf("modeltest: %q is given twice", piece)
		}
		vocabulary[piece] = id
	}
	WriteJSON(t, path, map[string]any{
		"normalizer": map[string]any{
			"type": "BertNormalizer", "clean_text": true, "handle_chinese_chars": true, "strip_accents": false, "lowercase": true,
		},
		"pre_tokenizer": map[string]any{"type": "BertPreTokenizer"},
		"model": map[string]any{
			"type": "WordPiece", "unk_token": "[UNK]", "continuing_subword_prefix": "##",
			"max_input_chars_per_word": 100, "vocab": vocabulary,
		},
	})
}

// A Tensor's Values are a slice of numbers of the size that Dtype names.
type Tensor struct {
	Name, Dtype string
	Shape       []int
	Values      any
}

// WriteTensors writes a safetensors file.
func WriteTensors(t testing.TB, path string, tensors ...Tensor) {
	t.Helper()
	header := map[string]any{}
	var data []byte
	for _, tensor := range tensors {
		start := len(data)
		var err error
		if data, err = binary.Append(data, binary.LittleEndian, tensor.Values); err != nil {
			t.Fatal(err)
		}
		header[tensor.Name] = map[string]any{"dtype": tensor.Dtype, "shape": tensor.Shape, "data_offsets": []int{start, len(data)}}
	}
	text := marshal(t, header)
	write(t, path, slices.Concat(binary.LittleEndian.AppendUint64(nil, uint64(len(text))), text, data))
}

// WriteJSON writes value to path, making its folder if need be.
func WriteJSON(t testing.TB, path string, value any) {
	t.Helper()
	write(t, path, marshal(t, value))
}

func marshal(t testing.TB, value any) []byte {
	t.Helper()
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func write(t testing.TB, path string, data []byte) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}
