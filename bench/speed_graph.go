package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"time"
)

// timeGraph times get_blast_radius on each subject's file: as it is, then straight after an edit.
func (r *speedRun) timeGraph(c *client) (err error) {
	if _, r.firstGraph, err = blastRadius(c, r.subjects[0].file); err != nil {
		return err
	}
	for _, measure := range []func(*client, subject, outcome) error{r.timeBlast, r.timeBlastAfterEdit} {
		if err := r.besideRipgrep(c, measure); err != nil {
			return err
		}
	}
	return nil
}

// blastRadius returns how many files a change to one file reaches.
func blastRadius(c *client, file string) (int, time.Duration, error) {
	var answer struct {
		File  string
		Count int `json:"impacted_count"`
	}
	elapsed, err := callJSON(c, "get_blast_radius", object{"file": file}, &answer)
	if err == nil && answer.File != file {
		err = fmt.Errorf("get_blast_radius %s answered for %q", file, answer.File)
	}
	return answer.Count, elapsed, err
}

func dependents(c *client, file string) ([]string, error) {
	pages, err := callPages[struct{ Dependents []dependency }](c, "get_dependents", object{"file": file})
	var files []string
	for _, page := range pages {
		for _, row := range page.Dependents {
			files = append(files, row.File)
		}
	}
	return files, err
}

func (r *speedRun) timeBlast(c *client, s subject, peer outcome) error {
	reached, elapsed, err := blastRadius(c, s.file)
	if err != nil {
		return err
	}
	direct, err := dependents(c, s.file)
	if err != nil {
		return err
	}
	if reached < len(direct) || reached > 0 && len(direct) == 0 {
		return fmt.Errorf("get_blast_radius %s reaches %d files, but it has %d dependents", s.file, reached, len(direct))
	}
	r.blast.add(elapsed, peer.elapsed)
	return nil
}

// timeBlastAfterEdit appends a function to the subject's file and asks at once. In Go a new file
// already calls that function, so a stale answer lacks a file. Elsewhere the count must not change.
func (r *speedRun) timeBlastAfterEdit(c *client, s subject, peer outcome) error {
	name := fmt.Sprintf("%sCalled%d", s.name, len(r.blastEdit.ours))
	source, err := os.ReadFile(filepath.Join(r.tree, s.file))
	if err != nil {
		return err
	}
	caller, err := r.plantCaller(s.file, source, name)
	if err != nil {
		return err
	}
	want, _, err := blastRadius(c, s.file)
	if err != nil {
		return err
	}
	edited := fmt.Sprintf("%s\nfunc %s() {}\n", source, name)
	start := time.Now()
	if err := r.write(s.file, edited); err != nil {
		return err
	}
	got, _, err := blastRadius(c, s.file)
	if err != nil {
		return err
	}
	r.blastEdit.add(time.Since(start), peer.elapsed)

	if caller != "" {
		want++
		r.plantedCallers++
		if direct, err := dependents(c, s.file); err != nil {
			return err
		} else if !slices.Contains(direct, caller) {
			return fmt.Errorf("get_dependents %s lacks %s, which calls the new %s", s.file, caller, name)
		}
	}
	if got != want {
		return fmt.Errorf("get_blast_radius %s reaches %d files after %s was added, not %d", s.file, got, name, want)
	}
	return nil
}

// plantCaller writes a test, which nothing depends on, that calls name in a Go file's package. It
// returns the test's path, or "" for a file that is in no Go package.
func (r *speedRun) plantCaller(file string, source []byte, name string) (string, error) {
	if path.Ext(file) != ".go" {
		return "", nil
	}
	tree, err := parser.ParseFile(token.NewFileSet(), file, source, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil || neverBuilt(tree) {
		return "", err
	}
	caller := path.Join(path.Dir(file), name+"_test.go")
	return caller, r.write(caller, fmt.Sprintf("package %s\n\nfunc call%s() { %s() }\n", tree.Name.Name, name, name))
}
