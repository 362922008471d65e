package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"stele-context/internal/text/textfile"
)

// readSettings decodes a JSON file over the defaults in v, which stand if there is no such file.
func readSettings(dir, name string, v any) error {
	raw, err := os.ReadFile(filepath.Join(dir, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	if err := json.Unmarshal(textfile.Decode(raw), v); err != nil {
		return fmt.Errorf("read %s: %w", name, err)
	}
	return nil
}

// A usage says how a model was trained to be used.
type usage struct {
	queryPrompt, documentPrompt string
	// dimensions, if not 0, is how much of each vector to keep.
	dimensions int
}

func readUsage(dir string) (usage, error) {
	var config struct {
		Prompts    map[string]string `json:"prompts"`
		Default    string            `json:"default_prompt_name"`
		Dimensions uint16            `json:"truncate_dim"`
	}
	err := readSettings(dir, usageFile, &config)
	prompt := func(names ...string) string {
		for _, name := range names {
			if text, ok := config.Prompts[name]; ok {
				return text
			}
		}
		return config.Prompts[config.Default]
	}
	return usage{prompt("query"), prompt("document", "passage", "corpus"), int(config.Dimensions)}, err
}
