package workspace

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"stele-context/internal/index"
	"stele-context/internal/query/rank"
	"stele-context/internal/sys/longtest"
)

func newProject(t testing.TB) string {
	t.Helper()
	for _, name := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv("STELE_CONTEXT_STORAGE_DIR", "")
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	write(t, root, ".stele-context.toml", "")
	return root
}

func write(t testing.TB, root, name, text string) {
	t.Helper()
	name = filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func mustOpen(t testing.TB, root string, o Options) *Workspace {
	t.Helper()
	w, err := open(root, "", o)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

var vocabulary = strings.Fields("parse parser config configure load cache retry token stream buffer")

func randomSource(r *rand.Rand) string {
	word := func() string { return vocabulary[r.IntN(len(vocabulary))] }
	text := "package p\n"
	for range r.IntN(4) {
		text += fmt.Sprintf("\n// It does %s %s.\nfunc %s_%s() {\n%s}\n", word(), word(), word(), word(), strings.Repeat("\t"+word()+"()\n", r.IntN(4)))
	}
	return text
}

// answers describes the whole index and what it answers, scores included.
func answers(t testing.TB, w *Workspace) string {
	t.Helper()
	var out strings.Builder
	err := w.Read(context.Background(), Wait{}, func(v *View) error {
		out.Reset()
		if err := v.Check(t.Context()); err != nil {
			return err
		}
		fmt.Fprintf(&out, "%+v\n", v.Totals)
		for _, f := range slices.SortedFunc(v.At(""), index.ByPath) {
			fmt.Fprintf(&out, "%s %x\n", f.Path(), f.Hash())
		}
		reader := index.NewTextReader(v.Project)
		defer reader.Close()
		for _, query := range []string{"parse config", "retry_token", "stream", "load the cache buffer"} {
			ranking, err := rank.Rank(v.View, reader, rank.Parse(query), rank.Options{
				Limit: 10, DefinitionsFirst: true, Wanted: func(index.File) bool { return true },
			})
			if err != nil {
				return err
			}
			for _, r := range ranking.Results {
				fmt.Fprintln(&out, query, r.Chunk.File.Path(), r.Chunk.StartLine, r.Chunk.Key(), r.Relevance)
			}
		}
		return nil
	})
	if err != nil {
		t.Error(err)
	}
	return out.String()
}

func rebuilt(t testing.TB, root string) string {
	w := mustOpen(t, root, Options{StorageDir: t.TempDir()})
	defer w.close()
	return answers(t, w)
}

func randomEdit(t *testing.T, r *rand.Rand, root string) {
	dir := func() string { return []string{"", "cache", "cache/load", "token"}[r.IntN(4)] }
	file := func() string { return filepath.Join(dir(), vocabulary[r.IntN(4)]+".go") }
	// Removing or renaming what is not there is one more harmless edit.
	switch r.IntN(12) {
	case 0, 1:
		_ = os.Remove(filepath.Join(root, file()))
	case 2:
		_ = os.Rename(filepath.Join(root, file()), filepath.Join(root, file()))
	case 3:
		_ = os.Rename(filepath.Join(root, "cache"), filepath.Join(root, "token"))
	case 4:
		_ = os.RemoveAll(filepath.Join(root, "token"))
	case 5:
		write(t, root, ".gitignore", []string{"", "load/\n", "parse.go\n"}[r.IntN(3)])
	case 6:
		write(t, root, file(), "\x00binary")
	default:
		write(t, root, file(), randomSource(r))
	}
}

func TestRandomEditsAnswerAsARebuildDoes(t *testing.T) {
	for seed := range uint64(longtest.Rounds(1, 3)) {
		r, root := rand.New(rand.NewPCG(seed, 7)), newProject(t)
		servers := []*Workspace{mustOpen(t, root, Options{Server: true}), mustOpen(t, root, Options{Server: true})}
		for step := 0; step < 60 && !t.Failed(); step++ {
			for range 1 + r.IntN(3) {
				randomEdit(t, r, root)
			}
			want := rebuilt(t, root)
			command := mustOpen(t, root, Options{})
			for i, w := range append(servers[:2:2], command) {
				if r.IntN(4) == 0 {
					continue
				}
				if got := answers(t, w); got != want {
					t.Errorf("seed %d, step %d, process %d:\n%s\nwant\n%s", seed, step, i, got, want)
				}
				if r.IntN(3) == 0 {
					w.tidy()
				}
			}
			command.close()
		}
		for _, w := range servers {
			w.close()
		}
		if segments := storeFiles(root, "*.seg"); len(segments) > 8 {
			t.Errorf("seed %d: %d segments are left", seed, len(segments))
		}
	}
}

func storeFiles(root, pattern string) []string {
	names, _ := filepath.Glob(filepath.Join(root, ".stele-context", "index", "*", pattern))
	return names
}

func savedProject(t *testing.T) (root, want string) {
	root = newProject(t)
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 20 {
		write(t, root, fmt.Sprintf("f%d.go", i), randomSource(r))
	}
	w := mustOpen(t, root, Options{})
	defer w.close()
	return root, answers(t, w)
}

func TestADamagedStoreIsRebuiltWithANotice(t *testing.T) {
	harms := map[string]func([]byte) []byte{
		"truncated": func(b []byte) []byte { return b[:len(b)/2] },
		"emptied":   func([]byte) []byte { return nil },
		"zeroed":    func(b []byte) []byte { return make([]byte, len(b)) },
		"flipped":   func(b []byte) []byte { b[len(b)/2] ^= 4; return b },
	}
	for _, pattern := range []string{"*.seg", "*.tree", "*.json"} {
		for how, harm := range harms {
			root, want := savedProject(t)
			name := storeFiles(root, pattern)[0]
			data, _ := os.ReadFile(name)
			write(t, "", name, string(harm(data)))
			for _, wantNotices := range []int{1, 0} {
				w := mustOpen(t, root, Options{})
				if got, notices := answers(t, w), w.TakeNotices(); got != want || len(notices) != wantNotices {
					t.Errorf("%s %s: same answers %v, notices %q", pattern, how, got == want, notices)
				}
				w.close()
			}
		}
	}
}

func TestAServerOutlivesItsStore(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be cut or deleted")
	}
	for how, harm := range map[string]func(root string) error{
		"cut":     func(root string) error { return os.Truncate(storeFiles(root, "*.seg")[0], 0) },
		"deleted": func(root string) error { return os.RemoveAll(filepath.Join(root, ".stele-context")) },
	} {
		root, _ := savedProject(t)
		w := mustOpen(t, root, Options{Server: true})
		answers(t, w)
		if err := harm(root); err != nil {
			t.Fatal(err)
		}
		write(t, root, "new.go", "package p\nfunc parse() {\n}\n")
		if answers(t, w) != rebuilt(t, root) {
			t.Errorf("%s: the answers differ from a rebuild's", how)
		}
		w.close()
		if len(storeFiles(root, "*.seg")) == 0 {
			t.Errorf("%s: the index was not saved again", how)
		}
	}
}

func holdLock(t *testing.T, w *Workspace) *index.Store {
	held, err := index.OpenStore(w.Project)
	if err != nil {
		t.Fatal(err)
	}
	if locked, err := held.TryLock(); !locked {
		t.Fatal("no lock:", err)
	}
	return held
}

func TestAReadDoesNotNeedTheLock(t *testing.T) {
	root, _ := savedProject(t)
	w := mustOpen(t, root, Options{})
	defer holdLock(t, w).Close()
	defer w.close()
	write(t, root, "new.go", "package p\nfunc stream() {\n}\n")
	if answers(t, w) != rebuilt(t, root) || w.TakeNotices() != nil {
		t.Error("a held lock changed the answers, or was taken for damage")
	}
}

func bigProject(t *testing.T) string {
	root := newProject(t)
	for i := range 5 {
		write(t, root, fmt.Sprintf("f%d.txt", i), strings.Repeat("parse"+strings.Repeat(" ", 90)+"\n", 10_000))
	}
	return root
}

func TestAWaitingReadReportsAnotherProcessesBuild(t *testing.T) {
	w := mustOpen(t, bigProject(t), Options{Server: true})
	defer w.close()
	held := holdLock(t, w)
	defer held.Close()
	held.Announce(2, 5, 1)
	for {
		err := w.Read(context.Background(), Wait{Limit: 20 * time.Millisecond}, func(*View) error { return nil })
		building, ok := errors.AsType[*Building](err)
		if !ok {
			t.Fatalf("got %v, want the other process's progress", err)
		}
		if *building == (Building{2, 5}) {
			return
		}
	}
}

func TestServersStartedTogetherBuildOnce(t *testing.T) {
	root := bigProject(t)
	built := make([]time.Time, 6)
	var wg sync.WaitGroup
	for i := range built {
		w := mustOpen(t, root, Options{Server: true})
		defer w.close()
		wg.Go(func() {
			if err := w.Read(context.Background(), Wait{}, func(v *View) error {
				f, _ := v.Find("f0.txt")
				built[i] = f.IndexedAt()
				return nil
			}); err != nil {
				t.Error(err)
			}
		})
	}
	wg.Wait()
	if len(slices.Compact(built)) != 1 {
		t.Errorf("the file was indexed at %v", built)
	}
}

func TestAReadStartsOverWhenAFileChangesUnderIt(t *testing.T) {
	root := newProject(t)
	write(t, root, "a.txt", "old\n")
	w := mustOpen(t, root, Options{})
	defer w.close()
	var text string
	err := w.Read(context.Background(), Wait{}, func(v *View) (err error) {
		write(t, root, "a.txt", "new\n")
		f, _ := v.Find("a.txt")
		reader := index.NewTextReader(v.Project)
		defer reader.Close()
		text, err = reader.ChunkText(f.Chunk(0))
		return err
	})
	if err != nil || text != "new\n" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestAGrowingFileDoesNotFailARead(t *testing.T) {
	root, log := newProject(t), "start\n"
	write(t, root, "app.log", log)
	w := mustOpen(t, root, Options{})
	defer w.close()
	err := w.Read(context.Background(), Wait{}, func(v *View) error {
		indexed := log
		log += "more\n"
		write(t, root, "app.log", log)
		f, _ := v.Find("app.log")
		reader := index.NewTextReader(v.Project)
		defer reader.Close()
		text, err := reader.Text(f)
		if err == nil && string(text) != indexed {
			t.Errorf("got %q", text)
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
}

// BenchmarkBuild indexes the folder named by STELE_BENCH_TREE, for profiling.
func BenchmarkBuild(b *testing.B) {
	root := os.Getenv("STELE_BENCH_TREE")
	if root == "" {
		b.Skip("STELE_BENCH_TREE is not set")
	}
	for b.Loop() {
		w := mustOpen(b, root, Options{StorageDir: b.TempDir()})
		if err := w.Read(context.Background(), Wait{}, func(v *View) error {
			b.ReportMetric(float64(v.StoredBytes())/float64(v.Bytes), "index/source")
			return nil
		}); err != nil {
			b.Fatal(err)
		}
		w.close()
	}
}
