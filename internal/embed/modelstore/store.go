// Package modelstore keeps the user's embedding models, and gets them from Hugging Face or a folder.
//
// A model's files lie in a folder named for their fingerprint, beside a record that names it:
//
//	models/sentence-transformers--all-minilm-l6-v2/installed.json
//	models/sentence-transformers--all-minilm-l6-v2/9f2c41d07be35a68/model.safetensors
//
// Replacing the record is the one step that installs a model, so readers need no lock.
package modelstore

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"stele-context/internal/project/userconfig"
	"stele-context/internal/sys/version"
	"stele-context/internal/text/textfile"
)

// Default is the model to use when none is named.
const Default = "sentence-transformers/all-MiniLM-L6-v2"

// None stands for no model, so no model can have this name.
const None = "none"

// ErrNotInstalled is wrapped by the error of Find when no model has the name.
var ErrNotInstalled = errors.New("not installed")

// The kinds of model.
const (
	Static      = "static"
	Transformer = "transformer"
)

const recordName = "installed.json"

// A Model describes an installed model.
type Model struct {
	Name string `json:"name"`
	// Kind is Static or Transformer.
	Kind       string `json:"kind"`
	Dimensions int    `json:"dimensions"`
	Bytes      int64  `json:"bytes"`
	// Commit is the revision that was downloaded, if the hub named one.
	Commit string `json:"commit,omitempty"`
	// Fingerprint changes with the content of any file.
	Fingerprint string `json:"fingerprint,omitempty"`
	// Dir is the folder to load.
	Dir string `json:"dir,omitempty"`
}

// A record is the content of installed.json. Fingerprint and Dir are not stored.
type record struct {
	Model
	// Files maps slash paths to SHA-256 sums.
	Files map[string]string `json:"sha256"`
}

func readRecord(folder string) (r record, err error) {
	text, err := os.ReadFile(filepath.Join(folder, recordName))
	if err == nil {
		err = json.Unmarshal(textfile.Decode(text), &r)
	}
	return r, err
}

func (r record) fingerprint() string {
	h := sha256.New()
	for _, file := range slices.Sorted(maps.Keys(r.Files)) {
		fmt.Fprintf(h, "%s  %s\n", r.Files[file], file)
	}
	return hex.EncodeToString(h.Sum(nil)[:8])
}

func (r record) at(folder string) Model {
	r.Fingerprint = r.fingerprint()
	r.Dir = filepath.Join(folder, r.Fingerprint)
	return r.Model
}

func storeDir() (string, error) {
	dir, err := userconfig.Dir()
	return filepath.Join(dir, "models"), err
}

// checkName applies the hub's rule for names, which also makes them safe in a path and an address.
func checkName(name string) error {
	const part = `\w([\w.-]{0,94}\w)?`
	ok := regexp.MustCompile(`^(` + part + `/)?` + part + `$`).MatchString(name)
	if !ok || strings.Contains(name, "--") || strings.Contains(name, "..") || strings.EqualFold(name, None) {
		return fmt.Errorf("%.100q is not a model's name; one looks like %s", name, Default)
	}
	return nil
}

// folderName is in lower case so that names mean the same on every file system.
func folderName(name string) string { return strings.ToLower(strings.ReplaceAll(name, "/", "--")) }

// List returns the installed models, in the order of their names. A folder without a readable
// record holds no model, and installing the model again mends it.
func List() ([]Model, error) {
	store, err := storeDir()
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(store)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list the models: %w", err)
	}
	var models []Model
	for _, entry := range entries {
		folder := filepath.Join(store, entry.Name())
		r, err := readRecord(folder)
		if errors.Is(err, fs.ErrPermission) {
			return nil, fmt.Errorf("cannot list the models: %w", err)
		}
		if err == nil && folderName(r.Name) == entry.Name() {
			models = append(models, r.at(folder))
		}
	}
	return models, nil
}

// Find returns the installed model with that name, or the only one with that name after its slash,
// in any letter case. An empty name means the only model installed, or else Default.
func Find(name string) (Model, error) {
	models, err := List()
	if err != nil {
		return Model{}, err
	}
	if name == "" {
		if len(models) == 1 {
			return models[0], nil
		}
		name = Default
	}
	var matches []Model
	for _, m := range models {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
		if strings.EqualFold(path.Base(m.Name), name) {
			matches = append(matches, m)
		}
	}
	switch len(matches) {
	case 0:
		return Model{}, notInstalled(name, models)
	case 1:
		return matches[0], nil
	}
	return Model{}, fmt.Errorf("%s could mean %s; give the full name", name, joinNames(matches, " or "))
}

func notInstalled(name string, installed []Model) error {
	if err := checkName(name); err != nil {
		return err
	}
	others, full := "", fullName(name)
	if len(installed) > 0 {
		others = " (installed: " + joinNames(installed, ", ") + ")"
	}
	if !strings.Contains(full, "/") {
		full = "OWNER/" + full
	}
	return fmt.Errorf("the model %s is %w%s; run `%s model pull %s`, or `%[4]s model add DIR` for a folder",
		name, ErrNotInstalled, others, version.Name, full)
}

// fullName spells out the default model, the one name known before it is installed.
func fullName(name string) string {
	if strings.EqualFold(name, Default) || strings.EqualFold(name, path.Base(Default)) {
		return Default
	}
	return name
}

func joinNames(models []Model, separator string) string {
	var names []string
	for _, m := range models {
		names = append(names, m.Name)
	}
	return strings.Join(names, separator)
}
