// Package model turns texts into vectors with an embedding model kept in a folder: a BERT saved by
// sentence-transformers, or a Model2Vec static model.
package model

import (
	"fmt"
	"math"
	"slices"
)

// A Model is safe for concurrent use until it is closed.
type Model struct {
	embedder embedder
	usage    usage
}

type embedder interface {
	dimensions() int
	// embed returns a vector of any length for each text, or nil if the text has no usable token.
	// A maxTokens of 0 stands for the model's own limit.
	embed(texts []string, prompt string, maxTokens int) [][]float32
	close()
}

// Options says how to embed texts.
type Options struct {
	// Query marks the texts as questions, not documents. Some models put a prompt before either kind.
	Query bool
	// MaxTokens lowers the number of tokens read from a text, counting those the model adds itself.
	// 0 means the model's own limit.
	MaxTokens int
}

// Load opens the model in dir.
func Load(dir string) (*Model, error) {
	m, err := load(dir)
	if err != nil {
		return nil, fmt.Errorf("load the model in %s: %w", dir, err)
	}
	return m, nil
}

func load(dir string) (*Model, error) {
	layout, err := recognise(dir)
	if err != nil {
		return nil, err
	}
	m := &Model{}
	if m.usage, err = readUsage(dir); err != nil {
		return nil, err
	}
	if layout.static {
		m.embedder, err = loadStatic(dir, layout)
	} else {
		m.embedder, err = loadTransformer(dir, m.usage.queryPrompt+m.usage.documentPrompt != "")
	}
	return m, err
}

// Dimensions returns the length of the model's vectors.
func (m *Model) Dimensions() int { return lowered(m.embedder.dimensions(), m.usage.dimensions) }

// Static reports whether the model only averages stored vectors, which is far quicker than a BERT.
func (m *Model) Static() bool {
	_, ok := m.embedder.(*static)
	return ok
}

// Close releases the model's files. Vectors it has returned stay valid.
func (m *Model) Close() { m.embedder.close() }

// Embed returns a unit vector for each text, or nil for one in which the model knows no token.
// It runs on the calling goroutine.
func (m *Model) Embed(texts []string, o Options) [][]float32 {
	prompt := m.usage.documentPrompt
	if o.Query {
		prompt = m.usage.queryPrompt
	}
	vectors := m.embedder.embed(texts, prompt, o.MaxTokens)
	for i, vector := range vectors {
		vectors[i] = unit(vector[:min(len(vector), m.Dimensions())])
	}
	return vectors
}

// unit scales vector in place, and returns nil if it has no direction.
func unit(vector []float32) []float32 {
	var squares float64
	for _, x := range vector {
		squares += float64(x) * float64(x)
	}
	if squares == 0 || math.IsNaN(squares) || math.IsInf(squares, 0) {
		return nil
	}
	scale := 1 / math.Sqrt(squares)
	for i, x := range vector {
		vector[i] = float32(float64(x) * scale)
	}
	return vector
}

// lowered returns the lesser of a model's own limit and the one asked for, if any.
func lowered(own, asked int) int {
	if asked > 0 {
		return min(own, asked)
	}
	return own
}

func anyKnown(ids []int32, unknown int32) bool {
	return slices.ContainsFunc(ids, func(id int32) bool { return id != unknown })
}
