package modelstore

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestAddCopiesAFolderUnderItsName(t *testing.T) {
	newHome(t)
	dir := modelFolder(t, "car")
	m, err := Add(dir+"/", "")
	must(t, err)
	must(t, os.RemoveAll(dir))
	wantOnly(t, m)
	if m.Name != "tiny" {
		t.Errorf("named %s", m.Name)
	}
}

func TestAddReadsTheCacheOfHuggingFace(t *testing.T) {
	newHome(t)
	repo, blobs := filepath.Join(t.TempDir(), "models--acme--Tiny"), modelFolder(t, "car")
	snapshot := filepath.Join(repo, "snapshots", testCommit)
	must(t, os.MkdirAll(snapshot, 0o777))
	must(t, os.Mkdir(filepath.Join(repo, "refs"), 0o777))
	must(t, os.WriteFile(filepath.Join(repo, "refs", "main"), []byte(testCommit), 0o666))
	files, err := os.ReadDir(blobs)
	must(t, err)
	for _, f := range files {
		if err := os.Symlink(filepath.Join(blobs, f.Name()), filepath.Join(snapshot, f.Name())); err != nil {
			t.Skip(err)
		}
	}
	var m Model
	for _, dir := range []string{snapshot, repo} {
		if m, err = Add(dir, ""); m.Name != "acme/Tiny" {
			t.Fatalf("%s: named %q, %v", dir, m.Name, err)
		}
	}
	must(t, os.RemoveAll(blobs))
	_, err = Add(snapshot, "")
	wantError(t, err, "cp -RL")
	wantOnly(t, m)
}

func TestAddChecksAFolderFromAnotherStore(t *testing.T) {
	newHome(t)
	abroad := install(t, "acme/Tiny", "car")
	newHome(t)
	m, err := Add(filepath.Dir(abroad.Dir), "")
	if m.Name != abroad.Name || m.Fingerprint != abroad.Fingerprint {
		t.Fatalf("got %+v, %v", m, err)
	}
	must(t, os.Truncate(filepath.Join(abroad.Dir, weights), 9))
	_, err = Add(filepath.Dir(abroad.Dir), "")
	wantError(t, err, weights+" is missing or differs from its checksum")
	wantOnly(t, m)
}

func TestABadFolderLeavesTheOlderCopy(t *testing.T) {
	newHome(t)
	old := install(t, "tiny", "old")
	for want, spoil := range map[string]func(file string) error{
		"Git LFS pointer": func(file string) error {
			return os.WriteFile(file, []byte("version https://git-lfs.github.com/spec/v1\r\noid sha256:00\r\nsize 9\r\n"), 0o666)
		},
		weights:          func(file string) error { return os.Truncate(file, 20) },
		"limit of 2 GiB": func(file string) error { return os.Truncate(file, maxBytes+1) },
		"holds no model": func(file string) error {
			must(t, os.RemoveAll(filepath.Dir(file)))
			return os.Mkdir(filepath.Dir(file), 0o777)
		},
	} {
		dir := modelFolder(t, "car")
		must(t, spoil(filepath.Join(dir, weights)))
		_, err := Add(dir, "")
		wantError(t, err, want)
		if err != nil && strings.Contains(err.Error(), ".draft") {
			t.Errorf("the error names the draft: %v", err)
		}
		wantOnly(t, old)
	}
}
