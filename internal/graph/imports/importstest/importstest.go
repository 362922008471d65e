// Package importstest checks what the imports of a sample project resolve to.
package importstest

import (
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"stele-context/internal/extract"
	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/imports"
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// A Sample is a project and what its imports name.
type Sample struct {
	Name    string
	Files   map[string]string
	Sources string // further paths, of files whose text does not matter
	// Want has a line per import: the importer, the specifier, then the files or the status.
	Want     string
	Warnings []string // how each starts
}

// Open indexes the sample with each file passed through save.
func (s Sample) Open(t *testing.T, save func(string) string) (*imports.Resolver, *index.View) {
	t.Helper()
	files := map[string]string{}
	for _, name := range strings.Fields(s.Sources) {
		files[name] = "package p\n"
	}
	maps.Copy(files, s.Files)
	root := t.TempDir()
	var b index.Builder
	var e extract.Extractor
	for _, name := range slices.Sorted(maps.Keys(files)) {
		raw, full := []byte(save(files[name])), filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(full), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(full, raw, 0o644); err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(name, "node_modules/") {
			b.Add(e.Extract(name, raw), sha256.Sum256(raw))
		}
	}
	segment, err := index.NewSegment(slices.Concat(b.Finish()...))
	if err != nil {
		t.Fatal(err)
	}
	p, err := project.Open(root, project.Options{StorageDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close() })
	view := index.Empty().With([]*index.Segment{segment}, nil)
	return imports.New(view, p), view
}

// Describe returns the paths of a target, or else its status.
func Describe(t imports.Target) string {
	var paths []string
	for _, f := range t.Files {
		paths = append(paths, f.Path())
	}
	if paths == nil {
		return t.Status.String()
	}
	return strings.Join(paths, " ")
}

// Check resolves each sample's imports all at once, as saved on Unix and on Windows.
func Check(t *testing.T, samples []Sample) {
	saves := map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	}
	for _, s := range samples {
		for how, save := range saves {
			t.Run(s.Name+"/"+how, func(t *testing.T) {
				r, view := s.Open(t, save)
				var wg sync.WaitGroup
				for line := range strings.Lines(strings.TrimSpace(s.Want)) {
					words := strings.Fields(line)
					wg.Go(func() {
						from, ok := view.Find(words[0])
						if !ok {
							t.Errorf("the sample lacks %s", words[0])
							return
						}
						got := Describe(r.Resolve(from, lang.Import{Path: words[1]}))
						if want := strings.Join(words[2:], " "); got != want {
							t.Errorf("%s in %s is %s, want %s", words[1], words[0], got, want)
						}
					})
				}
				wg.Wait()
				if got := r.Warnings(); !slices.EqualFunc(got, s.Warnings, strings.HasPrefix) {
					t.Errorf("warnings are %q, want %q", got, s.Warnings)
				}
			})
		}
	}
}

// CheckWritten is Check for imports whose line and names matter, so each must be in its file.
func CheckWritten(t *testing.T, samples []Sample) {
	for _, s := range samples {
		for how, save := range map[string]func(string) string{
			"LF":           strings.Clone,
			"BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			t.Run(s.Name+"/"+how, func(t *testing.T) {
				r, view := s.Open(t, save)
				for line := range strings.Lines(strings.TrimSpace(s.Want)) {
					words := strings.Fields(line)
					from, ok := view.Find(words[0])
					if !ok {
						t.Fatalf("the sample lacks %s", words[0])
					}
					written := from.Header().Imports
					i := slices.IndexFunc(written, func(imp lang.Import) bool { return imp.Path == words[1] })
					if i < 0 {
						t.Fatalf("%s imports %v, not %s", words[0], written, words[1])
					}
					if got, want := Describe(r.Resolve(from, written[i])), strings.Join(words[2:], " "); got != want {
						t.Errorf("%s in %s is %s, want %s", words[1], words[0], got, want)
					}
				}
				if got := r.Warnings(); !slices.EqualFunc(got, s.Warnings, strings.HasPrefix) {
					t.Errorf("warnings are %q, want %q", got, s.Warnings)
				}
			})
		}
	}
}
