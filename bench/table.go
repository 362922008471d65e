package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// markdownTable lays out rows, the first being the header, in aligned columns.
func markdownTable(rows [][]string) string {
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

// median needs at least one sample.
func median[N ~int64](samples []N) N {
	sorted := slices.Sorted(slices.Values(samples))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}

func formatTime(d time.Duration) string {
	if d >= time.Second {
		return fmt.Sprintf("%.2f s", d.Seconds())
	}
	return fmt.Sprintf("%.1f ms", d.Seconds()*1000)
}

func formatBytes(n int64) string {
	if n == 0 {
		return "not measured"
	}
	return fmt.Sprintf("%.1f MB", float64(n)/1e6)
}
