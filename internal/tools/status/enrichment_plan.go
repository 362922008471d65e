package status

import (
	"strings"

	"stele-context/internal/index"
	"stele-context/internal/memory/enrich"
	"stele-context/internal/memory/store"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
)

var EnrichmentPlanTool = call.Declare(call.Tool{
	Name: "enrichment_plan", Group: "embeddings", Mode: call.Lite, ReadOnly: true,
	Description: "The largest chunks that have no summary, or a stale one. Answer with bulk_store_summaries.",
	Example:     "enrichment-plan --top-n 5",
}, enrichmentPlan)

const (
	planPreviewBytes = 120
	planMinTokens    = 20
	howToEnrich      = "Read each candidate's lines, then pass {chunk_id: one or two sentences} to bulk_store_summaries."
)

type enrichmentPlanArgs struct {
	TopN      int `json:"top_n" default:"15" is:"limit" alias:"limit" help:"How many chunks; 0 for all."`
	MinTokens int `json:"min_tokens" default:"20" help:"Pass over smaller chunks."`
	Offset    int `json:"offset" help:"Chunks to skip."`
}

// EnrichmentPlan is the result of enrichment_plan.
type EnrichmentPlan struct {
	TopN       int             `json:"top_n"`
	Candidates []PlanCandidate `json:"candidates"`
	PlanTotals
	TotalTokens int `json:"total_tokens"`
}

// PlanTotals says how much is left to summarise.
type PlanTotals struct {
	CandidatesTotal int `json:"candidates_total"`
	// UncoveredTokens sums the candidates.
	UncoveredTokens int     `json:"uncovered_tokens"`
	CoveragePercent float64 `json:"tier2_token_coverage_percent"`
	HowToEnrich     string  `json:"how_to_enrich"`
}

// A PlanCandidate is a chunk that wants a summary. Stale says that it changed after it got one.
type PlanCandidate struct {
	ChunkID      string `json:"chunk_id"`
	DocumentPath string `json:"document_path"`
	StartLine    int    `json:"start_line"`
	EndLine      int    `json:"end_line"`
	TokenCount   int    `json:"token_count"`
	Preview      string `json:"preview"`
	Stale        bool   `json:"stale,omitempty"`
}

func planTotals(b enrich.Backlog) PlanTotals {
	return PlanTotals{len(b.Chunks), b.UncoveredTokens, percentOf(b.CoveredTokens, b.TotalTokens), howToEnrich}
}

func percentOf(part, whole int) float64 {
	return call.Round(100*float64(part)/float64(max(1, whole)), 1)
}

func planCandidate(b enrich.Backlog, reader *index.TextReader, i int) (PlanCandidate, error) {
	chunk := b.Chunks[i]
	text, err := reader.ChunkText(chunk)
	return PlanCandidate{
		ChunkID: chunk.Key(), DocumentPath: chunk.File.Path(), StartLine: chunk.StartLine, EndLine: chunk.EndLine,
		TokenCount: textfile.Tokens(chunk.End - chunk.Start), Stale: b.Stale(chunk),
		Preview: textfile.Clip(strings.Join(strings.Fields(text), " "), planPreviewBytes),
	}, err
}

func enrichmentPlan(c *call.Call, args *enrichmentPlanArgs) (EnrichmentPlan, error) {
	var enriched map[index.ChunkID]enrich.Entry
	err := c.Recall(func(tx *store.Tx) error {
		enriched = enrich.All(tx, c.Anchors())
		return nil
	})
	if err != nil {
		return EnrichmentPlan{}, err
	}
	b := enrich.NewBacklog(c.Ctx, c.View.View, enriched, args.MinTokens)
	plan := EnrichmentPlan{TopN: args.TopN, PlanTotals: planTotals(b), TotalTokens: b.TotalTokens}
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	plan.Candidates, err = call.Page(c, "candidates", len(b.Chunks), args.Offset, args.TopN, func(i int) (PlanCandidate, error) {
		return planCandidate(b, reader, i)
	})
	return plan, err
}
