package model

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

const (
	modulesFile         = "modules.json"
	configFile          = "config.json"
	usageFile           = "config_sentence_transformers.json"
	sentenceFile        = "sentence_bert_config.json"
	tokenizerConfigFile = "tokenizer_config.json"
	tokenizerFile       = "tokenizer.json"
	tensorsFile         = "model.safetensors"
	poolingFolder       = "1_Pooling"
	poolingFile         = poolingFolder + "/" + configFile
	staticFolder        = "0_StaticEmbedding"
)

// Candidates lists every file that Load may read, as slash paths within a model's folder.
var Candidates = []string{
	modulesFile, configFile, usageFile, sentenceFile, tokenizerConfigFile, poolingFile,
	tokenizerFile, tensorsFile,
	staticFolder + "/" + tokenizerFile, staticFolder + "/" + tensorsFile,
}

// A layout says what kind of model a folder holds, and in which files.
type layout struct {
	static             bool
	folder             string // of the tokenizer and the tensors
	required, optional []string
}

// Files returns the files of dir that Load reads, as sorted slash paths.
func Files(dir string) ([]string, error) {
	layout, err := recognise(dir)
	if err != nil {
		return nil, fmt.Errorf("list the model in %s: %w", dir, err)
	}
	files := layout.required
	for _, name := range layout.optional {
		if exists(dir, name) {
			files = append(files, name)
		}
	}
	slices.Sort(files)
	return files, nil
}

func recognise(dir string) (layout, error) {
	if info, err := os.Stat(dir); err != nil {
		return layout{}, err
	} else if !info.IsDir() {
		return layout{}, errors.New("it is a file; name the folder that holds the model")
	}
	static, err := isStatic(dir)
	if err != nil {
		return layout{}, err
	}
	l := layout{static: static, optional: []string{usageFile}}
	if static {
		if !exists(dir, tensorsFile) && exists(dir, staticFolder) {
			l.folder = staticFolder
		}
		l.required = []string{path.Join(l.folder, tensorsFile), path.Join(l.folder, tokenizerFile)}
		l.optional = append(l.optional, modulesFile, configFile)
	} else {
		l.required = []string{tensorsFile, tokenizerFile, modulesFile, configFile, poolingFile}
		l.optional = append(l.optional, sentenceFile, tokenizerConfigFile)
	}
	for _, name := range l.required {
		if !exists(dir, name) {
			return layout{}, fmt.Errorf("it has no %s", name)
		}
	}
	return l, nil
}

// isStatic tells the two kinds of model apart, and refuses any other.
func isStatic(dir string) (bool, error) {
	if !exists(dir, modulesFile) {
		var config struct {
			Type string `json:"model_type"`
		}
		if err := readSettings(dir, configFile, &config); err != nil {
			return false, err
		}
		if config.Type != "" && config.Type != "model2vec" {
			return false, fmt.Errorf("it is a %q model with no %s to say how its vectors are made; use one saved by sentence-transformers", config.Type, modulesFile)
		}
		return true, nil
	}
	var modules []struct{ Path, Type string }
	if err := readSettings(dir, modulesFile, &modules); err != nil {
		return false, err
	}
	var steps, folders []string
	for _, module := range modules {
		step := module.Type
		// The library has moved its classes between packages. Another package's class is its own code.
		if strings.HasPrefix(step, "sentence_transformers.") {
			step = step[strings.LastIndexByte(step, '.')+1:]
		}
		steps, folders = append(steps, step), append(folders, path.Clean(module.Path))
	}
	switch strings.TrimSuffix(strings.Join(steps, " "), " Normalize") {
	case "StaticEmbedding":
		return true, nil
	case "Transformer Pooling":
		if folders[0] != "." || folders[1] != poolingFolder {
			return false, fmt.Errorf("its modules are in %q, and only the top folder and %s are supported", folders[:2], poolingFolder)
		}
		return false, nil
	}
	return false, fmt.Errorf("its modules are %q, and only Transformer with Pooling, or StaticEmbedding, is supported, with or without Normalize", steps)
}

// exists leaves any error but absence for the reader of the file to report.
func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return !errors.Is(err, fs.ErrNotExist)
}
