// Package tasks measures how well the text of a task finds the files and functions that its fix changed.
package tasks

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"stele-context/bench/harness"
	"stele-context/bench/history"
	"stele-context/internal/sys/number"
	"stele-context/internal/text/textfile"
)

const issueSet, historySet = "Issues", "Histories"

// A benchTask is a task with its checkout. Scores are summed by its set and by its group in that.
type benchTask struct {
	history.Task
	set, group, checkout string
}

type run struct {
	workArea
	tasks              []*benchTask
	board              scoreboard
	model, weightsFile string
}

// Run is the command.
func Run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("tasks", flag.ExitOnError)
	issues := flags.String("issues", "", "a `file` of tasks, one JSON object to a line")
	clones := flags.String("clones", "", "a `folder` with a clone of each repository, named as on GitHub without its owner")
	fixes := flags.Int("fixes", 40, "how many tasks to take from each history")
	work := flags.String("work", "", "a `folder` that keeps the checkouts for the next run")
	parts := flags.String("parts", "bm25,fit,product", "what to measure: bm25, fit (cross-validated), product (the binary)")
	tree := flags.String("tree", "", "a `folder` in which to time the issues of the repository of its name")
	r := &run{board: scoreboard{of: map[scoreRow]*accuracy{}}}
	flags.StringVar(&r.model, "model", "", "the `folder` of an embedding model, to measure what it adds")
	flags.StringVar(&r.weightsFile, "weights", "", "a `file` to write the fitted weights to")
	_ = flags.Parse(args) // It exits on an error.
	if *clones == "" && *tree == "" {
		return errors.New("give -clones, or -issues and -tree")
	}
	s, err := harness.NewEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	if r.Sandbox, r.folder = s, s.Tree; *work != "" {
		r.folder, err = filepath.Abs(*work)
	}
	if err = errors.Join(err, r.readIssues(*issues)); err != nil {
		return err
	}
	if *tree != "" {
		return r.time(*tree)
	}
	if err := errors.Join(r.deriveFixes(*clones, *fixes), r.prepareAll(*clones)); err != nil {
		return err
	}
	for part := range strings.SplitSeq(*parts, ",") {
		measure := map[string]func() error{"bm25": r.plainBM25, "fit": r.crossValidate, "product": r.askProduct}[part]
		if measure == nil {
			return fmt.Errorf("there is no part %q", part)
		}
		harness.Status("measuring %s", part)
		if err := measure(); err != nil {
			return err
		}
	}
	fmt.Print(r.board.table())
	return nil
}

func (r *run) readIssues(file string) error {
	if file == "" {
		return nil
	}
	text, err := os.ReadFile(file)
	for lines := json.NewDecoder(bytes.NewReader(textfile.Decode(text))); err == nil && lines.More(); {
		t := &benchTask{set: issueSet}
		err = lines.Decode(&t.Task)
		t.group, r.tasks = path.Base(t.GitHub), append(r.tasks, t)
	}
	if err != nil {
		return fmt.Errorf("reading the issues of %s: %w", file, err)
	}
	return nil
}

func (r *run) deriveFixes(clones string, n int) error {
	for _, repo := range history.Repositories[:number.If(n > 0, len(history.Repositories))] {
		fixes, err := history.Derive(r.Ctx, filepath.Join(clones, path.Base(repo.GitHub)), repo, n)
		if err != nil {
			return err
		}
		for _, fix := range fixes {
			r.tasks = append(r.tasks, &benchTask{Task: fix, set: historySet, group: repo.Language})
		}
	}
	return nil
}

func (r *run) prepareAll(clones string) error {
	latest := map[string]string{}
	for _, t := range r.tasks {
		if latest[t.GitHub] == "" {
			harness.Status("preparing %s", t.GitHub)
		}
		if err := r.prepare(filepath.Join(clones, path.Base(t.GitHub)), t.Revision, latest[t.GitHub]); err != nil {
			return err
		}
		t.checkout, latest[t.GitHub] = r.checkoutOf(t.Revision), t.Revision
	}
	return nil
}

// askProduct scores what code_search gives. A fix of one short line is a plain question to it, and
// is scored by its results.
func (r *run) askProduct() error {
	for _, t := range r.tasks {
		cmd := r.In(harness.Repository{Dir: t.checkout}).Command(r.Binary, "find", "-", "--json", "--tau", "0", "--max", "30")
		cmd.Stdin = strings.NewReader(t.Text)
		out, err := harness.Run(cmd)
		if err != nil {
			return err
		}
		var reply struct {
			Result struct {
				answer
				Results []struct {
					Path string `json:"document_path"`
					Last int    `json:"end_line"`
				}
			}
		}
		if err := json.Unmarshal([]byte(out.Stdout), &reply); err != nil {
			return fmt.Errorf("%s: %w", t.ID, err)
		}
		got := reply.Result.answer
		for _, row := range reply.Result.Results[:number.If(got.Files == nil, len(reply.Result.Results))] {
			if got.Places = append(got.Places, place{Path: row.Path, Line: row.Last}); !slices.Contains(got.Files, row.Path) {
				got.Files = append(got.Files, row.Path)
			}
		}
		r.board.count("code_search, fitted to all", t, got)
	}
	return nil
}

// time races a running server, which is asked each issue once, against ripgrep, which looks for the longest word of its title.
func (r *run) time(tree string) error {
	const target = 0.5
	tree, err := filepath.Abs(tree)
	if err != nil {
		return err
	}
	s := r.In(harness.Repository{Dir: tree})
	server, err := s.Serve()
	if err != nil {
		return err
	}
	defer server.Close()
	var race harness.Race
	var sizes []int64
	for _, t := range r.tasks {
		if t.group != filepath.Base(tree) {
			continue
		}
		text, ours, err := server.Call("code_search", harness.Object{"query": t.Text})
		if err != nil {
			return err
		}
		title, _, _ := strings.Cut(t.Text, "\n")
		longest := slices.MaxFunc(strings.Fields(title), func(a, b string) int { return len(a) - len(b) })
		start := time.Now()
		_, _ = s.Command("rg", "-F", "--", longest, ".").Output() // It fails where nothing matches.
		race.Add(ours, time.Since(start))
		sizes = append(sizes, int64(len(text)))
	}
	if sizes == nil {
		return fmt.Errorf("no issue is of a repository named %s", filepath.Base(tree))
	}
	fmt.Print(harness.MarkdownTable([][]string{{"Job", "Ours", "Peer", "Ratio", "Target", "Result"}, race.Row("an issue, warm", "rg -F", target)}))
	fmt.Printf("\nThe median reply has %d bytes, and the longest %d.\n", harness.Median(sizes), slices.Max(sizes))
	return nil
}
