package project

import (
	"errors"
	"io"
	"io/fs"
	"testing"
)

func linkedFixture(t *testing.T) *fixture {
	f := newFixture(t, "d/a=text", "d/e/b=deep", ".env=key", ".git/config=token", "../p2/x=outside")
	f.link("d", "in")
	f.link(f.abs("d/a"), "absolute")
	f.link("../p2", "out")
	f.link(".env", "innocent")
	f.link(".git", "meta")
	return f
}

func TestRelCleansAndConfines(t *testing.T) {
	f := linkedFixture(t)
	p := f.open()
	for arg, want := range map[string]string{
		"": "", ".": "", f.root: "", "./d//a": "d/a", `d\e\b`: "d/e/b", f.abs("d/a"): "d/a",
		"in/new/file": "d/new/file", "absolute": "d/a", "../p/d/": "d", "..x": "..x",
	} {
		if got, err := p.Rel(arg); err != nil || got != want {
			t.Errorf("Rel(%q) = %q, %v; want %q", arg, got, err, want)
		}
	}
	for _, arg := range []string{"..", `..\p2\x`, "d/../../p2", f.root + "2", "out/x", "out/new", "/"} {
		if got, err := p.Rel(arg); !errors.Is(err, ErrOutside) {
			t.Errorf("Rel(%q) = %q, %v", arg, got, err)
		}
	}
}

func TestOpenAndReaderApplyTheSameRules(t *testing.T) {
	p := linkedFixture(t).open()
	r := p.NewReader()
	defer r.Close()
	viaOpen := func(rel string, _ []byte, _ int64) ([]byte, error) {
		file, err := p.Open(rel)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return io.ReadAll(file)
	}
	for _, c := range []struct {
		rel, text string
		err       error
	}{
		{"d/a", "text", nil}, {"d/e/b", "deep", nil}, {"d/a", "text", nil}, {"in/a", "text", nil}, {"absolute", "text", nil},
		{".env", "", ErrSecret}, {"innocent", "", ErrSecret}, {".git/config", "", ErrSecret}, {"meta/config", "", ErrSecret},
		{"out/x", "", ErrOutside}, {"../p2/x", "", ErrOutside}, {"d", "", ErrNotRegular}, {"", "", ErrNotRegular},
		{"d/none", "", fs.ErrNotExist},
	} {
		for _, read := range []func(string, []byte, int64) ([]byte, error){viaOpen, r.Read} {
			if got, err := read(c.rel, []byte("old"), 4); string(got) != c.text || !errors.Is(err, c.err) {
				t.Errorf("%q: got %q, %v; want %q, %v", c.rel, got, err, c.text, c.err)
			}
		}
	}
	if _, err := r.Read("d/a", nil, 3); !errors.Is(err, ErrTooLarge) {
		t.Errorf("past the limit: %v", err)
	}
}
