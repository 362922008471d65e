package imports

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
	"stele-context/internal/index"
	"stele-context/internal/project"
)

// A sample is a project and what its imports name.
type sample struct {
	name    string
	files   map[string]string
	sources string // further paths, of files whose text does not matter
	// want has a line per import: the importer, the specifier, then the files or the status.
	want     string
	warnings []string // how each starts
}

func (s sample) open(t *testing.T, save func(string) string) *Resolver {
	t.Helper()
	files := map[string]string{}
	for _, name := range strings.Fields(s.sources) {
		files[name] = "package p\n"
	}
	maps.Copy(files, s.files)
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
	return New(index.Empty().With([]*index.Segment{segment}, nil), p)
}

func describe(t Target) string {
	var paths []string
	for _, f := range t.Files {
		paths = append(paths, f.Path())
	}
	if paths == nil {
		return t.Status.String()
	}
	return strings.Join(paths, " ")
}

// check resolves each sample's imports all at once, as saved on Unix and on Windows.
func check(t *testing.T, samples []sample) {
	saves := map[string]func(string) string{
		"LF":           func(text string) string { return text },
		"BOM and CRLF": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	}
	for _, s := range samples {
		for how, save := range saves {
			t.Run(s.name+"/"+how, func(t *testing.T) {
				r := s.open(t, save)
				var wg sync.WaitGroup
				for line := range strings.Lines(strings.TrimSpace(s.want)) {
					words := strings.Fields(line)
					wg.Go(func() {
						from, ok := r.view.Find(words[0])
						if !ok {
							t.Errorf("the sample lacks %s", words[0])
							return
						}
						got := describe(r.Resolve(from, lang.Import{Path: words[1]}))
						if want := strings.Join(words[2:], " "); got != want {
							t.Errorf("%s in %s is %s, want %s", words[1], words[0], got, want)
						}
					})
				}
				wg.Wait()
				if got := r.Warnings(); !slices.EqualFunc(got, s.warnings, strings.HasPrefix) {
					t.Errorf("warnings are %q, want %q", got, s.warnings)
				}
			})
		}
	}
}

func TestEveryResolverNamesAFamily(t *testing.T) {
	for family := range families {
		if !slices.ContainsFunc(lang.All(), func(l *lang.Language) bool { return l.Family == family }) {
			t.Errorf("no language is of the family %q", family)
		}
	}
	if Supports(lang.Text) || !Supports(lang.ByName("tsx")) {
		t.Error("Supports does not follow the registered families")
	}
}

func TestConfigurationPastTheLimitIsRefused(t *testing.T) {
	check(t, []sample{{
		name:     "tsconfig",
		files:    map[string]string{"tsconfig.json": `{"compilerOptions": {"baseUrl": "."}}` + strings.Repeat(" ", maxConfigBytes)},
		sources:  "a.ts b.ts",
		want:     "a.ts b external",
		warnings: []string{"tsconfig.json: larger than 1 MiB"},
	}})
}
