package lookup

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/text/jsonc"
	"stele-context/internal/text/textfile"
)

// MaxConfigBytes is the size of the largest file that is read as configuration.
const MaxConfigBytes = 1 << 20

// Warnings returns, sorted, the faults in the configuration files that were needed so far. Each
// starts with the file's path.
func (t *Tree) Warnings() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Sorted(maps.Keys(t.warnings))
}

// Warn records a fault in the file of that name.
func (t *Tree) Warn(name string, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.warnings[fmt.Sprintf("%s: %v", name, err)] = true
}

// Config returns the text of a configuration file, if the view lists it.
func (t *Tree) Config(name string) (text string, ok bool) {
	if _, ok := t.View.Find(name); !ok {
		return "", false
	}
	return t.UnlistedConfig(name)
}

// UnlistedConfig is Config for a file that may be ignored, as those under node_modules are.
func (t *Tree) UnlistedConfig(name string) (text string, ok bool) {
	raw, err := t.Read(name)
	digest := t.digest(name, func() ([]byte, error) { return raw, err })
	t.mu.Lock()
	t.configs[name] = digest
	t.mu.Unlock()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Warn(name, err)
	}
	return string(textfile.Decode(raw)), err == nil
}

// A Digest stands for the content of a configuration file. That of a missing one is zero.
type Digest [sha256.Size]byte

// Configs returns the configuration files that were read so far, or sought outside the view.
func (t *Tree) Configs() map[string]Digest {
	t.mu.Lock()
	defer t.mu.Unlock()
	return maps.Clone(t.configs)
}

// DependOn adds a source file to Configs, for an answer that any edit to it may change.
func (t *Tree) DependOn(f index.File) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.configs[f.Path()] = f.Hash()
}

// Digest returns what Configs would have for a file if it were read now.
func (t *Tree) Digest(name string) Digest {
	return t.digest(name, func() ([]byte, error) { return t.Read(name) })
}

func (t *Tree) digest(name string, read func() ([]byte, error)) Digest {
	if f, ok := t.View.Find(name); ok {
		return f.Hash()
	}
	if raw, err := read(); err == nil {
		return sha256.Sum256(raw)
	}
	return Digest{}
}

// Source returns the text of a source file. Unlike configuration, it may bear only on that file's
// own imports and on the declarations that its language lists for it.
func (t *Tree) Source(f index.File) string {
	raw, _ := t.Read(f.Path()) // A file that is gone or huge adds nothing to its outline.
	return string(textfile.Decode(raw))
}

// Read returns the bytes of a file no larger than MaxConfigBytes.
func (t *Tree) Read(name string) ([]byte, error) {
	file, err := t.Project.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, MaxConfigBytes+1))
	if len(raw) > MaxConfigBytes {
		return nil, errors.New("larger than 1 MiB, so not read as configuration")
	}
	return raw, err
}

// ParseJSON reads the text of a configuration file, which may have comments and trailing commas.
// A fault gives a warning and nil.
func (t *Tree) ParseJSON(name, text string) *jsonc.Value {
	root, err := jsonc.Read(text)
	if err != nil {
		t.Warn(name, err)
	}
	return root
}

// WithoutHashComments cuts each line at its first #.
func WithoutHashComments(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "#")
	}
	return strings.Join(lines, "\n")
}
