package routes

func init() { dialects["csharp"] = &dialect{frameworks: []*framework{aspNet}} }

var aspNet = &framework{
	signs: []string{"[Http", "[Route", ".MapG", ".MapP", ".MapDelete"}, extended: true, relative: true, slashEscapes: true,
	calls: withVerbs(func(method string) string { return "Map" + capitalised(method) }, verb, map[string]action{"MapGroup": group}),
	annotations: withVerbAnnotations(func(method string) string { return "Http" + capitalised(method) },
		map[string]annotation{"Route": {}, "RoutePrefix": {}}),
}
