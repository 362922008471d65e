package tools

import (
	"fmt"
	"testing"
)

func TestOnlyANewSummaryRenewsAStaleOne(t *testing.T) {
	p := newTestProject(t, map[string]string{"a.py": "def red():\n    return 1\n"})
	planned := func() []PlanCandidate {
		return p.ask("enrichment_plan", `"min_tokens": 0`).Value.(EnrichmentPlan).Candidates
	}
	p.ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "One"`, planned()[0].ChunkID))
	p.write("a.py", "def red():\n    return 22\n")
	id := planned()[0].ChunkID

	p.ask("store_chunk_agent_notes", fmt.Sprintf(`"chunk_id": %q, "notes": "Changed"`, id))
	if got := planned(); len(got) != 1 || !got[0].Stale {
		t.Fatalf("a note renewed the summary: %+v", got)
	}
	p.ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "Twenty-two"`, id))
	if got := planned(); len(got) != 0 {
		t.Errorf("still planned: %+v", got)
	}
	if rows := p.ask("doctor", "").Value.(Doctor).DBHealth.TableRows["enrichments"]; rows != 1 {
		t.Errorf("one chunk has %d records", rows)
	}
}
