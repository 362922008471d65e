package osfile

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func TestStampSeesARewriteWithTheSameSizeAndTime(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a stamp has no change time on Windows")
	}
	name := filepath.Join(t.TempDir(), "f")
	check(os.WriteFile(name, []byte("one"), 0o644))
	before := StampOf(must(os.Stat(name)))
	time.Sleep(20 * time.Millisecond) // past the file system's clock tick
	check(os.WriteFile(name, []byte("two"), 0o644))
	check(os.Chtimes(name, time.Time{}, time.Unix(0, before.MTime)))
	after := StampOf(must(os.Stat(name)))
	if after.CTime <= before.CTime || before.Inode == 0 || before.Size != 3 {
		t.Errorf("stamp went from %+v to %+v", before, after)
	}
	if after.CTime = before.CTime; after != before {
		t.Errorf("more than CTime changed: %+v, %+v", before, after)
	}
}

func TestMapOutlivesItsFile(t *testing.T) {
	for _, want := range [][]byte{nil, []byte("x"), bytes.Repeat([]byte("page"), 5000)} {
		name := filepath.Join(t.TempDir(), "f")
		check(os.WriteFile(name, want, 0o644))
		f := must(os.Open(name))
		got, unmap, err := Map(f)
		check(err)
		check(f.Close())
		if !bytes.Equal(got, want) {
			t.Errorf("mapped %d bytes that differ from the %d written", len(got), len(want))
		}
		check(unmap())
	}
}

func TestLockIsExclusiveUntilClose(t *testing.T) {
	name := filepath.Join(t.TempDir(), "lock")
	first, second := must(os.Create(name)), must(os.Create(name))
	defer second.Close()
	if !must(TryLock(first)) {
		t.Fatal("a free lock was refused")
	}
	if must(TryLock(second)) {
		t.Fatal("a held lock was granted")
	}
	check(first.Close())
	if !must(TryLock(second)) {
		t.Fatal("Close did not release the lock")
	}
	if _, err := TryLock(first); err == nil {
		t.Error("a closed file looked busy or free instead of failing")
	}
}

func TestReplaceLeavesNoTemporaryFile(t *testing.T) {
	dir := must(os.OpenRoot(t.TempDir()))
	defer dir.Close()
	for _, want := range []string{"a longer first version", "second"} {
		check(Replace(dir, "f", []byte(want)))
		if got := string(must(dir.ReadFile("f"))); got != want {
			t.Errorf("read %q, want %q", got, want)
		}
	}
	check(dir.MkdirAll("folder/inside", 0o755))
	if err := Replace(dir, "folder", nil); err == nil {
		t.Error("a folder was replaced")
	}
	if entries := must(os.ReadDir(dir.Name())); len(entries) != 2 {
		t.Errorf("left %v", entries)
	}
}
