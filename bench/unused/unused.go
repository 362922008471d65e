// Package unused checks get_dead_code: it deletes what the tool is sure of from a copy of a project,
// which must then still pass a command, and compares the tool's list with a peer's.
package unused

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"stele-context/bench/harness"
)

// A row is a definition that get_dead_code lists.
type row struct {
	Symbol, Path, Lines, Confidence string
	ListedAt                        []string `json:"listed_at"`
}

func (r row) span() (first, last int) {
	fmt.Sscanf(r.Lines, "%d-%d", &first, &last)
	return first, last
}

// Run is "bench unused".
func Run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("unused", flag.ExitOnError)
	tree := flags.String("tree", "", "the project, which is copied and never changed")
	check := flags.String("check", "", "a shell command that builds and tests the copy, before and after the deletion")
	peer := flags.String("peer", "", "a file with a peer's findings, each on a line that starts with PATH:LINE")
	flags.Parse(args)
	if *tree == "" {
		return errors.New("unused needs -tree")
	}
	s, err := harness.NewSandbox(ctx, *tree)
	if err != nil {
		return err
	}
	defer s.Close()
	rows, elapsed, err := list(s)
	if err != nil {
		return err
	}
	sure := with(rows, "sure")
	for _, r := range sure {
		harness.Status("sure: %s:%s %s", r.Path, r.Lines, r.Symbol)
	}
	recall, outcome := "", ""
	if *peer != "" {
		findings, err := os.ReadFile(*peer)
		if err != nil {
			return err
		}
		recall = fmt.Sprintf("%v, sure %v", recallOf(rows, string(findings)), recallOf(sure, string(findings)))
	}
	if *check != "" {
		if err := deleteAndCheck(s, sure, *check); err != nil {
			return err
		}
		outcome = "passes"
	}
	count := func(confidence string) string { return strconv.Itoa(len(with(rows, confidence))) }
	fmt.Print(harness.MarkdownTable([][]string{
		{"Project", "Sure", "Likely", "Public", "Time", "Without the sure ones", "Of the peer's findings"},
		{filepath.Base(*tree), count("sure"), count("likely"), count("public"), harness.FormatTime(elapsed), outcome, recall},
	}))
	return nil
}

// list returns all that the tool lists, and how long its first page took.
func list(s *harness.Sandbox) (rows []row, elapsed time.Duration, err error) {
	client, err := s.Serve("--mcp-mode", "standard")
	if err != nil {
		return nil, 0, err
	}
	defer client.Close()
	if _, elapsed, err = client.Call("get_dead_code", harness.Object{}); err != nil {
		return nil, 0, err
	}
	pages, err := harness.CallPages[struct {
		Unused []row `json:"unused_definitions"`
		Public []row `json:"unused_public"`
	}](client, "get_dead_code", harness.Object{})
	for _, page := range pages {
		rows = slices.Concat(rows, page.Unused, page.Public)
	}
	return rows, elapsed, err
}

func with(rows []row, confidence string) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r.Confidence != confidence })
}

var place = regexp.MustCompile(`(?m)^([^:\n]+):(\d+)(.*)`)

// recallOf counts the peer's findings that lie within a row, or name it on a line that lists it.
func recallOf(rows []row, findings string) (share harness.Share) {
	for _, m := range place.FindAllStringSubmatch(findings, -1) {
		file := filepath.ToSlash(m[1])
		line, _ := strconv.Atoi(m[2])
		share.Count(slices.ContainsFunc(rows, func(r row) bool {
			first, last := r.span()
			return r.Path == file && first <= line && line <= last ||
				slices.Contains(r.ListedAt, file+":"+m[2]) && slices.Contains(strings.Fields(m[3]), r.Symbol)
		}))
	}
	return share
}

func deleteAndCheck(s *harness.Sandbox, rows []row, command string) error {
	run := func(when string) error {
		// It keeps the user's environment, since build tools have their caches there.
		cmd := exec.CommandContext(s.Ctx, "sh", "-c", command)
		cmd.Dir, cmd.Stdout, cmd.Stderr = s.Tree, os.Stderr, os.Stderr
		if err := cmd.Run(); err != nil {
			return fmt.Errorf("the check fails %s the deletion: %w", when, err)
		}
		return nil
	}
	if err := run("before"); err != nil {
		return err
	}
	if err := deleteAll(s.Tree, rows); err != nil {
		return err
	}
	return run("after")
}
