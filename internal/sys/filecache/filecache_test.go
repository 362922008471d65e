package filecache

import (
	"os"
	"testing"
	"time"
)

func newCache(t *testing.T, keys ...string) Cache {
	dir, err := os.OpenRoot(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { dir.Close() })
	c := Cache{Dir: dir, MaxFiles: 10, MaxBytes: 1000}
	for i, key := range keys {
		at := time.Unix(int64(1000+i), 0)
		if err := c.Put(key, []byte(key)); err != nil {
			t.Fatal(err)
		}
		if err := dir.Chtimes(fileName(key), at, at); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

func TestTrimDropsWhatWasUsedLongestAgo(t *testing.T) {
	for _, bound := range []string{"files", "bytes"} {
		c := newCache(t, "../a", "../b", "../c")
		if info, _ := c.Dir.Stat(fileName("../a")); bound == "bytes" {
			c.MaxBytes = 2 * info.Size()
		} else {
			c.MaxFiles = 2
		}
		c.Touch("../a")
		if err := c.Trim(); err != nil {
			t.Fatal(err)
		}
		for key, want := range map[string]bool{"../a": true, "../b": false, "../c": true} {
			if value, ok := c.Get(key); ok != want || ok && string(value) != key {
				t.Errorf("by %s: %s is %q, %t", bound, key, value, ok)
			}
		}
	}
}

func TestTrimLeavesOtherFilesAlone(t *testing.T) {
	c := newCache(t, "key")
	if err := c.Dir.WriteFile("0001_start.py", nil, 0o600); err != nil {
		t.Fatal(err)
	}
	c.MaxFiles = 0
	if err := c.Trim(); err != nil {
		t.Fatal(err)
	}
	if _, err := c.Dir.Stat("0001_start.py"); err != nil || c.Touch("key") {
		t.Errorf("the other file: %v; the value is kept: %t", err, c.Touch("key"))
	}
}

func TestADamagedValueIsMissing(t *testing.T) {
	c := newCache(t, "key")
	data, _ := c.Dir.ReadFile(fileName("key"))
	if err := c.Dir.WriteFile(fileName("key"), data[:len(data)-1], 0o600); err != nil {
		t.Fatal(err)
	}
	if value, ok := c.Get("key"); ok {
		t.Errorf("got %q", value)
	}
}
