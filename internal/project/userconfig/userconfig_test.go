package userconfig

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// homeWith makes a home folder whose settings file holds text, and returns the file's path.
func homeWith(t *testing.T, text string) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	path := filepath.Join(home, ".stele-context", "config.json")
	if err := os.Mkdir(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestLoadReadsTheFileAsPeopleSaveIt(t *testing.T) {
	for text, want := range map[string]Config{
		"":             {},
		"\ufeff \r\n":  {},
		`{"other": 1}`: {},
		`{"embedding_provider": "local", "embedding_model": "a/b", "rerank_provider": "voyage"}`: {"local", "a/b", "voyage"},
		"\ufeff{\r\n\r\n\"Embedding_Provider\": \" local \",\r\n\"rerank_provider\": null}\r\n":  {EmbeddingProvider: "local"},
	} {
		homeWith(t, text)
		if got, err := Load(); got != want || err != nil {
			t.Errorf("%q: got %+v, %v", text, got, err)
		}
	}
}

func TestLoadNamesTheFileAndThePlaceOfAMistake(t *testing.T) {
	for text, want := range map[string]string{
		"{\r\n  \"a\": \"é\" \"b\"}": ":2:12: not valid JSON",
		"{":                          ":1:1: not valid JSON",
		"[]":                         " must hold a JSON object",
		"null":                       " must hold a JSON object",
		`{"embedding_model": 3}`:     `: the value of "embedding_model" must be text`,
		`{"embedding_model": "a", "EMBEDDING_MODEL": "b"}`: `: "EMBEDDING_MODEL" and "embedding_model" are the same setting`,
	} {
		path := homeWith(t, text)
		if _, err := Load(); err == nil || !strings.HasPrefix(err.Error(), path+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestSetStartsFromNothing(t *testing.T) {
	if err := os.RemoveAll(filepath.Dir(homeWith(t, ""))); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(); got != (Config{}) || err != nil {
		t.Fatalf("without a file: %+v, %v", got, err)
	}
	if err := Set(map[string]string{RerankProvider: "cohere"}); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(); got != (Config{RerankProvider: "cohere"}) || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestSetKeepsWhatItDoesNotKnow(t *testing.T) {
	path := homeWith(t, `{"id": 12345678901234567890, "Embedding_Provider": 7, "embedding_model": "old"}`)
	if err := Set(map[string]string{EmbeddingProvider: "local", EmbeddingModel: ""}); err != nil {
		t.Fatal(err)
	}
	const want = "{\n  \"embedding_provider\": \"local\",\n  \"id\": 12345678901234567890\n}\n"
	if got, _ := os.ReadFile(path); string(got) != want {
		t.Errorf("got %s", got)
	}
}

func TestARefusedChangeLeavesTheFile(t *testing.T) {
	for text, key := range map[string]string{`{"a": 1,}`: EmbeddingModel, `{}`: "openai_api_key"} {
		path := homeWith(t, text)
		err := Set(map[string]string{key: "x"})
		if got, _ := os.ReadFile(path); err == nil || string(got) != text {
			t.Errorf("%s in %s: error %v, file %s", key, text, err, got)
		}
	}
}

func TestSetWritesThroughALink(t *testing.T) {
	path, target := homeWith(t, "{}"), filepath.Join(t.TempDir(), "dotfile")
	if err := os.Rename(path, target); err != nil {
		t.Fatal(err)
	}
	if err := os.Symlink(target, path); err != nil {
		t.Skip(err)
	}
	err := Set(map[string]string{EmbeddingModel: "a/b"})
	if got, _ := os.ReadFile(target); err != nil || !strings.Contains(string(got), "a/b") {
		t.Errorf("error %v, target %s", err, got)
	}
}
