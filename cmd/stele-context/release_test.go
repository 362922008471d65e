package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// releaseDir holds what programs written against a release depend on. Its README has the formats.
const releaseDir = "../../testdata/release"

var update = flag.Bool("update", false, "add the program's new facts to testdata/release")

// facts are the lines of a file in releaseDir. A line's first word is its subject.
type facts map[string]bool

func (f facts) add(words ...string) { f[strings.Join(words, " ")] = true }

func (f facts) sorted() []string { return slices.Sorted(maps.Keys(f)) }

func (f facts) hasSubject(subject string) bool {
	for fact := range f {
		if strings.HasPrefix(fact, subject+" ") {
			return true
		}
	}
	return false
}

// breaks lists what would stop a program written against released from working with current.
// A requirement is the one kind of fact that may go but not come.
func breaks(released, current facts) []string {
	var found []string
	for _, fact := range released.sorted() {
		if !current[fact] && !strings.HasSuffix(fact, " required") {
			found = append(found, "lost: "+fact)
		}
	}
	for _, fact := range current.sorted() {
		if !released[fact] && strings.HasSuffix(fact, " required") && released.hasSubject(strings.Fields(fact)[0]) {
			found = append(found, "new: "+fact)
		}
	}
	return found
}

// checkRelease compares current with a file. With -update it adds to the file, if nothing broke.
func checkRelease(t *testing.T, name string, current facts) {
	t.Helper()
	released := facts{}
	for _, line := range releaseLines(t, name) {
		released.add(line)
	}
	if found := breaks(released, current); found != nil {
		t.Fatalf("these changes break what testdata/release/%s promises:\n%s", name, strings.Join(found, "\n"))
	}
	if *update {
		maps.Copy(released, current)
		if err := os.WriteFile(filepath.Join(releaseDir, name), fmt.Appendln(nil, strings.Join(released.sorted(), "\n")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if len(released) == 0 {
		t.Fatalf("testdata/release/%s is empty", name)
	}
}

func releaseText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(releaseDir, name))
	if err != nil && !(*update && errors.Is(err, fs.ErrNotExist)) {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func releaseLines(t *testing.T, name string) []string {
	t.Helper()
	return strings.FieldsFunc(releaseText(t, name), func(r rune) bool { return r == '\n' })
}

// releaseProject starts a script in a copy of the fixture project.
func releaseProject(t *testing.T, pass string) *script {
	s := newScript(t, pass)
	_, files := splitArchive(releaseText(t, "project.txt"))
	for path, content := range files {
		s.check(s.write(path, content))
	}
	return s
}

func TestTheReleaseRule(t *testing.T) {
	released := facts{"map .limit integer": true, "map .path string": true, "map .path required": true}
	for name, test := range map[string]struct {
		remove string
		add    []string
		want   string
	}{
		"an argument is added":         {"", []string{"map .depth integer"}, ""},
		"a tool is added":              {"", []string{"mapper .path string", "mapper .path required"}, ""},
		"an argument is made optional": {"map .path required", nil, ""},
		"an argument changes type":     {"map .limit integer", []string{"map .limit string"}, "lost: map .limit integer"},
		"an argument is made required": {"", []string{"map .limit required"}, "new: map .limit required"},
		"a new argument is required":   {"", []string{"map .depth integer", "map .depth required"}, "new: map .depth required"},
	} {
		current := maps.Clone(released)
		delete(current, test.remove)
		for _, fact := range test.add {
			current.add(fact)
		}
		if got := strings.Join(breaks(released, current), "\n"); got != test.want {
			t.Errorf("%s: got %q, want %q", name, got, test.want)
		}
	}
}
