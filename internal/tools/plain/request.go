package plain

import (
	"slices"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/graph/web"
	"stele-context/internal/tools/call"
)

// Handlers returns the handlers that answer a text such as "POST /owners/7/pets". isRequest says that
// the text can be nothing else. Without a method it may be a path, so it must then fit a route whole.
func Handlers(c *call.Call, text string) (handlers []resolve.Definition, isRequest bool) {
	url, ok := web.ParseURL(text)
	if !ok {
		return nil, false
	}
	app := c.Code().Web()
	routes, isWhole := app.Match(url)
	for _, route := range routes {
		handler := app.Handler(route)
		known := slices.ContainsFunc(handlers, func(d resolve.Definition) bool { return d.Is(handler) && d.Line == handler.Line })
		if !known && (isWhole || url.HasMethod()) {
			handlers = append(handlers, handler)
		}
	}
	return handlers, url.HasMethod()
}
