package routes

import "strings"

func init() {
	dialects["jvm"] = &dialect{frameworks: []*framework{spring, jaxRS, ktor}, trailingBlocks: true}
}

var spring = &framework{
	signs: []string{"Mapping"},
	annotations: withVerbAnnotations(func(method string) string { return capitalised(method) + "Mapping" },
		map[string]annotation{"RequestMapping": {}, "FeignClient": {isClient: true}}),
}

var jaxRS = &framework{
	signs: []string{".ws.rs."},
	annotations: withVerbAnnotations(strings.ToUpper, map[string]annotation{
		"Path": {needsMethod: true}, "ApplicationPath": {isGlobal: true}, "RegisterRestClient": {isClient: true},
	}),
}

var ktor = &framework{
	signs: []string{"io.ktor.server.routing", "io.ktor.routing"}, bare: true, extended: true, relative: true, receivers: []string{"this"},
	calls: withVerbs(strings.ToLower, ktorVerb, map[string]action{"routing": mount, "route": mount}),
}

// ktorVerb is verb for a call that may lack both a path and a router, as get { } in a function of Route does.
func ktorVerb(method string) action {
	return func(w *walker, c *call) bool {
		c.implicit = new(c.on)
		return c.block != nil && w.addRoutes(c, []string{method})
	}
}
