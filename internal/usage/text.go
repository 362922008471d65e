package usage

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"stele-context/internal/text/plural"
)

// PlainText gives the result as Markdown.
func (s *Stats) PlainText() string {
	switch s.GroupBy {
	case "project":
		return s.document("Usage by project", projectTable(s.Projects))
	case "day":
		return s.document("Usage by day", dayTable(s.Days))
	case "cache":
		return s.document("Prompt cache", cacheTable(s.Cache), opusComparison(s.Cache.OpusOnSonnet))
	case "anomaly":
		return s.document("Unusual conversations", orNone(s.TotalRows, anomalyTable(s.Anomalies), "No conversation meets a rule."))
	case "category":
		return s.document("Usage by kind of work", categoryTable(s.Categories))
	case "mcp":
		return s.document("Calls by MCP server", orNone(s.TotalRows, callTable("Server", s.Servers), noServerCalls))
	case "core_tool":
		return s.document("Calls by core tool", orNone(s.TotalRows, callTable("Tool", s.CoreTools), noCoreCalls))
	}
	return s.document("Usage by model", modelTable(s.Models, s.Totals), s.outlook())
}

// PlainText gives the result as Markdown.
func (b *Breakdown) PlainText() string {
	return b.document("Usage breakdown",
		"### Kinds of work", categoryTable(b.Categories),
		"### MCP servers", orNone(b.TotalServers, callTable("Server", b.Servers), noServerCalls),
		"### Core tools", orNone(b.TotalCoreTools, callTable("Tool", b.CoreTools), noCoreCalls))
}

const noServerCalls, noCoreCalls = "No MCP server was called.", "No core tool was called."

func orNone(rows int, table, none string) string {
	if rows == 0 {
		return none
	}
	return table
}

// document puts a title and the totals above the paragraphs, and notes on the prices below them.
func (s Overview) document(title string, paragraphs ...string) string {
	title = "## " + title + ", " + s.periodText()
	if s.Totals.Responses == 0 {
		return title + "\n\n" + s.Hint + "\n\nLooked in: " + markdownText(strings.Join(s.Searched, ", "))
	}
	all := slices.Concat([]string{title, s.totalsText()}, paragraphs, []string{s.unpricedText(), s.pricesText()})
	// The last newline keeps the reply's notes out of the last paragraph.
	return strings.Join(slices.DeleteFunc(all, func(p string) bool { return p == "" }), "\n\n") + "\n"
}

func (s Overview) periodText() string {
	switch {
	case s.Period == Today:
		return "today"
	case s.Period != AllTime:
		return "last " + strings.TrimSuffix(string(s.Period), "d") + " days"
	case s.From.IsZero():
		return "all time"
	}
	return "since " + s.From.Format(time.DateOnly)
}

func (s Overview) totalsText() string {
	t := s.Totals
	searches := ""
	if t.WebSearches > 0 {
		searches = ", with " + plural.Count(t.WebSearches, "web search", "web searches")
	}
	return fmt.Sprintf("Cost: %s for %s and %s%s.\nTokens: %s input, %s output, %s cache read, %s cache write.",
		costText(t.Cost, t.Unpriced), plural.Count(t.Responses, "response", "responses"), plural.Count(t.Turns, "turn", "turns"), searches,
		shortCount(t.Input), shortCount(t.Output), shortCount(t.CacheRead), shortCount(t.CacheWrite))
}

func (s Overview) unpricedText() string {
	const mostNamed = 5
	if len(s.Unpriced) == 0 {
		return ""
	}
	var names []string
	for _, model := range s.Unpriced[:min(len(s.Unpriced), mostNamed)] {
		names = append(names, markdownName(model))
	}
	if more := len(s.Unpriced) - len(names); more > 0 {
		names = append(names, fmt.Sprintf("and %d more", more))
	}
	return fmt.Sprintf("Unpriced: %s. Costs leave out %s, and are marked + where they do. Add prices in `~/.stele-context/prices.json`.",
		strings.Join(names, ", "), plural.Count(s.Totals.Unpriced, "response", "responses"))
}

func (s Overview) pricesText() string {
	text := "Costs are US dollars at the list prices of " + s.PricesDate
	if s.PricesFile != "" {
		text += ", as changed by " + markdownText(s.PricesFile)
	}
	return text + "; they are not a bill."
}

func (s *Stats) outlook() string {
	if s.Projection != nil {
		return "At this rate, 30 days would cost " + costText(s.Projection, s.Totals.Unpriced) + "."
	}
	if s.Plan == nil {
		return ""
	}
	difference := dollarText(s.Plan.Saving) + " less"
	if s.Plan.Saving < 0 {
		difference = dollarText(-s.Plan.Saving) + " more"
	}
	than := "this usage"
	if s.Totals.Unpriced > 0 {
		than = "the priced part of this usage"
	}
	return fmt.Sprintf("A $%d monthly plan costs %s for %s: %s than %s.",
		planDollars, dollarText(s.Plan.Price), plural.Count(s.Plan.Months, "month", "months"), difference, than)
}

func opusComparison(c *Comparison) string {
	if c == nil {
		return ""
	}
	return fmt.Sprintf("Opus cost %s for %s. The same tokens would cost %s on %s, a saving of %s.",
		dollarText(c.OpusCost), plural.Count(c.Responses, "priced response", "priced responses"),
		dollarText(c.SonnetCost), markdownName(c.Sonnet), dollarText(c.Saving))
}

// tableOf writes one line for each row.
func tableOf[R any](rows []R, headings []string, cells func(R) []string) string {
	lines := make([][]string, len(rows))
	for i, row := range rows {
		lines[i] = cells(row)
	}
	return markdownTable(headings, lines)
}

func totalsHeadings(first string, more ...string) []string {
	return append([]string{first, ">Input", ">Output", ">Cache read", ">Cache write", ">Turns", ">Cost"}, more...)
}

func totalsCells(name string, t Totals, more ...string) []string {
	return append([]string{
		markdownName(name), shortCount(t.Input), shortCount(t.Output), shortCount(t.CacheRead), shortCount(t.CacheWrite),
		strconv.Itoa(t.Turns), costText(t.Cost, t.Unpriced),
	}, more...)
}

func modelTable(rows []ModelUsage, total Totals) string {
	rows = append(slices.Clone(rows), ModelUsage{Model: "Total", Totals: total})
	return tableOf(rows, totalsHeadings("Model", ">Without cache"), func(r ModelUsage) []string {
		return totalsCells(r.Model, r.Totals, costText(r.CostWithoutCache, r.Unpriced))
	})
}

func projectTable(rows []ProjectUsage) string {
	return tableOf(rows, totalsHeadings("Project"), func(r ProjectUsage) []string { return totalsCells(r.Project, r.Totals) })
}

func dayTable(rows []DayUsage) string {
	return tableOf(rows, totalsHeadings("Day"), func(r DayUsage) []string { return totalsCells(r.Day, r.Totals) })
}

func cacheTable(cache CacheReport) string {
	cache.Total.Model = "Total"
	headings := []string{"Model", ">Input", ">Cache read", ">Cache write", ">Hit ratio", ">Read share", "Rating", ">Saved"}
	return tableOf(append(slices.Clone(cache.Models), cache.Total), headings, func(r CacheUsage) []string {
		return []string{
			markdownName(r.Model), shortCount(r.Input), shortCount(r.CacheRead), shortCount(r.CacheWrite),
			shareText(r.HitRatio), shareText(r.ReadShare), r.Rating, costText(r.Saved, r.Unpriced),
		}
	})
}

func anomalyTable(rows []Anomaly) string {
	return tableOf(rows, []string{"Rule", "Session", "Project", "Model", ">Turns", "Detail"}, func(r Anomaly) []string {
		session := markdownName(fmt.Sprintf("%.8s", r.Session))
		return []string{r.Rule, session, markdownName(r.Project), markdownName(r.Models[0]), strconv.Itoa(r.Turns), r.Detail}
	})
}

func categoryTable(rows []CategoryUsage) string {
	headings := []string{"Category", ">Responses", ">Share", ">Input + output", ">Token share", ">Cost", ""}
	return tableOf(rows, headings, func(r CategoryUsage) []string {
		return []string{
			markdownName(r.Category), strconv.Itoa(r.Responses), shareText(r.ResponseShare),
			shortCount(r.Input + r.Output), shareText(r.TokenShare), costText(r.Cost, r.Unpriced), shareBar(r.ResponseShare),
		}
	})
}

func callTable(first string, rows []ToolUsage) string {
	return tableOf(rows, []string{first, ">Calls", ">Share", ">Responses", ""}, func(r ToolUsage) []string {
		return []string{markdownName(r.Name), strconv.Itoa(r.Calls), shareText(r.Share), strconv.Itoa(r.Responses), shareBar(r.Share)}
	})
}
