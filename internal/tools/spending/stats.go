// Package spending has the tools that report token usage and its cost.
package spending

import (
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
	"stele-context/internal/usage"
)

var UsageStatsTool = call.Declare(call.Tool{
	Name: "usage_stats", Group: "usage", Mode: call.Standard, ReadOnly: true, NoProject: true,
	AlsoIn: []call.Mode{call.Stellaris}, Advice: call.Advice{call.ForUsage: 1},
	Description: "Claude Code's tokens and their cost at list prices, in all projects on this machine, as one table.",
	Example:     "usage-stats --period 7d --group-by project",
	Text:        render.As(printTable),
}, usageStats)

var UsageBreakdownTool = call.Declare(call.Tool{
	Name: "usage_breakdown", Group: "usage", Mode: call.Standard, ReadOnly: true, NoProject: true,
	AlsoIn:      []call.Mode{call.Stellaris},
	Description: "What Claude Code's tokens went on: kinds of work, MCP servers and core tools.",
	Example:     "usage-breakdown --period 30d",
	Text:        render.As(printTable),
}, usageBreakdown)

type usageStatsArgs struct {
	Period  usage.Period `json:"period" default:"today" enum:"today,7d,30d,90d,all" help:"Since local midnight, the last days, or all time."`
	GroupBy string       `json:"group_by" default:"model" enum:"model,project,day,cache,anomaly,category,mcp,core_tool" help:"What the table lists."`
	Limit   int          `json:"limit" is:"limit" help:"The most rows to return."`
	Offset  int          `json:"offset" help:"Rows to skip."`
}

type usageBreakdownArgs struct {
	Period usage.Period `json:"period" default:"all" enum:"today,7d,30d,90d,all" help:"Since local midnight, the last days, or all time."`
}

func usageStats(c *call.Call, args *usageStatsArgs) (*usage.Stats, error) {
	report, scan, err := usageReport(c, args.Period)
	if err != nil {
		return nil, err
	}
	return usagePage(c, report, scan, args), nil
}

func usagePage(c *call.Call, report usage.Report, scan usage.ScanResult, args *usageStatsArgs) *usage.Stats {
	s := usage.NewStats(report, scan, args.GroupBy, usage.Page{Offset: args.Offset, Limit: args.Limit, MaxBytes: c.Room()})
	list, rows := s.Shown()
	c.Cut(list, s.TotalRows, args.Offset, rows)
	if rows == 0 && s.TotalRows > 0 {
		c.Notice("offset=%d is past the last row; there are %d.", args.Offset, s.TotalRows)
	}
	return s
}

func usageBreakdown(c *call.Call, args *usageBreakdownArgs) (*usage.Breakdown, error) {
	report, scan, err := usageReport(c, args.Period)
	if err != nil {
		return nil, err
	}
	noticeCut := func(shown, total int, what, groupBy string) {
		if shown < total {
			c.Notice("Showing %d of %d %s; usage_stats with group_by=%s lists the rest.", shown, total, what, groupBy)
		}
	}
	b := usage.NewBreakdown(report, scan)
	noticeCut(len(b.Servers), b.TotalServers, "MCP servers", "mcp")
	noticeCut(len(b.CoreTools), b.TotalCoreTools, "core tools", "core_tool")
	return b, nil
}

func usageReport(c *call.Call, period usage.Period) (usage.Report, usage.ScanResult, error) {
	report, scan, err := usage.Current(c.Ctx, usage.Filter{Period: period})
	if err == nil {
		for _, warning := range scan.Warnings() {
			c.Notice("%s", warning)
		}
	}
	return report, scan, err
}
