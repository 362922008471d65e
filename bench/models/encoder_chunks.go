package models

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"stele-context/internal/embed/model/wordpiece"
	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
)

// sampleTokenIDs returns the ids of one chunk from each of count code files
// under tree, picked with a fixed seed. Each has at most limit ids.
func sampleTokenIDs(tree, model string, count, limit int) ([][]int32, error) {
	tokenizer, err := wordpiece.Load(filepath.Join(model, "tokenizer.json"))
	if err != nil {
		return nil, err
	}
	opening, hasOpening := tokenizer.ID("[CLS]")
	closing, hasClosing := tokenizer.ID("[SEP]")
	if !hasOpening || !hasClosing {
		return nil, fmt.Errorf("the tokenizer in %s lacks [CLS] or [SEP]", model)
	}
	files, root := []string{}, os.DirFS(tree)
	err = fs.WalkDir(root, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && lang.Detect(path, nil).Class == lang.Code {
			files = append(files, path)
		}
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("list %s: %w", tree, err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	var extractor extract.Extractor
	var sequences [][]int32
	for _, i := range random.Perm(len(files)) {
		raw, err := fs.ReadFile(root, files[i])
		if err != nil {
			return nil, err
		}
		facts := extractor.Extract(files[i], raw)
		if len(facts.Chunks) == 0 {
			continue
		}
		chunk := facts.Chunks[random.IntN(len(facts.Chunks))]
		text := facts.Text[facts.Offset(chunk.StartLine):facts.Offset(chunk.EndLine+1)]
		ids := tokenizer.Append([]int32{opening}, string(text), limit-2)
		if sequences = append(sequences, append(ids, closing)); len(sequences) == count {
			return sequences, nil
		}
	}
	return nil, fmt.Errorf("%s has only %d code files with text; lower -chunks", tree, len(sequences))
}
