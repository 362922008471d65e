package quality

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"stele-context/bench/harness"
)

const (
	topChunks       = 3
	nameTarget      = 92
	docTarget       = 55
	docTokensTarget = 550
)

// A taskScore sums up the answers to tasks of one kind.
type taskScore struct {
	top, strict, shown     harness.Share
	topTokens, shownTokens mean
}

func (s *taskScore) count(top, shown answer, own, targets []span) {
	s.top.Count(firstRight(top.hits, targets) >= 0)
	s.strict.Count(firstRight(top.hits, own) >= 0)
	s.shown.Count(firstRight(shown.hits, targets) >= 0)
	bytes := 0
	for _, h := range top.hits {
		bytes += h.End - h.Start
	}
	s.topTokens.add(tokens(bytes))
	s.shownTokens.add(tokens(shown.bytes))
}

// A taskTable has a score for each corpus, and one for all their tasks together.
type taskTable struct {
	kind    string
	locate  func(place) span
	corpora []string
	scores  []taskScore
	all     taskScore
}

func (r *qualityRun) askTasks(p served, table *taskTable, corpus string, tasks []task) error {
	at := slices.Index(table.corpora, corpus)
	if at < 0 {
		at, table.corpora, table.scores = len(table.corpora), append(table.corpora, corpus), append(table.scores, taskScore{})
	}
	for _, t := range tasks {
		top, err := search(p.Client, harness.Object{"query": t.query, "top_k": topChunks})
		if err != nil {
			return err
		}
		shown, err := codeSearch(p.Client, t.query)
		if err != nil {
			return err
		}
		own, targets := spansOf(t.own, table.locate), spansOf(t.targets, table.locate)
		table.scores[at].count(top, shown, own, targets)
		table.all.count(top, shown, own, targets)
		if firstRight(top.hits, targets) < 0 {
			if err := r.logMiss(table.kind, corpus, t.query, own, top.hits); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *taskTable) print(title, target string, result func(taskScore) string) {
	rows := [][]string{{"Corpus", "In the top 3", "Strict", "Tokens of the 3", "code_search", "Its tokens", "Target", "Result"}}
	add := func(name string, s taskScore) {
		rows = append(rows, []string{
			name, s.top.String(), s.strict.String(), fmt.Sprintf("%.0f", s.topTokens.value()),
			s.shown.String(), fmt.Sprintf("%.0f", s.shownTokens.value()), target, result(s),
		})
	}
	for i, s := range t.scores {
		add(t.corpora[i], s)
	}
	add("all", t.all)
	printSection(title, rows)
}

// sampleCorpus returns the tasks of a corpus, and its files without doc comments.
func (r *qualityRun) sampleCorpus(corpus harness.Repository) (byName, byDoc []task, stripped map[string]string, err error) {
	files, err := readCorpus(corpus)
	if err != nil {
		return nil, nil, nil, err
	}
	byName, byDoc = functionTasks(files)
	byName, byDoc = sampleTasks(byName, r.sample, r.seed), sampleTasks(byDoc, r.sample, r.seed)
	stripped = map[string]string{}
	for _, f := range files {
		stripped[f.path] = f.stripped()
	}
	return byName, byDoc, stripped, nil
}

// functions asks for sampled functions by their name's words and by their description.
func (r *qualityRun) functions() error {
	names, docs := &taskTable{kind: "name", locate: place.original}, &taskTable{kind: "doc", locate: place.stripped}
	for _, corpus := range r.corpora {
		harness.Status("Functions of %s", corpus.Name)
		byName, byDoc, stripped, err := r.sampleCorpus(corpus)
		if err != nil {
			return err
		}
		if r.dump != "" {
			if err := dumpTasks(filepath.Join(r.dump, corpus.Name), corpus, stripped, byName, byDoc); err != nil {
				return err
			}
		}
		if err := withCopy(*r.Sandbox, corpus.Dir, nil, func(p served) error { return r.askTasks(p, names, corpus.Name, byName) }); err != nil {
			return err
		}
		if err := withCopy(*r.Sandbox, corpus.Dir, stripped, func(p served) error { return r.askTasks(p, docs, corpus.Name, byDoc) }); err != nil {
			return err
		}
	}
	names.print("A function by the words of its name", fmt.Sprintf("%d%%", nameTarget), func(s taskScore) string {
		return r.result(s.top.Reaches(nameTarget))
	})
	docs.print("A function by its description, doc comments stripped", fmt.Sprintf("%d%%, %d tokens", docTarget, docTokensTarget), func(s taskScore) string {
		return r.result(s.top.Reaches(docTarget) && s.topTokens.value() <= docTokensTarget)
	})
	return nil
}

// dumpTasks writes the stripped corpus as the new folder dir, and its tasks beside it as JSON.
func dumpTasks(dir string, corpus harness.Repository, stripped map[string]string, byName, byDoc []task) error {
	if _, err := os.Lstat(dir); err == nil {
		return fmt.Errorf("-dump: %s exists; remove it or choose another folder", dir)
	}
	if err := copyProject(corpus.Dir, dir, stripped); err != nil {
		return err
	}
	rows := []harness.Object{}
	add := func(kind string, tasks []task) {
		for _, t := range tasks {
			var targets []harness.Object
			for _, p := range t.targets {
				targets = append(targets, harness.Object{"path": p.file.path, "line": p.stripped().First, "original_line": p.line})
			}
			rows = append(rows, harness.Object{"task": kind, "query": t.query, "targets": targets})
		}
	}
	add("name", byName)
	add("doc", byDoc)
	text, err := json.Marshal(rows)
	if err != nil {
		return err
	}
	return os.WriteFile(dir+".json", text, 0o644)
}
