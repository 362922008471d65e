package routes

import (
	"fmt"
	"strings"

	"stele-context/bench/harness"
)

// The targets are percentages.
const recallTarget, precisionTarget = 95, 98

type result struct {
	application
	score
}

func table(results []result) string {
	rows := [][]string{{
		"Application", "Framework", "Oracle",
		fmt.Sprintf("Recall (target %d%%)", recallTarget), fmt.Sprintf("Precision (target %d%%)", precisionTarget), "Targets",
	}}
	total := result{application: application{name: "Total"}}
	for _, r := range results {
		total.recall.Add(r.recall)
		total.precision.Add(r.precision)
		rows = append(rows, r.row())
	}
	return harness.MarkdownTable(append(rows, total.row()))
}

func (r result) row() []string {
	verdict := "missed"
	if r.recall.Reaches(recallTarget) && r.precision.Reaches(precisionTarget) {
		verdict = "met"
	}
	return []string{r.name, r.Framework, r.Oracle, r.recall.String(), r.precision.String(), verdict}
}

func mistakes(results []result) string {
	var text strings.Builder
	text.WriteString("\n")
	for _, r := range results {
		list := func(kind string, routes []route) {
			for _, m := range routes {
				fmt.Fprintf(&text, "- %s: %s %q, handler %q in %q\n", r.name, kind, m.Method+" "+m.Route, m.Symbol, m.Path)
			}
		}
		list("missed", r.missed)
		list("wrong", r.wrong)
	}
	return text.String()
}
