package agent

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"stele-context/internal/graph/web"
	"stele-context/internal/tools/call"
)

// routeGroups sums up the routes that a folder handles: by the first word in which they differ,
// each group with its number and the file that handles most of it.
func routeGroups(c *call.Call, prefix string) (groups []string) {
	const mostGroups = 6
	app := c.Code().Web()
	routes := slices.DeleteFunc(app.All(), func(r *web.Route) bool { return !strings.HasPrefix(app.Handler(r).File.Path(), prefix) })
	if len(routes) == 0 {
		return nil
	}
	groupOf := func(r *web.Route, depth int) string {
		parts := strings.Split(r.Path, "/")
		return strings.Join(parts[:min(len(parts), depth+1)], "/")
	}
	// A prefix that nearly all have, such as /api/v1, tells nothing apart.
	var counts map[string]int
	depth := 0
	for depth < 3 && (counts == nil || counts[largestKeys(counts, 1)[0]] > max(1, len(routes)*3/4)) {
		depth, counts = depth+1, map[string]int{}
		for _, r := range routes {
			counts[groupOf(r, depth)]++
		}
	}
	for _, group := range largestKeys(counts, mostGroups) {
		files := map[string]int{}
		for _, r := range routes {
			if groupOf(r, depth) == group {
				files[path.Base(app.Handler(r).File.Path())]++
			}
		}
		groups = append(groups, fmt.Sprintf("%s %d (%s)", group, counts[group], largestKeys(files, 1)[0]))
	}
	groups[0] = fmt.Sprintf("%d in all. %s", len(routes), groups[0])
	return groups
}
