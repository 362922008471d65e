package routes

import (
	"cmp"
	"strings"
)

func init() { dialects["rust"] = &dialect{frameworks: []*framework{axumAndActix}} }

var axumAndActix = &framework{
	signs: []string{"axum", "actix_web", "Router::new"}, bare: true, relative: true,
	receivers: []string{"router", "routing", "web", "app", "cfg", "config", "scope"},
	calls: withVerbs(strings.ToLower, rustVerb, map[string]action{
		"new": construct(0), "any": rustVerb(AnyMethod), "route": mount, "nest": mount, "merge": mount,
		"scope": group, "resource": group, "service": mount, "configure": mount, "to": actixTo,
	}),
	annotations: withVerbAnnotations(strings.ToLower, map[string]annotation{"route": {}}),
}

// rustVerb reads axum's get(handler), and the start of actix's get().to(handler).
func rustVerb(method string) action {
	return func(w *walker, c *call) bool {
		if c.on.method = method; len(c.args) == 0 {
			return true
		}
		return c.implicit != nil && w.addRoutes(c, []string{method})
	}
}

func actixTo(w *walker, c *call) bool {
	return w.addRoutes(c, []string{cmp.Or(c.on.method, AnyMethod)})
}
