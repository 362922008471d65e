package symbols

import (
	"slices"
	"strings"

	"stele-context/internal/graph/web"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
	"stele-context/internal/tools/render"
)

var RoutesTool = call.Declare(call.Tool{
	Name: "get_routes", Group: "symbols", Mode: call.Standard, ReadOnly: true,
	Description: "A web application's HTTP routes, with their full paths and handlers.",
	Example:     "get-routes --route /api/users",
	Text:        render.As(printRoutes),
}, getRoutes)

type routesArgs struct {
	Route  string   `json:"route" help:"Only routes that hold this text, or that answer this request."`
	Path   []string `json:"path" help:"Only handlers in these folders or globs; ! excludes."`
	Limit  int      `json:"limit" is:"limit" help:"How many rows; as many as fit unless set."`
	Offset int      `json:"offset" help:"Rows to skip."`
}

// Routes is the result of get_routes.
type Routes struct {
	Total int        `json:"total"`
	Rows  []RouteRow `json:"rows"`
}

// A RouteRow stands at the handler. Its Symbol is "" if that is written in place or was not found.
type RouteRow struct {
	Method string `json:"method"`
	Route  string `json:"route"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Symbol string `json:"symbol"`
}

func getRoutes(c *call.Call, args *routesArgs) (result Routes, err error) {
	paths, err := plain.ParsePaths(c, args.Path)
	if err != nil {
		return result, err
	}
	app := c.Code().Web()
	var answering []*web.Route
	if url, ok := web.ParseURL(args.Route); ok {
		answering, _ = app.Match(url)
	}
	all := app.All()
	routes := slices.DeleteFunc(slices.Clone(all), func(r *web.Route) bool {
		holds := strings.Contains(strings.ToLower(r.String()), strings.ToLower(args.Route))
		return !holds && !slices.Contains(answering, r) || !paths.Holds(app.Handler(r).File)
	})
	if len(all) == 0 {
		c.Notice("No file outside tests declares a route in a known framework.")
	} else if slices.ContainsFunc(routes, func(r *web.Route) bool { return strings.Contains(r.Path, web.Unknown) }) {
		c.Notice("%s is a prefix that the source does not give.", web.Unknown)
	}
	result.Total = len(routes)
	result.Rows, err = call.Page(c, "rows", len(routes), args.Offset, args.Limit, func(i int) (RouteRow, error) {
		handler := app.Handler(routes[i])
		row := RouteRow{Method: routes[i].Method, Route: textfile.Clip(routes[i].Path, call.MaxNameBytes), Path: handler.File.Path(), Line: handler.Line}
		if handler.Index >= 0 {
			row.Symbol = handler.QualifiedName()
		}
		return row, nil
	})
	return result, err
}

func printRoutes(p *render.Printer, r Routes) {
	if r.Total == 0 {
		p.Line(render.Plain, "No routes.")
	}
	for _, row := range r.Rows {
		p.Put(render.Plain, row.Method+" "+row.Route+" ")
		p.Location(row.Path, row.Line)
		p.Tag(render.NameStyle, row.Symbol)
		p.Newline()
	}
}
