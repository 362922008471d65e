package usage

import (
	"fmt"
	"strings"
	"time"

	"stele-context/internal/text/plural"
)

// An Overview opens Stats and a Breakdown. It covers the whole period, whichever rows follow.
type Overview struct {
	Period     Period    `json:"period"`
	From       time.Time `json:"from,omitzero"`
	Totals     Totals    `json:"totals"`
	Unpriced   []string  `json:"unpriced_models"`
	PricesDate string    `json:"prices_date"`
	PricesFile string    `json:"prices_file,omitempty"`
	// Searched and Hint explain a result without responses.
	Searched []string `json:"searched,omitempty"`
	Hint     string   `json:"hint,omitempty"`
}

func overviewOf(r Report, scan ScanResult) Overview {
	s := Overview{Period: r.Period, From: r.From, Totals: r.Totals, Unpriced: r.Unpriced, PricesDate: r.PricesDate, PricesFile: r.PricesFile}
	if r.Totals.Responses > 0 {
		return s
	}
	s.Searched = scan.Roots
	s.Hint = "No usage in this period, but there is some at other times: ask for a longer period, such as all."
	if len(r.AllModels) == 0 {
		s.Hint = fmt.Sprintf("No usage found (%s). Use Claude Code first or, if it keeps its files elsewhere, set CLAUDE_CONFIG_DIR to that folder.",
			plural.Count(scan.Files, "transcript", "transcripts"))
	}
	return s
}

// Warnings says what the scan had trouble with, in text that is safe to print.
func (scan ScanResult) Warnings() (warnings []string) {
	for _, notice := range scan.Notices {
		warnings = append(warnings, strings.Join(runesShown(notice), ""))
	}
	if scan.SkippedLines > 0 {
		warnings = append(warnings, fmt.Sprintf("Left out as malformed or too long: %s of the transcripts.", plural.Count(scan.SkippedLines, "line", "lines")))
	}
	return warnings
}
