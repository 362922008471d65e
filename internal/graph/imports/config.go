package imports

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/text/jsonc"
	"stele-context/internal/text/textfile"
)

const maxConfigBytes = 1 << 20

// Warnings returns, sorted, the faults in the configuration files that were needed so far. Each
// starts with the file's path.
func (r *Resolver) Warnings() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Sorted(maps.Keys(r.warnings))
}

func (r *Resolver) warn(name string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.warnings[fmt.Sprintf("%s: %v", name, err)] = true
}

// config returns the text of a configuration file, if the view lists it.
func (r *Resolver) config(name string) (text string, ok bool) {
	if _, ok := r.view.Find(name); !ok {
		return "", false
	}
	return r.unlistedConfig(name)
}

// unlistedConfig is config for a file that may be ignored, as those under node_modules are.
func (r *Resolver) unlistedConfig(name string) (text string, ok bool) {
	raw, err := r.read(name)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.warn(name, err)
	}
	return string(textfile.Decode(raw)), err == nil
}

func (r *Resolver) read(name string) ([]byte, error) {
	file, err := r.project.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, maxConfigBytes+1))
	if len(raw) > maxConfigBytes {
		return nil, errors.New("larger than 1 MiB, so not read as configuration")
	}
	return raw, err
}

// parseJSON reads the text of a configuration file, which may have comments and trailing commas.
// A fault gives a warning and nil.
func (r *Resolver) parseJSON(name, text string) *jsonc.Value {
	root, err := jsonc.Read(text)
	if err != nil {
		r.warn(name, err)
	}
	return root
}

// withoutHashComments cuts each line at its first #.
func withoutHashComments(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], _, _ = strings.Cut(line, "#")
	}
	return strings.Join(lines, "\n")
}
