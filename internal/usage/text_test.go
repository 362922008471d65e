package usage

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

var statsTime = time.Date(2026, 11, 10, 12, 0, 0, 0, time.UTC)

func statsOver(period Period, groupBy string, responses ...Response) *Stats {
	report := Summarise(slices.Values(responses), BuiltinPrices(), Filter{Period: period, Now: statsTime})
	return NewStats(report, ScanResult{}, groupBy, Page{MaxBytes: math.MaxInt})
}

func TestTheOutlookFitsThePeriod(t *testing.T) {
	responses := []Response{
		{Time: statsTime, Model: "claude-opus-5", Input: 14e6},
		{Time: statsTime.AddDate(0, 0, -45), Model: "claude-opus-5", Input: 40e6},
	}
	for period, want := range map[Period]string{
		Today:   "30 days would cost $2100.00.",
		Week:    "30 days would cost $300.00.",
		Month:   "$100.00 for 1 month: $30.00 more than this usage.",
		AllTime: "$200.00 for 2 months: $70.00 less than this usage.",
	} {
		if s := statsOver(period, "model", responses...); !strings.Contains(s.PlainText(), want) {
			t.Errorf("%s: want %q in %s", period, want, s.PlainText())
		}
	}
}

func TestUsageNamesAndNumbersAsText(t *testing.T) {
	for _, c := range [][2]string{
		{markdownName("a|b\n\x1b[0m\u202e"), `a\|b\n\x1b\[0m\u202e`},
		{markdownName(`\|<b>*x*`), `\\\|\<b\>\*x\*`},
		{markdownName("_my_db é"), `\_my_db é`},
		{markdownName(strings.Repeat("|", 99) + "end"), "…" + strings.Repeat(`\|`, 28) + "end"},
		{shortCount(999), "999"},
		{shortCount(1234), "1.2K"},
		{shortCount(999_950), "1.0M"},
		{shortCount(3_400_000_000), "3.4B"},
		{costText(new(0.004), 0), "<$0.01"},
		{costText(new(-0.001), 0), "$0.00"},
		{costText(new(-1.5), 0), "-$1.50"},
		{costText(new(2.0), 1), "$2.00+"},
		{costText(nil, 1), "unpriced"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}

func TestABreakdownCountsTheRowsItLeavesOut(t *testing.T) {
	b := NewBreakdown(Report{Servers: make([]ToolUsage, 16), CoreTools: make([]ToolUsage, 2)}, ScanResult{})
	if got := []int{len(b.Servers), b.TotalServers, len(b.CoreTools), b.TotalCoreTools}; !slices.Equal(got, []int{15, 16, 2, 2}) {
		t.Errorf("got %v", got)
	}
}

func TestWarningsEscapeControlCharactersAndCountSkippedLines(t *testing.T) {
	got := ScanResult{Notices: []string{"a\x1b"}, SkippedLines: 1}.Warnings()
	if !slices.Equal(got, []string{`a\x1b`, "Left out as malformed or too long: 1 line of the transcripts."}) {
		t.Errorf("got %q", got)
	}
}
