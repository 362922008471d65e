package bert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
)

type testTensor struct {
	dtype  string
	shape  []int
	values []float32
}

// A testModel is a small random network that can be saved for Load, and run
// by the textbook formulas in float64.
type testModel struct {
	config               map[string]any
	tensors              map[string]testTensor
	width, heads, layers int
}

const (
	testVocabulary = 50
	testPositions  = 70
	testEpsilon    = 1e-3 // large enough that ignoring it shows
)

func newTestModel(width, inner, heads int) *testModel {
	m := &testModel{width: width, heads: heads, layers: 2, tensors: map[string]testTensor{}}
	m.config = map[string]any{
		"model_type": "bert", "hidden_size": width, "intermediate_size": inner, "num_attention_heads": heads,
		"num_hidden_layers": m.layers, "max_position_embeddings": testPositions, "vocab_size": testVocabulary,
		"layer_norm_eps": testEpsilon,
	}
	r := rand.New(rand.NewPCG(1, 2))
	add := func(name string, mean float64, shape ...int) {
		count := 1
		for _, n := range shape {
			count *= n
		}
		values := make([]float32, count)
		for i := range values {
			values[i] = float32(mean + r.NormFloat64()/5)
		}
		m.tensors[name] = testTensor{"F32", shape, values}
	}
	norm := func(name string) { add(name+".weight", 1, width); add(name+".bias", 0, width) }
	linear := func(name string, in, out int) { add(name+".weight", 0, out, in); add(name+".bias", 0, out) }
	add("embeddings.word_embeddings.weight", 0, testVocabulary, width)
	add("embeddings.position_embeddings.weight", 0, testPositions, width)
	add("embeddings.token_type_embeddings.weight", 0, 2, width)
	norm("embeddings.LayerNorm")
	for i := range m.layers {
		at := fmt.Sprintf("encoder.layer.%d.", i)
		for _, name := range []string{"self.query", "self.key", "self.value", "output.dense"} {
			linear(at+"attention."+name, width, width)
		}
		norm(at + "attention.output.LayerNorm")
		linear(at+"intermediate.dense", width, inner)
		linear(at+"output.dense", inner, width)
		norm(at + "output.LayerNorm")
	}
	return m
}

// save writes the model to a new folder, with prefix before each tensor's name.
func (m *testModel) save(t *testing.T, prefix string) string {
	t.Helper()
	check := func(data []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	entries := map[string]any{}
	var data []byte
	for name, tensor := range m.tensors {
		begin := len(data)
		data = check(binary.Append(data, binary.LittleEndian, tensor.values))
		entries[prefix+name] = map[string]any{"dtype": tensor.dtype, "shape": tensor.shape, "data_offsets": []int{begin, len(data)}}
	}
	header := check(json.Marshal(entries))
	file := append(binary.LittleEndian.AppendUint64(nil, uint64(len(header))), header...)
	dir := t.TempDir()
	check(nil, os.WriteFile(filepath.Join(dir, "model.safetensors"), append(file, data...), 0o644))
	check(nil, os.WriteFile(filepath.Join(dir, "config.json"), check(json.Marshal(m.config)), 0o644))
	return dir
}

func (m *testModel) at(name string, i int) float64 { return float64(m.tensors[name].values[i]) }

func (m *testModel) linear(name string, x []float64) []float64 {
	weights := m.tensors[name+".weight"].values
	y := make([]float64, len(weights)/len(x))
	for j := range y {
		y[j] = m.at(name+".bias", j)
		for i, v := range x {
			y[j] += v * float64(weights[j*len(x)+i])
		}
	}
	return y
}

func (m *testModel) addNorm(name string, x, residual []float64) []float64 {
	var mean, variance float64
	for i := range x {
		mean += (x[i] + residual[i]) / float64(len(x))
	}
	for i := range x {
		variance += math.Pow(x[i]+residual[i]-mean, 2) / float64(len(x))
	}
	y := make([]float64, len(x))
	for i := range x {
		y[i] = (x[i]+residual[i]-mean)/math.Sqrt(variance+testEpsilon)*m.at(name+".weight", i) + m.at(name+".bias", i)
	}
	return y
}

func (m *testModel) attend(query []float64, keys, values [][]float64) []float64 {
	size := m.width / m.heads
	context := make([]float64, m.width)
	for left := 0; left < m.width; left += size {
		weights, total := make([]float64, len(keys)), 0.0
		for i, key := range keys {
			var dot float64
			for j := left; j < left+size; j++ {
				dot += query[j] * key[j]
			}
			weights[i] = math.Exp(dot / math.Sqrt(float64(size)))
			total += weights[i]
		}
		for i, value := range values {
			for j := left; j < left+size; j++ {
				context[j] += weights[i] / total * value[j]
			}
		}
	}
	return context
}

// tokens returns the last layer's vector for each id.
func (m *testModel) tokens(ids []int32) [][]float64 {
	var state [][]float64
	for position, id := range ids {
		word, place := make([]float64, m.width), make([]float64, m.width)
		for j := range word {
			word[j] = m.at("embeddings.word_embeddings.weight", int(id)*m.width+j)
			place[j] = m.at("embeddings.position_embeddings.weight", position*m.width+j) +
				m.at("embeddings.token_type_embeddings.weight", j)
		}
		state = append(state, m.addNorm("embeddings.LayerNorm", word, place))
	}
	for layer := range m.layers {
		at := fmt.Sprintf("encoder.layer.%d.", layer)
		var keys, values [][]float64
		for _, x := range state {
			keys = append(keys, m.linear(at+"attention.self.key", x))
			values = append(values, m.linear(at+"attention.self.value", x))
		}
		for i, x := range state {
			context := m.attend(m.linear(at+"attention.self.query", x), keys, values)
			x = m.addNorm(at+"attention.output.LayerNorm", m.linear(at+"attention.output.dense", context), x)
			inner := m.linear(at+"intermediate.dense", x)
			for j, v := range inner {
				inner[j] = v * (1 + math.Erf(v/math.Sqrt2)) / 2
			}
			state[i] = m.addNorm(at+"output.LayerNorm", m.linear(at+"output.dense", inner), x)
		}
	}
	return state
}
