package modelstore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/embed/model"
	"stele-context/internal/embed/model/modeltest"
)

const weights = "model.safetensors"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func newHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
}

// modelFolder writes a model that knows the words, and returns its folder.
func modelFolder(t *testing.T, words ...string) string {
	dir := filepath.Join(t.TempDir(), "tiny")
	must(t, os.Mkdir(dir, 0o777))
	modeltest.WriteStatic(t, dir, words)
	return dir
}

func install(t *testing.T, name string, words ...string) Model {
	t.Helper()
	m, err := Add(modelFolder(t, words...), name)
	must(t, err)
	return m
}

// wantOnly checks that m is the one model installed, that it loads, and that no draft is left.
func wantOnly(t *testing.T, m Model) {
	t.Helper()
	models, err := List()
	if err != nil || len(models) != 1 || models[0] != m {
		t.Fatalf("installed: %+v, %v; want %+v", models, err, m)
	}
	loaded, err := model.Load(m.Dir)
	must(t, err)
	defer loaded.Close()
	if m.Dimensions != loaded.Dimensions() || m.Kind != Static || m.Bytes == 0 {
		t.Errorf("described as %+v", m)
	}
	if _, err := os.Stat(filepath.Join(m.Dir, "..", "..", ".draft")); err == nil {
		t.Error("a draft is left")
	}
}

func TestFindTakesTheNamesThatPeopleType(t *testing.T) {
	newHome(t)
	_, err := Find("")
	wantError(t, err, "`stele-context model pull "+Default+"`")
	only := install(t, "acme/Tiny", "car")
	if got, err := Find(""); got != only {
		t.Errorf("the only model: got %+v, %v", got, err)
	}
	for _, name := range []string{Default, "acme/twin", "other/twin", "acme/bare", "bare"} {
		install(t, name, "car")
	}
	for typed, want := range map[string]string{
		"": Default, "ALL-minilm-l6-v2": Default, "ACME/tiny": "acme/Tiny", "tiny": "acme/Tiny", "bare": "bare",
	} {
		if got, err := Find(typed); got.Name != want {
			t.Errorf("Find(%q) = %q, %v", typed, got.Name, err)
		}
	}
	_, err = Find("twin")
	wantError(t, err, "acme/twin or other/twin")
	_, err = Find("acme/absent")
	wantError(t, err, "model pull acme/absent")
}

func TestTheFingerprintFollowsTheContent(t *testing.T) {
	newHome(t)
	first, same := install(t, "a", "car"), install(t, "A", "car")
	wantOnly(t, same)
	changed := install(t, "a", "car", "automobile")
	wantOnly(t, changed)
	if first.Fingerprint != same.Fingerprint || first.Fingerprint == changed.Fingerprint {
		t.Errorf("fingerprints %s, %s, %s", first.Fingerprint, same.Fingerprint, changed.Fingerprint)
	}
	if _, err := os.Stat(first.Dir); err == nil {
		t.Error("the replaced copy is left")
	}
}

func TestInstallingAgainMendsACopy(t *testing.T) {
	newHome(t)
	m := install(t, "a", "car")
	must(t, os.Truncate(filepath.Join(m.Dir, weights), 3))
	must(t, os.Truncate(filepath.Join(m.Dir, "..", recordName), 3))
	_, err := Find("a")
	wantError(t, err, "not installed")
	wantOnly(t, install(t, "a", "car"))
}

func TestANameCannotLeaveTheStore(t *testing.T) {
	newHome(t)
	dir := modelFolder(t, "car")
	hub := newFakeHub(t, dir, nil)
	for _, name := range []string{"..", "../a", "a/..", "/a", "a/b/c", `a\b`, "C:a", "a--b", ".draft", "a?b", "a\n", "None", strings.Repeat("a", 97)} {
		_, err := Add(dir, name)
		wantError(t, err, "is not a model's name")
		_, err = pull(t, hub, name)
		wantError(t, err, "is not a model's name")
		wantError(t, Remove(Model{Name: name}), "is not a model's name")
	}
}

func TestRemoveDeletesOneModel(t *testing.T) {
	newHome(t)
	kept, gone := install(t, "acme", "car"), install(t, "acme/tiny", "car")
	must(t, Remove(gone))
	wantOnly(t, kept)
	if _, err := os.Stat(filepath.Dir(gone.Dir)); err == nil {
		t.Error("its folder is left")
	}
}

func TestWritersTakeTurnsAndClearUpAfterOneThatDied(t *testing.T) {
	newHome(t)
	d, err := newDraft()
	must(t, err)
	_, err = d.write("modules.json", strings.NewReader("half"))
	must(t, err)
	_, err = Add(modelFolder(t, "car"), "")
	wantError(t, err, "another process")
	must(t, d.lock.Close())
	wantOnly(t, install(t, "a", "car"))
}
