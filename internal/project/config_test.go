package project

import (
	"reflect"
	"strings"
	"testing"
)

func TestConfigIsReadHoweverItWasSaved(t *testing.T) {
	const keys = "chunk_size = 100\nmax_chunk_size = 900\nskip_dirs = [\"gen\"]\nrespect_gitignore = false\n" +
		"search_alpha = 1\nmax_history_entries = 0\nmerge_threshold = 0.7\nchange_threshold = 0.8\n"
	const clean = keys + "[languages]\n\".tpl\" = \"go\"\n"
	want := Config{
		ChunkSize: 100, MaxChunkSize: 900, SkipDirs: []string{"gen"}, NoGitignore: true,
		SearchAlpha: new(1.0), MaxHistoryEntries: new(0), Languages: map[string]string{".tpl": "go"},
	}
	for _, text := range []string{
		clean,
		strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeff" + strings.ReplaceAll(clean, "\n", " \r\n\r\n"),
		"\xff\xfe" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00",
		"chunk_size = 5\n[Stele-Context]\n" + strings.Replace(keys, "chunk_size", "Chunk-Size", 1) + "languages = { TPL = 'Go' }",
	} {
		f := newFixture(t, tomlFile+"="+text)
		tree := must(DecodeTree(must(f.fresh().MarshalBinary())))
		if got := tree.Config(); !reflect.DeepEqual(got, want) || len(tree.Warnings()) > 0 {
			t.Errorf("%q: got %+v, warnings %q", text, got, tree.Warnings())
		}
	}
}

func TestBadConfigNamesFileAndLine(t *testing.T) {
	for file, want := range map[string]string{
		tomlFile + "=\nchunk_size = ":                        `.stele-context.toml:2: expected a value`,
		tomlFile + "=\nchunk_size = '9'":                     `.stele-context.toml:2: "chunk_size" must be a whole number`,
		tomlFile + "=skip_dirs = 'gen'":                      `.stele-context.toml:1: "skip_dirs" must be a list`,
		tomlFile + "=search_alpha = nan":                     `.stele-context.toml:1: "search_alpha" must be a number`,
		tomlFile + "=chunk_size = 9\nmax_chunk_size = 8":     `above max_chunk_size`,
		tomlFile + "=" + strings.Repeat("#", 1<<20+1):        `too large`,
		vectorConfigFile + "={\n\"include\": [\"a\",]\n}":    `.vectorconfig.json:2: not valid JSON`,
		vectorConfigFile + "={\n\n\"exclude\": \"a\"}":       `.vectorconfig.json:3: "exclude" must be a list`,
		vectorConfigFile + "=[]":                             `.vectorconfig.json:1: must be an object`,
		vectorConfigFile + `={"include": ["[a"]}`:            `unclosed [`,
		vectorConfigFile + `={"include": ["src", "!src/a"]}`: `"!" is not supported`,
		vectorIgnoreFile + "=a\x00b\x00":                     `.vectorignore holds NUL bytes`,
	} {
		f := newFixture(t)
		p := f.open()
		f.write(file)
		if _, err := p.Sweep(t.Context(), nil, Sweep{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: got %v, want %s", file, err, want)
		}
	}
}

func TestUnknownKeyIsAWarning(t *testing.T) {
	w := newFixture(t, tomlFile+"=\nchunksize = 1").fresh().Warnings()
	if len(w) != 1 || !strings.HasPrefix(w[0], `.stele-context.toml:2: unknown key "chunksize"`) {
		t.Errorf("got %q", w)
	}
}

func TestConfigurationChoosesFiles(t *testing.T) {
	for config, want := range map[string]string{
		tomlFile + "=skip_dirs = ['gen']":                               "a.go src/b.ts",
		tomlFile + "=skip_dirs = ['src\\gen\\']":                        "a.go gen/d.go src/b.ts",
		tomlFile + "=respect_gitignore = false":                         "a.go a.log gen/d.go src/b.ts src/gen/c.js",
		vectorIgnoreFile + "=/gen\r\n*.js\r\n!build/":                   "a.go build/e.go src/b.ts",
		vectorIgnoreFile + "=*\n!*/\n!*.go":                             "a.go gen/d.go",
		vectorConfigFile + `={"include": [" ./src/ "]}`:                 "src/b.ts src/gen/c.js",
		vectorConfigFile + `={"include": ["src/**/*.{js,go}", "*.go"]}`: "a.go src/gen/c.js",
		vectorConfigFile + `={"exclude": ["**/gen/**"]}`:                "a.go src/b.ts",
	} {
		f := newFixture(t, config, ".gitignore=*.log", "a.go", "a.log", "src/b.ts", "src/gen/c.js", "gen/d.go", "build/e.go")
		var got []string
		for _, rel := range paths(f.fresh()) {
			if rel[0] != '.' {
				got = append(got, rel)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", config, got, want)
		}
	}
}
