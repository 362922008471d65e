package dashboard

import (
	"slices"

	"stele-context/internal/graph/resolve"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
)

var DashboardDefinitionsTool = call.Declare(call.Tool{
	Name: "dashboard_definitions", ReadOnly: true,
	Description: "The definitions that a name on some line means.",
}, dashboardDefinitions)

type dashboardDefinitionsArgs struct {
	Path string `json:"path" is:"required" help:"The file."`
	Line int    `json:"line" help:"The line that holds the name."`
	Name string `json:"name" is:"required" help:"The name as it is written there."`
}

// Definitions are what a name means or, unless Sure, may mean. A library's name has none.
type Definitions struct {
	Rows []DefinitionRow `json:"rows"`
	Sure bool            `json:"sure"`
}

// A DefinitionRow is one definition. Name is its Symbol without the owner.
type DefinitionRow struct {
	plain.Row
	Name string `json:"name"`
	Kind string `json:"kind"`
}

func dashboardDefinitions(c *call.Call, args *dashboardDefinitionsArgs) (Definitions, error) {
	f, err := c.File(args.Path)
	if err != nil {
		return Definitions{}, err
	}
	noteUnsearched(c)
	result := Definitions{Rows: []DefinitionRow{}, Sure: true}
	add := func(defs ...resolve.Definition) {
		for _, d := range defs {
			if row := (DefinitionRow{plain.RowOf(d), d.Name, d.Kind.String()}); !slices.Contains(result.Rows, row) {
				result.Rows = append(result.Rows, row)
			}
		}
	}
	for i, s := range c.Code().Symbols(f) {
		if s.Line == args.Line && (s.Name == args.Name || s.QualifiedName() == args.Name) {
			add(resolve.Definition{File: f, Index: i, Symbol: s})
			return result, nil
		}
	}
	body := c.Code().Resolver().Open(f)
	for _, ref := range body.Facts.Refs {
		if int(ref.Line) != args.Line || body.Facts.NameOf(ref.Expr) != args.Name {
			continue
		}
		meaning := body.Meaning(ref.Expr)
		defs := meaning.Definitions()
		if meaning.Certainty == resolve.Unknown {
			defs = slices.DeleteFunc(c.Code().Lookup(args.Name), func(d resolve.Definition) bool { return !body.CouldMean(ref.Expr, d) })
		}
		result.Sure = result.Sure && (meaning.Certainty == resolve.Certain || len(defs) == 0)
		add(resolve.Principal(defs)...)
	}
	return result, nil
}

// noteUnsearched names the skipped files that could have changed an answer.
func noteUnsearched(c *call.Call) {
	if text := plain.Unsearched(c, plain.Paths{}); text != "" {
		c.Notice("%s", text)
	}
}
