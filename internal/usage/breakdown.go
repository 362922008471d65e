package usage

// breakdownRows is how many servers, and how many core tools, a Breakdown lists.
const breakdownRows = 15

// A Breakdown says what the tokens went on.
type Breakdown struct {
	Overview
	Categories     []CategoryUsage `json:"categories"`
	Servers        []ToolUsage     `json:"mcp_servers"`
	CoreTools      []ToolUsage     `json:"core_tools"`
	TotalServers   int             `json:"total_mcp_servers"`
	TotalCoreTools int             `json:"total_core_tools"`
}

// NewBreakdown lists every kind of work, and the most called servers and core tools.
func NewBreakdown(r Report, scan ScanResult) *Breakdown {
	return &Breakdown{
		Overview: overviewOf(r, scan), Categories: r.Categories,
		Servers: r.Servers[:min(len(r.Servers), breakdownRows)], TotalServers: len(r.Servers),
		CoreTools: r.CoreTools[:min(len(r.CoreTools), breakdownRows)], TotalCoreTools: len(r.CoreTools),
	}
}
