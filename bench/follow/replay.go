package follow

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"stele-context/bench/harness"
	"stele-context/bench/history"
)

// A replay checks out one commit after another in a tree of its own. It writes nothing to gitDir.
type replay struct {
	*harness.Sandbox
	gitDir string
	truth  history.Lineage
}

// run puts a note on each of the picked functions, and lists the notes after every so many commits.
func (r replay) run(picked []int, every int) ([]outcome, error) {
	if err := os.MkdirAll(r.Tree, 0o755); err != nil {
		return nil, err
	}
	outcomes, items := make([]outcome, len(picked)), make([]harness.Object, len(picked))
	for i, function := range picked {
		d := r.truth.Functions[0][function]
		outcomes[i].first = d
		items[i] = harness.Object{"target": d.Path + ":" + strings.TrimPrefix(d.Owner+"."+d.Symbol, "."), "target_type": "symbol", "content": "A note."}
	}
	for i, commit := range r.truth.Commits {
		if i%every != 0 && i != len(r.truth.Commits)-1 {
			continue
		}
		checkout := r.Command("git", "--git-dir", r.gitDir, "--work-tree", r.Tree, "read-tree", "--reset", "-u", commit)
		checkout.Env = append(checkout.Env, "GIT_INDEX_FILE="+r.Tree+".index")
		if _, err := harness.Run(checkout); err != nil {
			return nil, err
		}
		if i == 0 {
			if err := r.annotate(items); err != nil {
				return nil, err
			}
		}
		var placed []placedNote
		if err := r.ask(&placed, "get-annotations"); err != nil {
			return nil, err
		}
		if len(placed) != len(picked) {
			return nil, fmt.Errorf("%d of %d notes are listed at %s", len(placed), len(picked), commit)
		}
		for _, n := range placed {
			outcomes[n.ID-1].see(commit, n, r.truth.Functions[i][picked[n.ID-1]])
		}
	}
	return outcomes, nil
}

func (r replay) annotate(items []harness.Object) error {
	list, err := json.Marshal(items)
	if err != nil {
		return err
	}
	var result struct{ Errors []harness.Object }
	if err = r.ask(&result, "bulk-annotate", string(list)); err == nil && len(result.Errors) > 0 {
		err = fmt.Errorf("notes were refused: %v", result.Errors)
	}
	return err
}

func (r replay) ask(result any, args ...string) error {
	out, err := harness.Run(r.Stored(append([]string{"--project", r.Tree}, args...)...))
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(out.Stdout), &struct{ Result any }{result})
}
