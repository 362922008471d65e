package model

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"stele-context/internal/embed/model/bert"
	"stele-context/internal/embed/model/modeltest"
)

const unknown, start, stop, cat, dog = 0, 1, 2, 3, 4

func modules(steps ...string) []object {
	var list []object
	for _, step := range steps {
		folder := map[string]string{"Pooling": poolingFolder}[step]
		list = append(list, object{"path": folder, "type": "sentence_transformers.models." + step})
	}
	return list
}

// tinyBERT writes a one-layer BERT of random weights, with 8 positions, and then the given files.
func tinyBERT(t *testing.T, files object) string {
	const width = 16
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	var tensors []tensor
	add := func(name string, shape ...int) {
		values := make([]float32, width)
		if len(shape) == 2 {
			values = make([]float32, shape[0]*width)
		}
		for i := range values {
			values[i] = random.Float32() - 0.5
		}
		tensors = append(tensors, tensor{Name: name, Dtype: "F32", Shape: shape, Values: values})
	}
	add("embeddings.word_embeddings.weight", 5, width)
	add("embeddings.position_embeddings.weight", 8, width)
	add("embeddings.token_type_embeddings.weight", 2, width)
	const layer = "encoder.layer.0."
	for _, name := range []string{"embeddings", layer + "attention.output", layer + "output"} {
		add(name+".LayerNorm.weight", width)
		add(name+".LayerNorm.bias", width)
	}
	for _, name := range []string{"attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense", "intermediate.dense", "output.dense"} {
		add(layer+name+".weight", width, width)
		add(layer+name+".bias", width)
	}
	modeltest.WriteTensors(t, filepath.Join(dir, tensorsFile), tensors...)
	modeltest.WriteTokenizer(t, filepath.Join(dir, tokenizerFile), "[UNK]", "[CLS]", "[SEP]", "cat", "dog")
	for _, files := range []object{{
		modulesFile: modules("Transformer", "Pooling", "Normalize"),
		poolingFile: object{"pooling_mode_mean_tokens": true, "pooling_mode_cls_token": false},
		configFile: object{
			"model_type": "bert", "hidden_size": width, "intermediate_size": width, "num_attention_heads": 1,
			"num_hidden_layers": 1, "max_position_embeddings": 8, "vocab_size": 5,
		},
	}, files} {
		for name, value := range files {
			modeltest.WriteJSON(t, filepath.Join(dir, name), value)
		}
	}
	return dir
}

func TestABERTSeesTheSequenceAndPoolingThatItsSettingsName(t *testing.T) {
	const text = "cat dog bird cat dog cat dog"
	whole := []int32{start, cat, dog, unknown, cat, dog, cat, stop}
	for _, c := range []struct {
		name    string
		files   object
		options Options
		pooling bert.Pooling
		ids     []int32
	}{
		{"as many as there are positions", object{tokenizerConfigFile: object{"model_max_length": 1e30}}, Options{MaxTokens: 99}, bert.Mean, whole},
		{"the model's limit", object{sentenceFile: object{"max_seq_length": 4}}, Options{}, bert.Mean, []int32{start, cat, dog, stop}},
		{"the tokenizer's limit", object{tokenizerConfigFile: object{"model_max_length": 3}}, Options{}, bert.Mean, []int32{start, cat, stop}},
		{"the caller's limit", nil, Options{MaxTokens: 3}, bert.Mean, []int32{start, cat, stop}},
		{"CLS by flag", object{poolingFile: object{"pooling_mode_cls_token": true}}, Options{}, bert.First, whole},
		{"CLS by name", object{poolingFile: object{"pooling_mode": "cls"}}, Options{}, bert.First, whole},
		{"a prompt", object{usageFile: object{"prompts": object{"query": "dog "}}}, Options{Query: true, MaxTokens: 4}, bert.Mean, []int32{start, dog, cat, stop}},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := tinyBERT(t, c.files)
			encoder, err := bert.Load(dir)
			if err != nil {
				t.Fatal(err)
			}
			defer encoder.Close()
			wantDirection(t, mustLoad(t, dir), text, c.options, encoder.Encode([][]int32{c.ids}, c.pooling)[0]...)
		})
	}
}

func TestTextsWithNoKnownTokenKeepTheirPlacesInABatch(t *testing.T) {
	m := mustLoad(t, tinyBERT(t, nil))
	vectors := m.Embed([]string{"", "cat", "bird", "dog"}, Options{})
	if m.Static() || vectors[0] != nil || vectors[2] != nil || len(vectors[1]) != m.Dimensions() {
		t.Fatalf("static %v, vectors %v", m.Static(), vectors)
	}
	wantDirection(t, m, "dog", Options{}, vectors[3]...)
	wantDirection(t, m, "bird", Options{})
}

func TestFilesLeavesOutWhatLoadDoesNotRead(t *testing.T) {
	dir := tinyBERT(t, object{sentenceFile: object{}, "special_tokens_map.json": object{}})
	wantFiles(t, dir, poolingFile, configFile, tensorsFile, modulesFile, sentenceFile, tokenizerFile)
}

func TestWhatWeWouldFollowOnlyInPartIsRefused(t *testing.T) {
	for want, files := range map[string]object{
		`"Dense"`:                   {modulesFile: modules("Transformer", "Pooling", "Dense")},
		`"custom.Transformer"`:      {modulesFile: append([]object{{"type": "custom.Transformer"}}, modules("Pooling")...)},
		`"max_tokens"`:              {poolingFile: object{"pooling_mode_max_tokens": true}},
		`["cls" "mean"]`:            {poolingFile: object{"pooling_mode": []string{"mean", "cls"}}},
		"leaves no room":            {sentenceFile: object{"max_seq_length": 2}},
		"read modules.json":         {modulesFile: "text"},
		"prompt out of the pooling": {poolingFile: object{"pooling_mode": "mean", "include_prompt": false}, usageFile: object{"prompts": object{"query": "dog "}}},
	} {
		wantRefusal(t, tinyBERT(t, files), want)
	}
	dir := tinyBERT(t, nil)
	modeltest.WriteTokenizer(t, filepath.Join(dir, tokenizerFile), "[UNK]", "[CLS]", "[SEP]", "cat", "dog", "bird")
	wantRefusal(t, dir, "vectors for 5")
	modeltest.WriteTokenizer(t, filepath.Join(dir, tokenizerFile), "[UNK]")
	wantRefusal(t, dir, "[CLS]")
	if err := os.Remove(filepath.Join(dir, modulesFile)); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, dir, "no modules.json")
}
