package speed

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"stele-context/bench/harness"
)

// idleAfter is how long the server rests before its memory is read.
const idleAfter = 2 * time.Second

// resultHeading starts each chunk in an answer of code_search.
var resultHeading = regexp.MustCompile(`(?m)^.+:\d+-\d+`)

func (r *speedRun) timeServer() error {
	c, err := harness.Connect(r.Command(r.Binary, "serve-mcp", "--mcp-mode", "full"))
	if err != nil {
		return err
	}
	defer c.Close()
	// The first call opens the index and sets the watches.
	if _, _, err := c.Call("code_search", harness.Object{"query": "warm up"}); err != nil {
		return err
	}
	var state struct{ Documents int }
	if _, err := callJSON(c, "index_status", harness.Object{}, &state); err != nil {
		return err
	}
	r.documents = state.Documents

	for _, subject := range r.subjects {
		if err := r.timeSymbols(c, subject); err != nil {
			return err
		}
	}
	if r.namedRows.Hits == 0 {
		return errors.New("find_references found no use of any function; sample more with -queries")
	}

	// Edits come last, so that searches are timed on the index as built.
	for _, measure := range []func(*harness.Client, subject, harness.Outcome) error{r.timeSearches, r.timeEdit} {
		if err := r.besideRipgrep(c, measure); err != nil {
			return err
		}
	}
	time.Sleep(idleAfter)
	if r.idleBytes, err = harness.PrivateMemory(c.Server.Process.Pid); err != nil {
		return err
	}
	// The graph is built on demand, so it is no part of an idle server's memory.
	return r.timeGraph(c)
}

// besideRipgrep measures each subject straight after a search for its name.
func (r *speedRun) besideRipgrep(c *harness.Client, measure func(*harness.Client, subject, harness.Outcome) error) error {
	for _, subject := range r.subjects {
		peer, err := r.ripgrep(subject.name)
		if err != nil {
			return err
		}
		if err := measure(c, subject, peer); err != nil {
			return err
		}
	}
	return nil
}

func (r *speedRun) timeSearches(c *harness.Client, s subject, peer harness.Outcome) error {
	for _, query := range s.queries() {
		answer, elapsed, err := c.Call("code_search", harness.Object{"query": query})
		if err != nil {
			return err
		}
		if !resultHeading.MatchString(answer) {
			return fmt.Errorf("code_search %q found nothing, not even %s: %.500s", query, s.file, answer)
		}
		r.checkName(s, query, answer)
		if showsFile(answer, s.file) {
			r.rightFile++
		}
		r.warm.Add(elapsed, peer.Elapsed)
	}

	var found struct {
		Count int `json:"match_count"`
	}
	elapsed, err := callJSON(c, "search_text", harness.Object{"pattern": s.name}, &found)
	if err != nil {
		return err
	}
	if found.Count == 0 {
		return fmt.Errorf("search_text %q missed %s", s.name, s.file)
	}
	if found.Count == countMatches(peer.Stdout, s.name) {
		r.sameCount++
	}
	r.text.Add(elapsed, peer.Elapsed)

	pattern := `\b` + s.name + `\w*\s*[(\[]?`
	if peer, err = harness.Run(r.Command("rg", "--", pattern, ".")); err != nil {
		return err
	}
	if elapsed, err = callJSON(c, "search_text", harness.Object{"pattern": pattern, "regex": true}, &found); err != nil || found.Count == 0 {
		return errors.Join(err, fmt.Errorf("search_text %q missed %s", pattern, s.file))
	}
	r.regex.Add(elapsed, peer.Elapsed)
	return nil
}

// timeEdit appends a function to the subject's file and asks for it at once.
func (r *speedRun) timeEdit(c *harness.Client, s subject, peer harness.Outcome) error {
	path := filepath.Join(r.Tree, s.file)
	source, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%sRevised%d", s.name, len(r.edit.Ours))
	added := "func " + name + "() {}"
	start := time.Now()
	if err := os.WriteFile(path, fmt.Appendf(source, "\n%s\n", added), 0o644); err != nil {
		return err
	}
	answer, _, err := c.Call("code_search", harness.Object{"query": name})
	elapsed := time.Since(start)
	if err != nil {
		return err
	}
	if !showsFile(answer, s.file) || !strings.Contains(answer, added) {
		return fmt.Errorf("code_search missed %s, just saved in %s: %.500s", name, s.file, answer)
	}
	r.edit.Add(elapsed, peer.Elapsed)
	return nil
}

func callJSON(c *harness.Client, tool string, args harness.Object, result any) (time.Duration, error) {
	answer, elapsed, err := c.Call(tool, args)
	if err != nil {
		return 0, err
	}
	if err := json.Unmarshal([]byte(answer), result); err != nil {
		return 0, fmt.Errorf("%s: %w in %.500s", tool, err, answer)
	}
	return elapsed, nil
}

func showsFile(answer, file string) bool { return strings.Contains("\n"+answer, "\n"+file+":") }

// countMatches counts a literal in ripgrep's "path:text" lines.
func countMatches(output, literal string) int {
	count := 0
	for line := range strings.Lines(output) {
		_, text, _ := strings.Cut(line, ":")
		count += strings.Count(text, literal)
	}
	return count
}
