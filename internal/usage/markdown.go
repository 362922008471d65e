package usage

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// cellNameBytes bounds a name in a table, where one long name would widen every row.
	cellNameBytes = 60
	// shareBarCells is the length of the bar for the whole.
	shareBarCells = 20
)

// markdownTable pads its cells, so that it also reads well unrendered. A heading that starts
// with ">" aligns its column to the right. Cells must already be safe as Markdown.
func markdownTable(headings []string, rows [][]string) string {
	head, rule := make([]string, len(headings)), make([]string, len(headings))
	widths := make([]int, len(headings))
	for i, heading := range headings {
		title, right := strings.CutPrefix(heading, ">")
		width := max(3, len(title))
		for _, row := range rows {
			width = max(width, utf8.RuneCountInString(row[i]))
		}
		head[i], rule[i], widths[i] = title, strings.Repeat("-", width), -width
		if right {
			rule[i], widths[i] = rule[i][1:]+":", width
		}
	}
	var b strings.Builder
	for _, row := range slices.Concat([][]string{head, rule}, rows) {
		for i, cell := range row {
			fmt.Fprintf(&b, "| %*s ", widths[i], cell)
		}
		b.WriteString("|\n")
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// runesShown returns each rune of a text as itself or, if it would not print, as a Go escape.
func runesShown(text string) (parts []string) {
	for _, r := range text {
		part := string(r)
		if !unicode.IsGraphic(r) {
			part = strings.Trim(strconv.QuoteRuneToASCII(r), "'")
		}
		parts = append(parts, part)
	}
	return parts
}

// markdownRunes is runesShown with Markdown's own characters escaped.
func markdownRunes(text string) []string {
	runes, parts := []rune(text), runesShown(text)
	inWord := func(i int) bool {
		return i >= 0 && i < len(runes) && (unicode.IsLetter(runes[i]) || unicode.IsDigit(runes[i]))
	}
	for i, r := range runes {
		// An underscore inside a word, as in most servers' names, is never emphasis.
		if strings.ContainsRune("\\|`*[]<>&~$", r) || r == '_' && !(inWord(i-1) && inWord(i+1)) {
			parts[i] = `\` + parts[i]
		}
	}
	return parts
}

func markdownText(text string) string { return strings.Join(markdownRunes(text), "") }

// markdownName keeps the end of a long name, which is what tells folders and models apart.
func markdownName(name string) string {
	parts, size := markdownRunes(name), 0
	for i, part := range slices.Backward(parts) {
		if size += len(part); size > cellNameBytes {
			return "…" + strings.Join(parts[i+1:], "")
		}
	}
	return strings.Join(parts, "")
}

// shortCount writes 1234 as 1.2K and 3456789 as 3.5M.
func shortCount(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	value, units := float64(n)/1000, "KMBT"
	for value >= 999.95 && len(units) > 1 {
		value, units = value/1000, units[1:]
	}
	return fmt.Sprintf("%.1f%c", value, units[0])
}

func dollarText(amount float64) string {
	switch {
	case amount <= -0.005:
		return fmt.Sprintf("-$%.2f", -amount)
	case amount > 0 && amount < 0.01:
		return "<$0.01"
	}
	return fmt.Sprintf("$%.2f", math.Abs(amount))
}

// costText marks with "+" an amount that leaves some responses out.
func costText(amount *float64, unpriced int) string {
	switch {
	case amount == nil:
		return "unpriced"
	case unpriced > 0:
		return dollarText(*amount) + "+"
	}
	return dollarText(*amount)
}

func shareText(share float64) string { return fmt.Sprintf("%.1f%%", 100*share) }

func shareBar(share float64) string {
	return strings.Repeat("█", int(math.Round(share*shareBarCells)))
}
