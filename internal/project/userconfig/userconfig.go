// Package userconfig reads and changes the user's own settings. They lie outside any repository,
// so that a cloned project cannot choose where its text is sent. They never hold an API key.
package userconfig

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"stele-context/internal/text/textfile"
)

// The keys of the file.
const (
	EmbeddingProvider = "embedding_provider"
	EmbeddingModel    = "embedding_model"
	RerankProvider    = "rerank_provider"
)

// Config holds the settings. One that is not set is empty.
type Config struct {
	EmbeddingProvider, EmbeddingModel, RerankProvider string
}

func (c *Config) fields() map[string]*string {
	return map[string]*string{
		EmbeddingProvider: &c.EmbeddingProvider,
		EmbeddingModel:    &c.EmbeddingModel,
		RerankProvider:    &c.RerankProvider,
	}
}

// Dir returns the user's folder, which may not exist yet.
func Dir() (string, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("cannot find the home folder: %w", err)
	}
	return filepath.Join(home, ".stele-context"), nil
}

// Path returns the name of the settings file.
func Path() (string, error) {
	dir, err := Dir()
	if err != nil {
		return "", err
	}
	return filepath.Join(dir, "config.json"), nil
}

// Load reads the settings. Without a file, or a home folder to hold one, there are none.
func Load() (Config, error) {
	path, err := Path()
	if err != nil {
		return Config{}, nil
	}
	values, err := read(path)
	if err != nil {
		return Config{}, err
	}
	var config Config
	fields, spelt := config.fields(), map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		name := strings.ToLower(key)
		field := fields[name]
		if field == nil {
			continue
		}
		if spelt[name] != "" {
			return Config{}, fmt.Errorf("%s: %q and %q are the same setting; keep one", path, spelt[name], key)
		}
		if json.Unmarshal(values[key], field) != nil {
			return Config{}, fmt.Errorf("%s: the value of %q must be text in double quotes", path, key)
		}
		*field, spelt[name] = strings.TrimSpace(*field), key
	}
	return config, nil
}

// Set changes the given keys in one step and keeps all others. An empty value removes its key.
func Set(changes map[string]string) error {
	path, err := Path()
	if err != nil {
		return err
	}
	values, err := read(path)
	if err != nil {
		return err
	}
	for key, value := range changes {
		if new(Config).fields()[key] == nil {
			return fmt.Errorf("there is no setting %q", key)
		}
		maps.DeleteFunc(values, func(old string, _ json.RawMessage) bool { return strings.EqualFold(old, key) })
		if value != "" {
			values[key], _ = json.Marshal(value) // A string always encodes.
		}
	}
	text, err := json.MarshalIndent(values, "", "  ")
	if err == nil {
		err = write(path, append(text, '\n'))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func read(path string) (map[string]json.RawMessage, error) {
	raw, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot read the user's settings: %w", err)
	}
	values := map[string]json.RawMessage{}
	text := textfile.Decode(raw)
	if len(bytes.TrimSpace(text)) == 0 {
		return values, nil
	}
	err = json.Unmarshal(text, &values)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:max(0, syntax.Offset-1)]
		line := 1 + bytes.Count(before, []byte("\n"))
		column := 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
		return nil, fmt.Errorf("%s:%d:%d: not valid JSON: %w", path, line, column, err)
	}
	if err != nil || values == nil {
		return nil, fmt.Errorf(`%s must hold a JSON object, such as {"%s": "local"}`, path, EmbeddingProvider)
	}
	return values, nil
}

func write(path string, text []byte) error {
	// The file may be a link into a folder of dotfiles.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	draft := path + ".tmp" + rand.Text()
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer os.Remove(draft)
	_, err = f.Write(text)
	if err := cmp.Or(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return os.Rename(draft, path)
}
