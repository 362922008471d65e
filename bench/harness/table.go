package harness

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// MarkdownTable lays out rows, the first being the header, in aligned columns.
func MarkdownTable(rows [][]string) string {
	rule := make([]string, len(rows[0]))
	for column := range rule {
		width := 3
		for _, row := range rows {
			width = max(width, len([]rune(row[column])))
		}
		rule[column] = strings.Repeat("-", width)
	}
	var table strings.Builder
	for _, row := range slices.Insert(slices.Clone(rows), 1, rule) {
		for column, cell := range row {
			fmt.Fprintf(&table, "| %-*s ", len(rule[column]), cell)
		}
		table.WriteString("|\n")
	}
	return table.String()
}

// Median needs at least one sample.
func Median[N ~int64](samples []N) N {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

// FormatTime gives seconds, or milliseconds for less than one.
func FormatTime(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

// FormatBytes gives megabytes, taking 0 as not measured.
func FormatBytes(n int64) string {
	if n == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}

// Status reports a step on stderr, leaving stdout to the tables.
func Status(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
