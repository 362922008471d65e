package usage

import (
	"cmp"
	"math"
	"slices"
	"sort"
)

// planDollars is the monthly subscription that list prices are set against.
const planDollars = 100

// Stats is a page of one table of a Report. It has the one list that GroupBy names.
type Stats struct {
	GroupBy string `json:"group_by"`
	Overview
	TotalRows  int             `json:"total_rows"`
	Models     []ModelUsage    `json:"models,omitzero"`
	Projects   []ProjectUsage  `json:"projects,omitzero"`
	Days       []DayUsage      `json:"days,omitzero"`
	Cache      CacheReport     `json:"cache,omitzero"`
	Anomalies  []Anomaly       `json:"anomalies,omitzero"`
	Categories []CategoryUsage `json:"categories,omitzero"`
	Servers    []ToolUsage     `json:"mcp_servers,omitzero"`
	CoreTools  []ToolUsage     `json:"core_tools,omitzero"`
	// Projection, for a short period, or else Plan goes with Models.
	Projection *float64 `json:"projected_30d_usd,omitempty"`
	Plan       *Plan    `json:"plan,omitempty"`

	shownList string
	shownRows int
}

// A Plan sets the cost at list prices against a subscription for the same time.
type Plan struct {
	Months int     `json:"months"`
	Price  float64 `json:"price_usd"`
	Saving float64 `json:"saving_usd"`
}

// A Page picks the rows of a table.
type Page struct {
	// A Limit of 0 is the table's own.
	Offset, Limit int
	// MaxBytes bounds the Markdown, but never to less than one row.
	MaxBytes int
}

// NewStats returns a page of the table that groupBy names.
func NewStats(r Report, scan ScanResult, groupBy string, page Page) *Stats {
	s := &Stats{GroupBy: groupBy, Overview: overviewOf(r, scan)}
	switch groupBy {
	case "model":
		s.Projection, s.Plan = outlookOf(r)
		fillPage(s, page, "models", 0, r.Models, &s.Models)
	case "project":
		fillPage(s, page, "projects", 15, r.Projects, &s.Projects)
	case "day":
		days := slices.Clone(r.Days)
		slices.Reverse(days) // A cut then loses the oldest.
		fillPage(s, page, "days", 0, days, &s.Days)
	case "cache":
		s.Cache = r.Cache
		fillPage(s, page, "models", 0, r.Cache.Models, &s.Cache.Models)
	case "anomaly":
		fillPage(s, page, "anomalies", 25, r.Anomalies, &s.Anomalies)
	case "category":
		fillPage(s, page, "categories", 0, r.Categories, &s.Categories)
	case "mcp":
		fillPage(s, page, "mcp_servers", 0, r.Servers, &s.Servers)
	case "core_tool":
		fillPage(s, page, "core_tools", 20, r.CoreTools, &s.CoreTools)
	}
	return s
}

// Shown returns the JSON name of the list that holds the page, and its length.
func (s *Stats) Shown() (list string, rows int) { return s.shownList, s.shownRows }

// fillPage sets shown, a list in s, to the rows asked for, as far as their Markdown fits.
// A defaultLimit of 0 is none.
func fillPage[R any](s *Stats, page Page, list string, defaultLimit int, all []R, shown *[]R) {
	s.TotalRows = len(all)
	rest := all[min(page.Offset, len(all)):]
	rest = rest[:min(len(rest), cmp.Or(page.Limit, defaultLimit, len(rest)))]
	fitting := sort.Search(len(rest), func(i int) bool {
		*shown = rest[:i+1]
		return i > 0 && len(s.PlainText()) > page.MaxBytes
	})
	*shown, s.shownList, s.shownRows = rest[:fitting], list, fitting
}

// outlookOf projects a short period to 30 days, and sets a long one against a subscription.
func outlookOf(r Report) (projection *float64, plan *Plan) {
	if r.Totals.Cost == nil || r.Totals.Responses == 0 {
		return nil, nil
	}
	cost := *r.Totals.Cost
	switch r.Period {
	case Today:
		return new(toCents(cost * 30)), nil
	case Week:
		return new(toCents(cost * 30 / 7)), nil
	}
	// A subscription is paid by the month, from the first use on.
	first := slices.MinFunc(r.Conversations, func(a, b Conversation) int { return a.First.Compare(b.First) }).First
	months := max(1, math.Ceil(r.GeneratedAt.Sub(first).Hours()/(30*24)))
	return nil, &Plan{Months: int(months), Price: months * planDollars, Saving: toCents(cost - months*planDollars)}
}

func toCents(dollars float64) float64 { return math.Round(dollars*100) / 100 }
