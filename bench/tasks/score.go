package tasks

import (
	"fmt"
	"slices"

	"stele-context/bench/harness"
	"stele-context/bench/history"
)

// An answer is what a ranking gave for a task, the best first.
type answer struct {
	Files  []string `json:"files"`
	Places []place  `json:"places"`
}

// A place is a ranked definition.
type place struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

// is reports whether a place is a changed function. It must start inside it, so a whole class or file does not count.
func (p place) is(f history.Function) bool {
	return p.Path == f.Path && f.StartLine <= p.Line && p.Line <= f.EndLine
}

var (
	fileDepths, functionDepths = [...]int{1, 3, 5}, [...]int{5, 10}
	accuracyHeader             = []string{"File @1", "@3", "@5", "Function @5", "@10"}
)

// An accuracy has Acc@k: the share of tasks with all their answers, or k of them, among the first k.
type accuracy struct {
	files     [len(fileDepths)]harness.Share
	functions [len(functionDepths)]harness.Share
}

func (a *accuracy) count(t history.Task, got answer) {
	for i, k := range fileDepths {
		a.files[i].Count(reaches(t.Files, got.Files, k, func(got, want string) bool { return got == want }))
	}
	for i, k := range functionDepths {
		if len(t.Functions) > 0 {
			a.functions[i].Count(reaches(t.Functions, got.Places, k, place.is))
		}
	}
}

func reaches[Want, Got any](wanted []Want, got []Got, k int, is func(Got, Want) bool) bool {
	found := 0
	for _, want := range wanted {
		if slices.ContainsFunc(got[:min(k, len(got))], func(g Got) bool { return is(g, want) }) {
			found++
		}
	}
	return found >= min(k, len(wanted))
}

func (a *accuracy) cells() (cells []string) {
	for _, share := range slices.Concat(a.files[:], a.functions[:]) {
		cells = append(cells, fmt.Sprintf("%.1f", share.Percent()))
	}
	return cells
}

// A scoreboard has the accuracy of each way to rank on each group of tasks, in the order first seen.
type scoreboard struct {
	rows []scoreRow
	of   map[scoreRow]*accuracy
}

type scoreRow struct{ group, ranking string }

func (s *scoreboard) count(ranking string, t *benchTask, got answer) {
	for _, group := range []string{t.set, t.group} {
		row := scoreRow{group, ranking}
		if s.of[row] == nil {
			s.rows, s.of[row] = append(s.rows, row), new(accuracy)
		}
		s.of[row].count(t.Task, got)
	}
}

func (s *scoreboard) table() string {
	table := [][]string{append([]string{"Tasks", "Ranking"}, accuracyHeader...)}
	var groups []string
	for _, row := range s.rows {
		if !slices.Contains(groups, row.group) {
			groups = append(groups, row.group)
		}
	}
	for _, group := range groups {
		for _, row := range s.rows {
			if a := s.of[row]; row.group == group {
				table = append(table, append([]string{fmt.Sprintf("%s (%d)", group, a.files[0].Total), row.ranking}, a.cells()...))
			}
		}
	}
	return harness.MarkdownTable(table)
}
