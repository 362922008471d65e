package bert

import (
	"fmt"
	"path/filepath"
	"slices"

	"stele-context/internal/embed/model/matrix"
	"stele-context/internal/embed/model/safetensors"
	"stele-context/internal/sys/parallel"
)

// Load reads config.json and model.safetensors in dir. The table of words
// stays mapped, so the file must not be rewritten in place before Close.
func Load(dir string) (*Encoder, error) {
	c, err := readConfig(filepath.Join(dir, "config.json"))
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, "model.safetensors")
	file, err := safetensors.Open(path)
	if err != nil {
		return nil, err
	}
	l := loader{config: c, file: file}
	e := l.encoder()
	l.packing.Wait()
	if l.err != nil {
		e.Close()
		return nil, fmt.Errorf("%s: %w", path, l.err)
	}
	return e, nil
}

// A loader keeps its first error, after which it does nothing. It allocates
// only for tensors it has found, so a config cannot ask for more than the file holds.
type loader struct {
	config
	file    *safetensors.File
	packing parallel.Group
	err     error
}

func (l *loader) encoder() *Encoder {
	e := &Encoder{
		config:    l.config,
		file:      l.file,
		kernel:    matrix.Kernels()[0],
		words:     l.tensor("embeddings.word_embeddings.weight", l.Vocabulary, l.Width),
		positions: l.tensor("embeddings.position_embeddings.weight", l.Positions, l.Width),
		types:     l.tensor("embeddings.token_type_embeddings.weight", l.TokenTypes, l.Width),
		norm:      l.norm("embeddings.LayerNorm"),
	}
	for i := 0; i < l.Layers && l.err == nil; i++ {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		e.layers = append(e.layers, layer{
			query:         l.linear(at+"attention.self.query", l.Width, l.Width),
			key:           l.linear(at+"attention.self.key", l.Width, l.Width),
			value:         l.linear(at+"attention.self.value", l.Width, l.Width),
			merge:         l.linear(at+"attention.output.dense", l.Width, l.Width),
			attentionNorm: l.norm(at + "attention.output.LayerNorm"),
			widen:         l.linear(at+"intermediate.dense", l.Width, l.InnerWidth),
			narrow:        l.linear(at+"output.dense", l.InnerWidth, l.Width),
			outputNorm:    l.norm(at + "output.LayerNorm"),
		})
	}
	return e
}

func (l *loader) tensor(name string, shape ...int) safetensors.Tensor {
	t, found := l.file.Tensor(name)
	if !found { // a model saved with a task head on top
		t, found = l.file.Tensor("bert." + name)
	}
	switch err := t.CheckFloats(); {
	case l.err != nil:
	case !found:
		l.err = fmt.Errorf("tensor %s is missing", name)
	case !slices.Equal(t.Shape, shape):
		l.err = fmt.Errorf("tensor %s has shape %v, but config.json asks for %v", name, t.Shape[:min(len(t.Shape), 8)], shape)
	case err != nil || t.Dtype == "I8": // quantised weights mean nothing without their scales
		l.err = fmt.Errorf("tensor %s has type %.20q; use a model saved as floating point", name, t.Dtype)
	}
	return t
}

func (l *loader) vector(name string, length int) (values []float32) {
	if t := l.tensor(name, length); l.err == nil {
		values, l.err = t.Floats()
	}
	return values
}

func (l *loader) norm(name string) matrix.Norm {
	return matrix.Norm{Gain: l.vector(name+".weight", l.Width), Bias: l.vector(name+".bias", l.Width), Epsilon: l.Epsilon}
}

// linear returns weights that are ready once l.packing is done. Packing is
// nearly all the time that loading takes, so it uses every core.
func (l *loader) linear(name string, in, out int) *matrix.Packed {
	weights, bias := l.tensor(name+".weight", out, in), l.vector(name+".bias", out)
	if l.err != nil {
		return nil
	}
	packed := new(matrix.Packed)
	l.packing.Go(func() {
		packed.Resize(in, out)
		copy(packed.Bias(), bias)
		var row []float32
		for j := range out {
			row = weights.AppendRow(row[:0], j)
			packed.SetColumn(j, row)
		}
	})
	return packed
}
