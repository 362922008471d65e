package cli

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"stele-context/internal/embed/model/modeltest"
)

func TestAModelFromDownloadToRemoval(t *testing.T) {
	home, dir := t.TempDir(), t.TempDir()
	modeltest.WriteStatic(t, dir, []string{"car", "automobile"})
	mirror := httptest.NewServer(http.StripPrefix("/acme/Tiny/resolve/main", http.FileServer(http.Dir(dir))))
	defer mirror.Close()
	for name, value := range map[string]string{
		"HOME": home, "USERPROFILE": home, "HF_ENDPOINT": mirror.URL, "HF_TOKEN": "", providerVariable: "",
	} {
		t.Setenv(name, value)
	}
	expect := func(pattern string, words ...string) {
		t.Helper()
		var out strings.Builder
		code := Run(t.Context(), append([]string{"stele-context", "model"}, words...), nil, &out, &out)
		if got := out.String(); code != exitOK || !regexp.MustCompile(pattern).MatchString(got) || got[0] == '{' && !json.Valid([]byte(got)) {
			t.Fatalf("model %v: exit %d, output %s; want %s", words, code, got, pattern)
		}
	}

	expect(`^Installed acme/Tiny \(static.*\nNot verified.*model.safetensors.*\n.*model use acme/Tiny`, "pull", "acme/Tiny", "--human")
	expect(`"name":"copy","kind":"static"`, "add", dir, "--name", "copy")
	expect(`No local model is in use`, "list")
	expect(`"embedding_provider":"local","embedding_model":"acme/Tiny".*reindex`, "use", "tiny")
	expect(`\nacme/Tiny +static +\d+ +[\d.]+ MB  in use\ncopy .* MB\n$`, "list", "--human")

	t.Setenv(providerVariable, "none")
	expect(`EMBEDDING_PROVIDER is "none".*overrides`, "use", "tiny", "--human")
	expect(`No local model is in use, as EMBEDDING_PROVIDER is "none"`, "list", "--human")
	t.Setenv(providerVariable, "")

	expect(`"result":\{"removed":"copy"\}`, "remove", "copy")
	expect(`"in_use":true`, "list")
	expect(`your settings now name none`, "remove", "TINY")
	expect(`No model is installed`, "list")
}
