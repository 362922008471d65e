//go:build unix

package project

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

func TestFIFOsNeverBlock(t *testing.T) {
	f := newFixture(t, "a", ".git/HEAD")
	for _, name := range []string{"pipe", ".gitignore", ".git/config"} {
		f.ok(syscall.Mkfifo(f.abs(name), 0o666))
	}
	f.wantReasons(f.fresh(), map[string]string{"pipe": "special"})
	r := f.open().NewReader()
	defer r.Close()
	if _, err := r.Read("pipe", nil, 10); !errors.Is(err, ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}

func TestRewriteWithRestoredTimeIsSeen(t *testing.T) {
	f := newFixture(t, "a=one")
	settle()
	before, info := f.fresh(), must(os.Stat(f.abs("a")))
	f.write("a=two")
	f.ok(os.Chtimes(f.abs("a"), info.ModTime(), info.ModTime()))
	if changed, _ := Diff(before, f.sweep(before, Sweep{All: true})); len(changed) != 1 {
		t.Errorf("changed: %v", changed)
	}
}

func TestDescriptorsDoNotGrowWithTheProject(t *testing.T) {
	f := newFixture(t)
	for i := range 300 {
		f.write(fmt.Sprintf("%d/%d/x", i%100, i))
	}
	var limit syscall.Rlimit
	f.ok(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit))
	defer syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit)
	f.ok(syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: 64, Max: limit.Max}))
	r := f.open().NewReader()
	defer r.Close()
	files := paths(f.fresh())
	for _, rel := range files {
		must(r.Read(rel, nil, 10))
	}
	if len(files) != 300 {
		t.Errorf("%d files", len(files))
	}
}

func TestPermissions(t *testing.T) {
	if os.Getuid() == 0 {
		t.Skip("root may read and write anything")
	}
	f := newFixture(t, "go.mod", "closed/x")
	f.ok(os.Chmod(f.abs("closed"), 0))
	tree := f.fresh()
	f.wantReasons(tree, map[string]string{"closed/x": "unreadable"})
	f.ok(os.Chmod(f.abs("closed"), 0o755))
	f.wantFiles(f.sweep(tree, Sweep{Dirty: []string{""}}), "closed/x go.mod")

	f.ok(os.Chmod(f.root, 0o555))
	defer os.Chmod(f.root, 0o755)
	if dir := f.open().StorageDir(); !strings.HasPrefix(dir, f.home+"/.stele-context/") {
		t.Errorf("a read-only project stores in %s", dir)
	}
}
