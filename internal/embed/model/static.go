package model

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"stele-context/internal/embed/model/safetensors"
	"stele-context/internal/embed/model/wordpiece"
)

// staticMaxTokens is the limit that Model2Vec applies unless told otherwise.
const staticMaxTokens = 512

// A static model keeps a vector for each token. A text's vector is the weighted mean of its tokens'.
type static struct {
	tokenizer    *wordpiece.Tokenizer
	maxTokens    int
	medianLength int
	file         *safetensors.File
	rows         safetensors.Tensor
	// Both are by token id, and may be absent.
	mapping []int64
	weights []float32
}

func loadStatic(dir string, l layout) (*static, error) {
	config := struct {
		MaxTokens *int `json:"max_length"`
	}{new(staticMaxTokens)}
	if err := readSettings(dir, configFile, &config); err != nil {
		return nil, err
	}
	maxTokens := *cmp.Or(config.MaxTokens, new(math.MaxInt)) // null lifts the limit
	if maxTokens < 1 {
		return nil, fmt.Errorf("its limit of %d tokens leaves no room for a text", maxTokens)
	}
	tokenizer, err := wordpiece.Load(filepath.Join(dir, l.folder, tokenizerFile))
	if err != nil {
		return nil, err
	}
	s := &static{tokenizer: tokenizer, maxTokens: maxTokens, medianLength: max(tokenizer.MedianLength(), 1)}
	if s.file, err = safetensors.Open(filepath.Join(dir, l.folder, tensorsFile)); err != nil {
		return nil, err
	}
	if err := s.readTensors(); err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *static) readTensors() (err error) {
	var ok bool
	if s.rows, ok = s.file.Tensor("embeddings"); !ok {
		s.rows, ok = s.file.Tensor("embedding.weight")
	}
	if !ok {
		return errors.New("it is neither a static model, which has a tensor named embeddings or embedding.weight, nor a sentence-transformers BERT")
	}
	if len(s.rows.Shape) != 2 || slices.Contains(s.rows.Shape, 0) {
		return fmt.Errorf("its embeddings have the shape %v, not a row for each token", s.rows.Shape)
	}
	// Rows of I8 share one scale, which a unit vector does not need.
	if err := s.rows.CheckFloats(); err != nil {
		return err
	}
	rows, tokens := s.rows.Shape[0], s.tokenizer.Size()
	if tensor, ok := s.file.Tensor("weights"); ok {
		if s.weights, err = tensor.Floats(); err != nil {
			return err
		}
		if len(s.weights) < tokens {
			return fmt.Errorf("its tokenizer has %d tokens, but it has weights for %d", tokens, len(s.weights))
		}
	}
	tensor, ok := s.file.Tensor("mapping")
	if !ok {
		if rows != tokens {
			return fmt.Errorf("its tokenizer has %d tokens, but it has vectors for %d", tokens, rows)
		}
		return nil
	}
	if s.mapping, err = tensor.Ints(); err != nil {
		return err
	}
	if len(s.mapping) < tokens {
		return fmt.Errorf("its tokenizer has %d tokens, but its mapping has %d", tokens, len(s.mapping))
	}
	if slices.Min(s.mapping) < 0 || slices.Max(s.mapping) >= int64(rows) {
		return fmt.Errorf("its mapping points outside its %d vectors", rows)
	}
	return nil
}

func (s *static) dimensions() int { return s.rows.Shape[1] }

func (s *static) close() { s.file.Close() }

func (s *static) embed(texts []string, prompt string, maxTokens int) [][]float32 {
	limit := lowered(s.maxTokens, maxTokens)
	vectors := make([][]float32, len(texts))
	var ids []int32
	for i, text := range texts {
		if ids = s.tokens(ids, text, limit); len(ids) == 0 {
			continue
		}
		if prompt != "" {
			ids = s.tokens(ids, prompt+text, limit)
		}
		vectors[i] = s.sum(ids)
	}
	return vectors
}

// tokens returns the known tokens of text, reusing room. As in model2vec 0.13, the text is first cut
// by characters, and unknown tokens count towards the limit.
func (s *static) tokens(room []int32, text string, limit int) []int32 {
	ids := s.tokenizer.Append(room[:0], firstCharacters(text, min(limit, len(text))*s.medianLength), limit)
	return slices.DeleteFunc(ids, func(id int32) bool { return id == s.tokenizer.Unknown() })
}

// sum has the direction of the mean.
func (s *static) sum(ids []int32) []float32 {
	sum, row := make([]float32, s.dimensions()), make([]float32, 0, s.dimensions())
	for _, id := range ids {
		place, weight := int(id), float32(1)
		if s.mapping != nil {
			place = int(s.mapping[id])
		}
		if s.weights != nil {
			weight = s.weights[id]
		}
		for i, x := range s.rows.AppendRow(row, place)[:len(sum)] {
			sum[i] += weight * x
		}
	}
	return sum
}

func firstCharacters(text string, n int) string {
	if len(text) <= n {
		return text
	}
	for at := range text {
		if n--; n < 0 {
			return text[:at]
		}
	}
	return text
}
