package spending

import (
	"cmp"
	"fmt"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var UsageDashboardTool = call.Declare(call.Tool{
	Name: "usage_dashboard", Group: "usage", Mode: call.Standard, Additive: true, NoProject: true,
	AlsoIn: []call.Mode{call.Stellaris}, Advice: call.Advice{call.ForDashboard: 1},
	Description: "Start a local web page of token usage and of the project's graph, notes and index, and give its address. For a person to open.",
	Example:     "usage-dashboard --port 8090",
	Text:        render.As(printDashboard),
}, usageDashboard)

type dashboardArgs struct {
	Port int `json:"port" default:"8090" help:"The first port to try; 0 is any free one."`
}

// DashboardResult is the result of usage_dashboard.
type DashboardResult struct {
	URL string `json:"url"`
}

// PlainText gives the address.
func (r DashboardResult) PlainText() string { return "The dashboard is at " + r.URL }

func usageDashboard(c *call.Call, args *dashboardArgs) (DashboardResult, error) {
	if args.Port < 0 || args.Port > 65535 {
		return DashboardResult{}, call.UsageError(fmt.Sprintf("port is %d; it must be from 0 to 65535.", args.Port), "")
	}
	o := c.Host.Options
	if o.Launch == nil {
		return DashboardResult{}, &call.Error{Message: "This process cannot start a dashboard.", Hint: "Run `stele-context dashboard`."}
	}
	root, err := c.Host.RootFor(c.Project, c.Request.Roots)
	if err != nil && c.Project != "" {
		return DashboardResult{}, err
	}
	// Without a project the usage pages still work, and the others say how to name one.
	url, err := o.Launch(call.Options{Project: cmp.Or(root, o.Project), StorageDir: o.StorageDir, Server: true, Confined: true, Dashboard: true}, args.Port)
	return DashboardResult{url}, err
}
