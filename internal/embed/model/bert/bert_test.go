package bert

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"stele-context/internal/embed/model/matrix"
)

func load(t *testing.T, dir string) *Encoder {
	t.Helper()
	e, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { e.Close() })
	return e
}

// testSequences are together longer than one pass.
func testSequences() [][]int32 {
	r := rand.New(rand.NewPCG(3, 4))
	var sequences [][]int32
	for _, length := range []int{0, 1, 2, 12, 13, testPositions, 0, 31, 32, 33, 64, 65, 5} {
		ids := make([]int32, length)
		for i := range ids {
			ids[i] = r.Int32N(testVocabulary)
		}
		sequences = append(sequences, ids)
	}
	return sequences
}

func TestEncodeAgreesWithTheReference(t *testing.T) {
	sequences := testSequences()
	for prefix, m := range map[string]*testModel{"": newTestModel(32, 64, 2), "bert.": newTestModel(21, 37, 3)} {
		e := load(t, m.save(t, prefix))
		if e.Width() != m.width || e.Positions() != testPositions || e.Vocabulary() != testVocabulary {
			t.Fatalf("width %d, %d positions, %d ids", e.Width(), e.Positions(), e.Vocabulary())
		}
		want := map[Pooling][][]float64{}
		for _, ids := range sequences {
			mean, first := make([]float64, m.width), make([]float64, m.width)
			for i, token := range m.tokens(ids) {
				if i == 0 {
					first = token
				}
				for j, v := range token {
					mean[j] += v / float64(len(ids))
				}
			}
			want[Mean], want[First] = append(want[Mean], mean), append(want[First], first)
		}
		near := func(got float32, want float64) bool { return math.Abs(float64(got)-want) < 2e-5 }
		for _, k := range matrix.Kernels() {
			for pooling, vectors := range want {
				got := e.WithKernel(k).Encode(sequences, pooling)
				for i, vector := range vectors {
					if !slices.EqualFunc(got[i], vector, near) {
						t.Fatalf("%s, pooling %d, sequence %d:\n got %v\nwant %v", k.Name, pooling, i, got[i], vector)
					}
				}
			}
		}
	}
}

func TestVectorsDependOnNeitherBatchNorOtherCallers(t *testing.T) {
	model, sequences := load(t, newTestModel(32, 40, 2).save(t, "")), testSequences()
	for _, k := range matrix.Kernels() {
		e := model.WithKernel(k)
		together := e.Encode(sequences, Mean)
		var callers sync.WaitGroup
		for i := range sequences {
			callers.Go(func() {
				if alone := e.Encode(sequences[i:i+1], Mean)[0]; !slices.Equal(alone, together[i]) {
					t.Errorf("%s, sequence %d:\n   alone %v\ntogether %v", k.Name, i, alone, together[i])
				}
			})
		}
		callers.Wait()
	}
}

func TestLoadNamesWhatItCannotRun(t *testing.T) {
	const bias = "encoder.layer.1.output.dense.bias"
	set := func(key string, value any) func(*testModel) {
		return func(m *testModel) { m.config[key] = value }
	}
	for want, spoil := range map[string]func(*testModel){
		`model_type is "mpnet"`:                      set("model_type", "mpnet"),
		`hidden_act is "gelu_new"`:                   set("hidden_act", "gelu_new"),
		`position_embedding_type is "alibi"`:         set("position_embedding_type", "alibi"),
		"is_decoder is true":                         set("is_decoder", true),
		"layer_norm_eps is not positive":             set("layer_norm_eps", -1),
		"num_attention_heads is missing":             set("num_attention_heads", nil),
		"not a multiple of num_attention_heads 3":    set("num_attention_heads", 3),
		"hidden_size of type int":                    set("hidden_size", "wide"),
		"[50 8], but config.json asks for [51 8]":    set("vocab_size", 51),
		"asks for [2000000000 8]":                    set("intermediate_size", 2_000_000_000),
		"layer.2.attention.self.query.weight is mis": set("num_hidden_layers", 2_000_000_000),
		bias + " is missing":                         func(m *testModel) { delete(m.tensors, bias) },
		bias + ` has type "I32"`:                     func(m *testModel) { m.tensors[bias] = testTensor{"I32", []int{8}, make([]float32, 8)} },
		bias + ` has type "I8"`:                      func(m *testModel) { m.tensors[bias] = testTensor{"I8", []int{8}, make([]float32, 2)} },
	} {
		m := newTestModel(8, 16, 2)
		spoil(m)
		dir := m.save(t, "")
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), dir) {
			t.Errorf("got %v, want the file and %q", err, want)
		}
	}
}

func TestConfigMayHaveAByteOrderMark(t *testing.T) {
	dir := newTestModel(8, 16, 2).save(t, "")
	path := filepath.Join(dir, "config.json")
	clean, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, fmt.Appendf(nil, "\ufeff%s\r\n", clean), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	if width := load(t, dir).Width(); width != 8 {
		t.Errorf("width %d", width)
	}
}

func TestIDsOutsideTheModelPanic(t *testing.T) {
	e := load(t, newTestModel(8, 16, 2).save(t, ""))
	for name, ids := range map[string][]int32{"negative": {-1}, "large": {testVocabulary}, "long": make([]int32, testPositions+1)} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			e.Encode([][]int32{ids}, Mean)
		})
	}
}
