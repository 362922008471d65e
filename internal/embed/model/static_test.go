package model

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"stele-context/internal/embed/model/modeltest"
)

type (
	object = map[string]any
	tensor = modeltest.Tensor
)

func mustLoad(t *testing.T, dir string) *Model {
	t.Helper()
	m, err := Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

// wantDirection checks that text embeds as the unit vector along want, or as nil if want is empty.
func wantDirection(t *testing.T, m *Model, text string, o Options, want ...float32) {
	t.Helper()
	var length float64
	for _, x := range want {
		length = math.Hypot(length, float64(x))
	}
	got := m.Embed([]string{text}, o)[0]
	near := func(got, want float32) bool { return math.Abs(float64(got)-float64(want)/length) < 1e-5 }
	if (got == nil) != (want == nil) || !slices.EqualFunc(got, want, near) {
		t.Errorf("%.40q with %+v gives %v, want the direction %v", text, o, got, want)
	}
}

// twoWords writes a static model of [UNK], "cat" and "dog", with other tensors if any are given.
func twoWords(t *testing.T, tensors ...tensor) string {
	dir := t.TempDir()
	modeltest.WriteStatic(t, dir, []string{"cat"}, []string{"dog"})
	if len(tensors) > 0 {
		modeltest.WriteTensors(t, filepath.Join(dir, tensorsFile), tensors...)
	}
	return dir
}

var twoRows = tensor{Name: "embeddings", Dtype: "F32", Shape: []int{2, 2}, Values: []float32{1, 0, 0, 1}}

func vectorOf[N any](name, dtype string, values ...N) tensor {
	return tensor{Name: name, Dtype: dtype, Shape: []int{len(values)}, Values: values}
}

func threeRows(name, dtype string, values any) tensor {
	return tensor{Name: name, Dtype: dtype, Shape: []int{3, 2}, Values: values}
}

func TestAStaticModelAveragesItsKnownWords(t *testing.T) {
	dir := t.TempDir()
	modeltest.WriteStatic(t, dir, []string{"delete", "Remove"}, []string{"file"})
	m := mustLoad(t, dir)
	if !m.Static() || m.Dimensions() != 2 {
		t.Errorf("static %v with %d dimensions", m.Static(), m.Dimensions())
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() { wantDirection(t, m, "Delete or remove_file()", Options{}, 2, 1) })
	}
	group.Wait()
	wantDirection(t, m, "", Options{})
	wantDirection(t, m, "other words", Options{})
}

func TestEveryTypeOfRowGivesTheSameVectorWithoutUnknownWords(t *testing.T) {
	for dtype, values := range map[string]any{
		"F32": []float32{2, 2, 1, 0, 0, -2},
		"F64": []float64{2, 2, 1, 0, 0, -2},
		"F16": []uint16{0x4000, 0x4000, 0x3C00, 0, 0, 0xC000},
		"I8":  []int8{100, 100, 50, 0, 0, -100},
	} {
		wantDirection(t, mustLoad(t, twoWords(t, threeRows("embeddings", dtype, values))), "cat and dog", Options{}, 1, -2)
	}
}

func TestWeightsGoByTokenAndRowsByMapping(t *testing.T) {
	dir := twoWords(t, twoRows, vectorOf[int64]("mapping", "I64", 0, 1, 0), vectorOf[float64]("weights", "F64", 9, 2, 5))
	wantDirection(t, mustLoad(t, dir), "cat dog", Options{}, 5, 2)
}

func TestASumWithNoDirectionIsNil(t *testing.T) {
	for _, x := range []float32{-1, float32(math.NaN()), float32(math.Inf(1))} {
		wantDirection(t, mustLoad(t, twoWords(t, threeRows("embeddings", "F32", []float32{0, 0, 1, 0, x, 0}))), "cat dog", Options{})
	}
}

func TestLongTextIsCutByCharactersAndThenByTokens(t *testing.T) {
	dir := twoWords(t) // the median token has 3 characters
	m := mustLoad(t, dir)
	wantDirection(t, m, strings.Repeat("é", 512*3-4)+" cat dog", Options{}, 1, 0)
	wantDirection(t, m, "!!cat dog", Options{MaxTokens: 2})
	long := strings.Repeat(" ", 512*3) + "dog"
	wantDirection(t, m, long, Options{MaxTokens: 9999})

	for _, limit := range []any{1000, nil} {
		modeltest.WriteJSON(t, filepath.Join(dir, configFile), object{"max_length": limit})
		wantDirection(t, mustLoad(t, dir), long, Options{}, 0, 1)
	}

	dir = t.TempDir()
	modeltest.WriteStatic(t, dir, []string{"a", "lengthy", "longish", "verbose"}, []string{"b"})
	wantDirection(t, mustLoad(t, dir), "? a a b b", Options{MaxTokens: 4}, 2, 1)
}

func TestSentenceTransformersStaticLayouts(t *testing.T) {
	for _, folder := range []string{"", staticFolder + "/"} {
		dir := t.TempDir()
		modeltest.WriteTokenizer(t, filepath.Join(dir, folder, tokenizerFile), "[UNK]", "cat", "dog")
		modeltest.WriteTensors(t, filepath.Join(dir, folder, tensorsFile), threeRows("embedding.weight", "F32", []float32{0, 0, 1, 0, 0, 1}))
		modeltest.WriteJSON(t, filepath.Join(dir, usageFile), object{})
		wantDirection(t, mustLoad(t, dir), "dog", Options{}, 0, 1)
		wantFiles(t, dir, usageFile, folder+tensorsFile, folder+tokenizerFile)
	}
}

func wantFiles(t *testing.T, dir string, want ...string) {
	t.Helper()
	slices.Sort(want)
	if got, err := Files(dir); err != nil || !slices.Equal(got, want) {
		t.Errorf("files are %q, %v, want %q", got, err, want)
	}
	for _, name := range want {
		if !slices.Contains(Candidates, name) {
			t.Errorf("%s is not a candidate", name)
		}
	}
}

func TestPromptsGoBeforeTheirKindOfText(t *testing.T) {
	dir := twoWords(t)
	modeltest.WriteJSON(t, filepath.Join(dir, usageFile), object{"prompts": object{"query": "dog ", "passage": "dog dog "}})
	m := mustLoad(t, dir)
	wantDirection(t, m, "cat", Options{Query: true}, 1, 1)
	wantDirection(t, m, "cat", Options{}, 1, 2)
	wantDirection(t, m, "unheard", Options{Query: true})
}

func TestASettingsFileFromWindowsShortensVectors(t *testing.T) {
	dir := twoWords(t)
	if err := os.WriteFile(filepath.Join(dir, usageFile), []byte("\ufeff{\r\n\"truncate_dim\": 1}\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	wantDirection(t, mustLoad(t, dir), "cat dog", Options{}, 1)
}

func wantRefusal(t *testing.T, dir, want string) {
	t.Helper()
	m, err := Load(dir)
	if err == nil {
		m.Close()
	}
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestTensorsThatDoNotFitAreRefused(t *testing.T) {
	for want, tensors := range map[string][]tensor{
		"neither a static model": {vectorOf[float32]("other", "F32", 1)},
		"the shape [3]":          {vectorOf[float32]("embeddings", "F32", 1, 2, 3)},
		"I64":                    {threeRows("embeddings", "I64", make([]int64, 6))},
		"vectors for 2":          {twoRows},
		"weights for 1":          {twoRows, vectorOf[float32]("weights", "F32", 1)},
		"mapping has 1":          {twoRows, vectorOf[int32]("mapping", "I32", 1)},
		"points outside":         {twoRows, vectorOf[int32]("mapping", "I32", 0, 1, 2)},
	} {
		wantRefusal(t, twoWords(t, tensors...), want)
	}
}

func TestAPathWithoutAModelIsRefused(t *testing.T) {
	wantRefusal(t, t.TempDir(), "has no model.safetensors")
	wantRefusal(t, filepath.Join(twoWords(t), tensorsFile), "name the folder")
}
