package faults

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/bench/harness"

	"stele-context/internal/index"
	"stele-context/internal/sys/osfile"
)

const (
	// filesPerColour is about how many files share a colour, which a question lists in full.
	filesPerColour = 10
	// A project of sharedBuildFiles, each of sharedBuildBytes, is large enough for one process to
	// build it for all, under the lock.
	sharedBuildFiles, sharedBuildBytes = 600, 8000
	rankedQuery                        = "retry the stream buffer"
)

var knownWords = strings.Fields("parse config load cache retry token stream buffer socket header queue worker")

// A knownProject is generated, so the right answers are known without the product.
type knownProject struct {
	*harness.Sandbox
	random    *rand.Rand
	fileBytes int
	files     []knownFile
	// latest is the file that was written last.
	latest int
}

// A knownFile defines one function that is named for its revision, and names a colour on that line.
type knownFile struct{ revision, colour, line int }

func knownPath(file int) string { return fmt.Sprintf("p%d/f%d.go", file/100, file) }

func (r *faultRun) newProject(files, fileBytes int) (*knownProject, error) {
	dir, err := os.MkdirTemp(r.dir, "")
	if err != nil {
		return nil, err
	}
	s := &harness.Sandbox{
		Ctx: r.ctx, Dir: dir, Home: filepath.Join(dir, "home"), Tree: filepath.Join(dir, "tree"),
		Binary: r.binary, Env: []string{"STELE_MCP_MODE=full"},
	}
	p := &knownProject{Sandbox: s, random: r.random, fileBytes: fileBytes, files: make([]knownFile, files)}
	if err := errors.Join(os.Mkdir(s.Home, 0o755), s.Write(".stele-context.toml", "")); err != nil {
		return nil, err
	}
	return p, p.editFirst(files)
}

func (p *knownProject) edit(file int) error {
	f := knownFile{p.files[file].revision + 1, p.random.IntN(1 + len(p.files)/filesPerColour), 2 + p.random.IntN(9)}
	p.files[file], p.latest = f, file
	text := fmt.Appendf(nil, "package p%sfunc File%dRev%d() { paint(\"colour%dx\") }\n", strings.Repeat("\n", f.line-1), file, f.revision, f.colour)
	word := func() string { return knownWords[p.random.IntN(len(knownWords))] }
	for len(text) < p.fileBytes {
		text = fmt.Appendf(text, "\n// It does %s and %s.\nfunc %s_%d() {\n", word(), word(), word(), len(text))
		for range 12 {
			text = fmt.Appendf(text, "\t%s(%s, %s)\n", word(), word(), word())
		}
		text = append(text, "}\n"...)
	}
	return p.Write(knownPath(file), string(text))
}

func (p *knownProject) editFirst(files int) error {
	for file := range files {
		if err := p.edit(file); err != nil {
			return err
		}
	}
	return nil
}

func (p *knownProject) editAny() error { return p.edit(p.random.IntN(len(p.files))) }

func (p *knownProject) stele(args ...string) *exec.Cmd { return p.Command(p.Binary, args...) }

func (p *knownProject) index() error {
	_, err := harness.Run(p.stele("index"))
	return err
}

func (p *knownProject) store() string { return filepath.Join(p.Tree, harness.StoreFolder) }

func (p *knownProject) indexFolder() string { return filepath.Join(p.store(), "index", index.Version) }

func (p *knownProject) indexLock() string { return filepath.Join(p.indexFolder(), "lock") }

// isLocked reports whether another process holds the lock of a file.
func isLocked(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	free, err := osfile.TryLock(f)
	return err == nil && !free
}

// A witness is a server whose notices are kept.
type witness struct {
	*harness.Client
	notices []string
}

func newWitness(server *exec.Cmd) (*witness, error) {
	c, err := harness.Connect(server)
	return &witness{Client: c}, err
}

func (p *knownProject) serve() (*witness, error) { return newWitness(p.stele("serve-mcp")) }

func (w *witness) ask(tool string, args harness.Object, reply any) error {
	text, _, err := w.Call(tool, args)
	if err != nil {
		return err
	}
	var said struct{ Notices []string }
	err = errors.Join(json.Unmarshal([]byte(text), reply), json.Unmarshal([]byte(text), &said))
	w.notices = append(w.notices, said.Notices...)
	return during(err, "%s replied %.300s", tool, text)
}

func (w *witness) heard(words string) bool {
	return slices.ContainsFunc(w.notices, func(n string) bool { return strings.Contains(n, words) })
}

type textAnswer struct {
	Count   int `json:"match_count"`
	Results []struct {
		Path    string `json:"document_path"`
		Matches []struct {
			Line int
			Text string
		}
	}
}

// check holds a server's answers to the truth. The question that reads every file comes last, as it
// would mend a stale index.
func (p *knownProject) check(w *witness) error {
	if err := p.checkDefinition(w); err != nil {
		return err
	}
	if err := p.checkColour(w); err != nil {
		return err
	}
	var all textAnswer
	if err := w.ask("search_text", harness.Object{"pattern": "paint(", "limit": 1}, &all); err != nil {
		return err
	}
	return expect(all.Count == len(p.files), "%d matches in %d files that have one each", all.Count, len(p.files))
}

func (p *knownProject) checkDefinition(w *witness) error {
	f := p.files[p.latest]
	var found struct {
		Definitions []struct {
			Path string `json:"document_path"`
			Line int    `json:"line_number"`
		}
	}
	name := fmt.Sprintf("File%dRev%d", p.latest, f.revision)
	if err := w.ask("find_definition", harness.Object{"symbol": name}, &found); err != nil {
		return err
	}
	got := found.Definitions
	return expect(len(got) == 1 && got[0].Path == knownPath(p.latest) && got[0].Line == f.line, "%s is on line %d, not at %v", name, f.line, got)
}

func (p *knownProject) checkColour(w *witness) error {
	colour := p.files[p.latest].colour
	var found textAnswer
	if err := w.ask("search_text", harness.Object{"pattern": fmt.Sprintf("colour%dx", colour), "limit": 0}, &found); err != nil {
		return err
	}
	var got, want []string
	for _, row := range found.Results {
		for _, m := range row.Matches {
			got = append(got, fmt.Sprint(row.Path, ":", m.Line))
		}
	}
	for file, f := range p.files {
		if f.colour == colour {
			want = append(want, fmt.Sprint(knownPath(file), ":", f.line))
		}
	}
	slices.Sort(got)
	slices.Sort(want)
	return expect(slices.Equal(got, want), "colour %d is at %v, not %v", colour, want, got)
}

// checkAnew checks a new server, and returns it closed, for its notices.
func (p *knownProject) checkAnew() (*witness, error) {
	w, err := p.serve()
	if err != nil {
		return w, err
	}
	return w, errors.Join(p.check(w), w.Close())
}

// checkSound also holds that the store was not taken for a damaged one.
func (p *knownProject) checkSound() error {
	w, err := p.checkAnew()
	return errors.Join(err, expect(!w.heard("damaged"), "a sound store was called damaged: %q", w.notices))
}

// A rankedAnswer has rows with their scores.
type rankedAnswer struct{ Results json.RawMessage }

// ranked asks the ranked question as a command, which waits for any missing vectors.
func (p *knownProject) ranked(flags ...string) (string, error) {
	out, err := harness.Run(p.stele(append([]string{"search-code", rankedQuery}, flags...)...))
	if err != nil {
		return "", err
	}
	var reply struct{ Result rankedAnswer }
	if err := json.Unmarshal([]byte(out.Stdout), &reply); err != nil {
		return "", err
	}
	return string(reply.Result.Results), expect(strings.Contains(out.Stdout, `"score"`), "nothing was ranked: %s", out.Stdout)
}

// rankedCleanly is ranked from an index that is built for the purpose, and gives that index's size.
func (p *knownProject) rankedCleanly() (rows string, bytes int64, err error) {
	storage := filepath.Join(p.Dir, "clean")
	defer os.RemoveAll(storage)
	if rows, err = p.ranked("--storage-dir", storage); err == nil {
		_, bytes, err = harness.MeasureFolders(storage)
	}
	return rows, bytes, err
}

func (w *witness) checkRanking(clean string) error {
	var got rankedAnswer
	if err := w.ask("search_code", harness.Object{"query": rankedQuery}, &got); err != nil {
		return err
	}
	return expect(string(got.Results) == clean, "ranked %.700s, and a clean build %.700s", got.Results, clean)
}
