package store

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A limit on the size of files cuts a write short just as a full disk does.
func TestAFullDiskLosesNothing(t *testing.T) {
	dir, rows := filled(t)
	info, err := os.Stat(filepath.Join(dir, JournalFile))
	var old syscall.Rlimit
	if err != nil || syscall.Getrlimit(syscall.RLIMIT_FSIZE, &old) != nil {
		t.Fatal("cannot read the limit")
	}
	s := storeIn(dir)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(info.Size()) + 20, Max: old.Max}); err != nil {
		t.Fatal(err)
	}
	failure := s.Update(func(tx *Tx) error { words.Put(tx, "refused", "text"); return nil })
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &old); err != nil {
		t.Fatal(err)
	}
	put(t, s, "later", "text")
	fresh := storeIn(dir)
	got := contents(t, fresh)
	if failure == nil || !strings.Contains(failure.Error(), "nothing was stored") || len(got) != rows+1 || fresh.TakeNotices() != nil {
		t.Errorf("got %v, and %d rows", failure, len(got))
	}
}
