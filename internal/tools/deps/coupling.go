package deps

import (
	"cmp"
	"slices"

	"stele-context/internal/graph"
	"stele-context/internal/sys/order"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/render"
)

var CouplingTool = call.Declare(call.Tool{
	Name: "coupling", Group: "symbols", Mode: call.Lite, ReadOnly: true,
	InWorktrees: true,
	Description: "The files that share most symbols with a file, in both directions. Use to choose what to read beside it.",
	Example:     "coupling src/db.ts",
	Text:        render.As(printCoupling),
}, coupling)

// shownShared is how many symbols or consumers a row of coupling names.
const shownShared = 8

type couplingArgs struct {
	DocumentPath string `json:"document_path" is:"required" alias:"document" help:"The file."`
	Mode         string `json:"mode" default:"edges" enum:"edges,co_consumers" help:"Files that share symbols with it, or files that its users also use."`
	nameFilter
	Limit  int `json:"limit" is:"limit" help:"How many files; as many as fit unless set."`
	Offset int `json:"offset" help:"Files to skip."`
}

// Coupling is the result of coupling.
type Coupling struct {
	DocumentPath string        `json:"document_path"`
	CoupledFiles []CoupledFile `json:"coupled_files"`
	TotalCoupled int           `json:"total_coupled"`
	Hint         string        `json:"hint,omitempty"`
}

// A CoupledFile shares symbols, or consumers, with another. Its score is its count against the best.
type CoupledFile struct {
	Path                string   `json:"path"`
	Direction           string   `json:"direction"`
	SharedSymbols       []string `json:"shared_symbols,omitempty"`
	SharedSymbolCount   int      `json:"shared_symbol_count,omitempty"`
	SharedConsumers     []string `json:"shared_consumers,omitempty"`
	SharedConsumerCount int      `json:"shared_consumer_count,omitempty"`
	EdgeCount           int      `json:"edge_count"`
	Score               float64  `json:"semantic_score"`
}

func coupling(c *call.Call, args *couplingArgs) (Coupling, error) {
	f, err := c.File(args.DocumentPath)
	if err != nil {
		return Coupling{}, err
	}
	var rows []CoupledFile
	if args.Mode == "co_consumers" {
		g, n, err := Node(c, args.DocumentPath)
		if err != nil {
			return Coupling{}, err
		}
		for other, consumers := range g.CoConsumers(n) {
			rows = append(rows, CoupledFile{
				Path: g.Path(other), Direction: "co_consumed", EdgeCount: len(consumers),
				SharedConsumers: paths(g, consumers[:min(len(consumers), shownShared)]), SharedConsumerCount: len(consumers),
			})
		}
	} else {
		warnOfImports(c, f)
		couplings, err := graph.Couplings(c.Ctx, c.Code(), f, args.keeps(c.View.View))
		if err != nil {
			return Coupling{}, err
		}
		for _, other := range couplings {
			rows = append(rows, coupledFile(other))
		}
	}
	order.Sort(rows, func(a, b CoupledFile) int { return cmp.Or(b.EdgeCount-a.EdgeCount, cmp.Compare(a.Path, b.Path)) })
	for i := range rows {
		rows[i].Score = call.Round(float64(rows[i].EdgeCount)/float64(rows[0].EdgeCount), 3)
	}
	result := Coupling{DocumentPath: f.Path(), CoupledFiles: call.PageOf(c, "coupled_files", rows, args.Offset, args.Limit), TotalCoupled: len(rows)}
	if len(rows) == 0 {
		result.Hint = "Only resolved references count here. find_references also lists uses that match by name."
	}
	return result, nil
}

func coupledFile(other *graph.Coupling) CoupledFile {
	row := CoupledFile{Path: other.File.Path(), Direction: "bidirectional", EdgeCount: len(other.Used) + len(other.Offered)}
	if other.Offered == nil {
		row.Direction = "depends_on"
	} else if other.Used == nil {
		row.Direction = "depended_on_by"
	}
	var names []string
	for _, d := range slices.Concat(other.Used, other.Offered) {
		names = append(names, d.QualifiedName())
	}
	slices.Sort(names)
	names = slices.Compact(names)
	row.SharedSymbols, row.SharedSymbolCount = names[:min(len(names), shownShared)], len(names)
	return row
}
