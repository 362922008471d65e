package history

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func TestQueryTakesDescribedFixesWithoutTrailers(t *testing.T) {
	const described = "url: keep the port when a redirect has none"
	for message, want := range map[string]string{
		"Fix the crash when a header is empty\n":                                  "Fix the crash when a header is empty",
		described + "\r\n\r\nFixes #12\r\nCloses #13\r\nSigned-off-by: A <a@b>\n": described,
		described + "\n\n* fix the build":                                         "",
		"Fix the crash\n\nReviewed-by: one two three four five six":               "",
		"Fix a typo in the message for an empty header":                           "",
		"Add a prefix to the name of each header":                                 "",
	} {
		if got, ok := query(message); ok != (want != "") || ok && got != want {
			t.Errorf("query(%q) = %q, %v; want %q", message, got, ok, want)
		}
	}
}

func TestTestsAndExamplesAreNotSource(t *testing.T) {
	for path, want := range map[string]bool{
		"lib/latest.go": true, "inspect.go": true, "a_test.go": false, "tests/a.go": false,
		"App.Tests/a.go": false, "ParserTest.go": false, "docs/examples/a.go": false, "a.md": false,
	} {
		if isSource(path, "Go") != want {
			t.Errorf("isSource(%q) is not %v", path, want)
		}
	}
}

func TestHunkTouchesOnlyTheFunctionItIsIn(t *testing.T) {
	for span, want := range map[[2]int]bool{
		{9, 0}: false, {10, 0}: true, {19, 0}: true, {20, 0}: false,
		{8, 2}: false, {8, 3}: true, {20, 1}: true, {21, 1}: false,
	} {
		if (hunk{start: span[0], removed: span[1]}).touches(Function{StartLine: 10, EndLine: 20}) != want {
			t.Errorf("touches of the hunk %v is not %v", span, want)
		}
	}
}

func TestFunctionWithoutAnEndStopsAtItsBraceOrTheNextTag(t *testing.T) {
	lines := strings.Split("fn a() {\n  fn inner() {\n  }\n}\n/// About b.\nfn b() {}\nmod tests {\n  fn c() {}\n}", "\n")
	tags := []tag{
		{"a", "function", "", 1, 0}, {"inner", "function", "a", 2, 0}, {"b", "function", "", 6, 0},
		{"tests", "module", "", 7, 0}, {"c", "function", "tests", 8, 0},
	}
	want := []Function{{"a.rs", "a", 1, 4}, {"a.rs", "b", 6, 6}}
	if got := outermost(tags, "a.rs", lines); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEndThatOvershootsIsCutBack(t *testing.T) {
	lines := strings.Split("class A\n  def a\n  end\n  def b\n  end\nend", "\n")
	tags := []tag{{"a", "method", "A", 2, 6}, {"b", "method", "A", 4, 5}}
	want := []Function{{"a.rb", "a", 2, 3}, {"a.rb", "b", 4, 5}}
	if got := outermost(tags, "a.rb", lines); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDeriveTakesTheNewestFixesOfFunctions(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	if features, _ := exec.Command("ctags", "--list-features").Output(); !strings.Contains(string(features), "json") {
		t.Skip("needs Universal Ctags with JSON output")
	}
	dir := t.TempDir()
	t.Setenv("HOME", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(t.TempDir(), "none"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	run := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %v: %v\n%s", args, err, out)
		}
		return strings.TrimSpace(string(out))
	}
	source := "package a\n\nvar limit = 1\n\nfunc f() int {\n\t// old\n\treturn 2\n}\n\nfunc g() int {\n\treturn 3\n}\n"
	edit := func(message, from, to string, others ...string) string {
		source = strings.Replace(source, from, to, 1)
		for _, name := range append(others, "a b.go") {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		run("add", ".")
		run("commit", "-m", message)
		return run("rev-parse", "HEAD")
	}
	const tail = " so that the sum comes out right"
	run("init")
	root := edit("Start", "", "", "b.go", "c.go", "d.go")
	older := edit("Fix g"+tail, "\treturn 3", "\tprintln()\n\treturn 3", "a_test.go")
	edit("Fix a comment"+tail, "// old", "// new")
	edit("Fix a variable"+tail, "= 1", "= 4")
	edit("Fix four files"+tail, "return 2", "return 5", "b.go", "c.go", "d.go")
	edit("Fix with a new file"+tail, "return 5", "return 6", "e.go")
	parent := edit("Change f"+tail, "return 6", "return 7")
	newer := edit("Fix f"+tail, "return 7", "return 8")
	edit("Fix after the pinned commit"+tail, "return 8", "return 9")

	want := []Task{
		{"o__r-" + newer[:12], "o/r", parent, "Fix f" + tail, []string{"a b.go"}, []Function{{"a b.go", "f", 5, 8}}},
		{"o__r-" + older[:12], "o/r", root, "Fix g" + tail, []string{"a b.go"}, []Function{{"a b.go", "g", 10, 12}}},
	}
	gitDir := filepath.Join(dir, ".git")
	for _, n := range []int{1, 5} {
		got, err := Derive(t.Context(), gitDir, Repository{"o/r", "Go", newer}, n)
		if want := want[:min(n, len(want))]; err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%d tasks: got %v, %v; want %v", n, got, err, want)
		}
	}
	for cause, r := range map[string]Repository{"absent": {"o/r", "Go", "absent"}, "Cobol": {"o/r", "Cobol", newer}} {
		if _, err := Derive(t.Context(), gitDir, r, 1); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%v: the error %v does not name %q", r, err, cause)
		}
	}
}
