package project

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync"
	"testing"
	"time"

	"stele-context/internal/sys/osfile"
)

func TestUnchangedProjectReturnsPrevAndReadsNoIndex(t *testing.T) {
	f := newFixture(t, ".gitignore=*.log", "a.log", "d/a.go", "future")
	f.git("init")
	f.git("add", ".")
	f.ok(os.Chtimes(f.abs("future"), time.Time{}, time.Now().AddDate(5, 0, 0)))
	settle()
	tree := must(DecodeTree(must(f.fresh().MarshalBinary())))
	p := f.open()
	for _, s := range []Sweep{{All: true}, {}, {Dirty: []string{"", "d", "no/such"}}} {
		if must(p.Sweep(t.Context(), tree, s)) != tree {
			t.Errorf("%+v made a new tree", s)
		}
	}
	for index := range p.indexes.Range {
		t.Errorf("read the index in %v", index)
	}
}

func TestSweepWithoutDirtyFoldersNoticesRules(t *testing.T) {
	f := newFixture(t, "d/a", "d/b", "d/c", "d/d", "d/e/f", "d/g", "../mine=g")
	f.git("init")
	var tree *Tree
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "d/a d/b d/c d/d d/e/f d/g"},
		{func() { f.write(".git/info/exclude=a") }, "d/b d/c d/d d/e/f d/g"},
		{func() { f.write("../.config/git/ignore=b") }, "d/c d/d d/e/f d/g"},
		{func() { f.git("add", "-f", "d/a") }, "d/a d/c d/d d/e/f d/g"},
		{func() { f.git("config", "--global", "core.excludesFile", "~/mine") }, "d/a d/b d/c d/d d/e/f"},
		{func() { f.write(".vectorignore=.*\nc") }, "d/a d/b d/d d/e/f"},
		{func() { f.write(`.vectorconfig.json={"exclude":["d/d"]}`) }, "d/a d/b d/e/f"},
		{func() { f.write(".stele-context.toml=skip_dirs=['e']") }, "d/a d/b"},
	} {
		step.change()
		settle()
		tree = f.sweep(tree, Sweep{})
		f.wantFiles(tree, step.want)
	}
}

func TestRacyFileIsReportedAgainThenSettles(t *testing.T) {
	f := newFixture(t, "d/a", "e/b")
	settle()
	first := f.fresh()
	first.root.child("d/").files[0].racy = true

	f.write("e/b=edited")
	settle()
	elsewhere := f.sweep(first, Sweep{Dirty: []string{"e"}})
	again := f.sweep(elsewhere, Sweep{Dirty: []string{"d"}})
	if changed, _ := Diff(first, elsewhere); !slices.Equal(changed, []File{{"e/b", 6}}) {
		t.Errorf("after a sweep of another folder: %v", changed)
	}
	if changed, _ := Diff(elsewhere, again); !slices.Equal(changed, []File{{"d/a", 0}}) {
		t.Errorf("after a sweep of its folder: %v", changed)
	}
	if f.sweep(again, Sweep{All: true}) != again {
		t.Error("did not settle")
	}
}

func TestRacyWindowFollowsTimestampPrecision(t *testing.T) {
	now := time.Now().Truncate(time.Second).Add(1)
	for age, want := range map[time.Duration]bool{
		5 * time.Millisecond: true, 50 * time.Millisecond: false, -time.Hour: false,
		time.Second + 1: true, 3*time.Second + 1: false, // whole seconds
	} {
		if got := clock(now.UnixNano()).racy(osfile.Stamp{MTime: now.Add(-age).UnixNano()}); got != want {
			t.Errorf("age %v: racy = %v", age, got)
		}
	}
}

func TestVisitComesFirstAndSkipsIgnoredFolders(t *testing.T) {
	f := newFixture(t, ".gitignore=out", "out/a/x", "node_modules/m/x", "src/a/x", "docs/x")
	var mu sync.Mutex
	var visited []string
	visit := func(dir string) {
		mu.Lock()
		defer mu.Unlock()
		visited = append(visited, dir)
		if dir == "src/new/deep" {
			f.write("src/new/deep/late")
		}
	}
	settle()
	tree := f.sweep(nil, Sweep{Visit: visit})
	if slices.Sort(visited); !slices.Equal(visited, []string{"", "docs", "src", "src/a"}) {
		t.Errorf("visited %q", visited)
	}
	visited = nil
	f.write("src/new/deep/x")
	tree = f.sweep(tree, Sweep{Dirty: []string{"src"}, Visit: visit})
	if !slices.Equal(visited, []string{"src", "src/new", "src/new/deep"}) {
		t.Errorf("visited %q", visited)
	}
	f.wantFiles(tree, ".gitignore docs/x src/a/x src/new/deep/late src/new/deep/x")
}

func TestSweepFailsRatherThanReportAnEmptyProject(t *testing.T) {
	f := newFixture(t, "a")
	p, tree := f.open(), f.fresh()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := p.Sweep(ctx, nil, Sweep{}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	f.ok(os.RemoveAll(f.root))
	if _, err := p.Sweep(t.Context(), tree, Sweep{All: true}); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("root removed: %v", err)
	}
	f.write("b")
	f.wantFiles(must(p.Sweep(t.Context(), tree, Sweep{All: true})), "b")
}
