package anchor

import (
	"testing"

	"stele-context/internal/memory/memorytest"
	"stele-context/internal/memory/store"
)

type files = map[string]string

func finderOf(t *testing.T, texts files) *Finder {
	t.Helper()
	return NewFinder(memorytest.View(t, texts))
}

const (
	red    = "def red():\n    return 1\n"
	others = "def green():\n    return 2\ndef blue():\n    return 3\n"
)

func TestASymbolIsFoundAgain(t *testing.T) {
	before := finderOf(t, files{"a.py": red + others})
	file, _ := before.view.Find("a.py")
	a := before.ToSymbol(file, file.Outline().Symbols[0])
	for _, c := range []struct {
		name  string
		after files
		path  string
		line  int
		stale bool
	}{
		{"untouched", files{"a.py": red + others}, "a.py", 1, false},
		{"edited", files{"a.py": others + "def red():\n    return 9\n"}, "a.py", 5, true},
		{"renamed", files{"b.py": red + others}, "b.py", 1, false},
		{"renamed and edited", files{"b.py": others + "def red():\n    return 9\n"}, "b.py", 5, true},
		{"moved and copied", files{"x/a.py": red + others, "b.py": red + others}, "x/a.py", 1, false},
		{"symbol deleted", files{"a.py": others}, "", 0, false},
		{"only a namesake left", files{"b.py": red}, "", 0, false},
		{"two equal heirs", files{"b.py": red + others, "c.py": red + others}, "", 0, false},
	} {
		place, ok := finderOf(t, c.after).Find(a)
		path := ""
		if ok {
			path = place.File.Path()
		}
		if path != c.path || place.Line != c.line || place.Stale != c.stale {
			t.Errorf("%s: found at %q line %d, stale %v", c.name, path, place.Line, place.Stale)
		}
	}
}

func TestAChunkOutsideAnyDefinitionKeepsItsPosition(t *testing.T) {
	before := finderOf(t, files{"a.txt": "one\n"})
	file, _ := before.view.Find("a.txt")
	place, ok := finderOf(t, files{"a.txt": "two\n"}).Find(before.ToChunk(file.Chunk(0)))
	if !ok || !place.InChunk || !place.Stale {
		t.Errorf("found %v, in a chunk %v, stale %v", ok, place.InChunk, place.Stale)
	}
}

func TestEmptyFilesAndEmptyAnchorsMatchNothing(t *testing.T) {
	before := finderOf(t, files{"a.py": ""})
	file, _ := before.view.Find("a.py")
	for _, a := range []store.Anchor{before.ToFile(file), {}} {
		if _, ok := finderOf(t, files{"b.py": ""}).Find(a); ok {
			t.Errorf("%+v was found", a)
		}
	}
}

func TestAnEditedPageIsKnownByItsHeadings(t *testing.T) {
	const page = "# Getting started\n\nText.\n\n## Known limits\n\nText.\n"
	before := finderOf(t, files{"a.md": page, "other.md": "# Getting help\n"})
	file, _ := before.view.Find("a.md")
	after := finderOf(t, files{"docs/b.md": page + "More.\n", "other.md": "# Getting help\n"})
	if found, ok := after.File(before.ToFile(file)); !ok || found.Path() != "docs/b.md" {
		t.Errorf("found: %v", ok)
	}
}
