package routes

import (
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
)

func init() {
	dialects["js"] = &dialect{frameworks: []*framework{nest, expressAndItsKind}, byPlace: nextRoutes}
}

// Express, Fastify, Hono and Koa agree in all that matters here.
var expressAndItsKind = &framework{
	signs:     []string{`express"`, "express'", "express.", "express(", "astify", "Hono", "Router(", "router.", "app.get(", "app.post(", "app.use(", "(req, res"},
	receivers: []string{"app", "router", "route", "routes", "server", "fastify", "instance", "express"},
	calls: withVerbs(strings.ToLower, verb, map[string]action{
		"express": construct(0), "fastify": construct(0), "Fastify": construct(0), "Hono": construct(0), "OpenAPIHono": construct(0),
		"Router": construct(Part), "all": verb(AnyMethod), "on": verbs,
		"use": forEachPath(mount), "register": either(autoload, mount), "basePath": group, "prefix": group, "route": either(fastifyRoute, routeOrMount),
	}),
}

// autoload reads the options of @fastify/autoload.
func autoload(w *walker, c *call) bool {
	dir := c.args.option("dir")
	if dir == nil {
		return false
	}
	folder := strings.TrimPrefix(w.path(dir), "${__dirname}")
	if parts := dir[len(dir)-1].kids; parts != nil {
		folder = parts[len(parts)-1].text
	}
	prefix := argumentsOf(at(c.args.option("options"), 0)).option("prefix")
	w.add(c, c.on, Fact{Kind: Mount, Flags: InFolder, Path: w.path(prefix), Target: folder})
	return true
}

func fastifyRoute(w *walker, c *call) bool {
	if c.args.option("url", "path") == nil {
		return false
	}
	if c.args.option("handler") == nil { // It is a method of the literal.
		c.block = c.args[0].tokens[0].kids
	}
	return routeOr(AnyMethod)(w, c)
}

// routeOrMount tells Express's route(path), which verbs follow, from Hono's route(path, app).
func routeOrMount(w *walker, c *call) bool {
	if len(c.args) > 1 {
		return mount(w, c)
	}
	return group(w, c)
}

var nest = &framework{
	signs:       []string{"@nestjs"},
	calls:       map[string]action{"setGlobalPrefix": globalPrefix},
	annotations: withVerbAnnotations(capitalised, map[string]annotation{"Controller": {}, "All": {method: AnyMethod}}),
}

// nextRoutes returns the routes that Next.js makes of the files under app and pages.
func nextRoutes(name string, symbols []lang.Symbol) (facts []Fact) {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	top := slices.IndexFunc(parts[:len(parts)-1], func(part string) bool { return part == "app" || part == "pages" })
	if top < 0 || slices.ContainsFunc(parts[top:], func(part string) bool { return strings.HasPrefix(part, "_") }) {
		return nil
	}
	f := Fact{Flags: ByPlace, Line: 1, Method: "GET", Target: path.Dir(strings.TrimSuffix(path.Join(parts[:top]...)+"/", "src/") + "x")}
	stem, segments := parts[len(parts)-1], parts[top+1:]
	if parts[top] == "app" || stem == "index" {
		segments = segments[:len(segments)-1]
	}
	for _, segment := range segments {
		// Groups and slots only sort the files.
		if !strings.HasPrefix(segment, "(") && !strings.HasPrefix(segment, "@") {
			f.Path += "/" + segment
		}
	}
	switch {
	case parts[top] == "app" && stem == "route":
		for _, s := range symbols {
			if s.Parent < 0 && slices.Contains(Methods, s.Name) {
				f.Flags, f.Line, f.HandlerLine, f.Method = ByPlace|OnHandler, s.Line, s.Line, s.Name
				facts = append(facts, f)
			}
		}
		return facts
	case parts[top] == "app" && stem != "page":
		return nil
	case parts[top] == "pages" && parts[top+1] == "api":
		f.Method = AnyMethod
	}
	return []Fact{f}
}
