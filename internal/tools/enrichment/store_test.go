package enrichment_test

import (
	"fmt"
	"testing"

	"stele-context/internal/tools/status"
	"stele-context/internal/tools/tooltest"
)

func TestOnlyANewSummaryRenewsAStaleOne(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "def red():\n    return 1\n"})
	planned := func() []status.PlanCandidate {
		return p.Ask("enrichment_plan", `"min_tokens": 0`).Value.(status.EnrichmentPlan).Candidates
	}
	p.Ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "One"`, planned()[0].ChunkID))
	p.Write("a.py", "def red():\n    return 22\n")
	id := planned()[0].ChunkID

	p.Ask("store_chunk_agent_notes", fmt.Sprintf(`"chunk_id": %q, "notes": "Changed"`, id))
	if got := planned(); len(got) != 1 || !got[0].Stale {
		t.Fatalf("a note renewed the summary: %+v", got)
	}
	p.Ask("store_semantic_summary", fmt.Sprintf(`"chunk_id": %q, "summary": "Twenty-two"`, id))
	if got := planned(); len(got) != 0 {
		t.Errorf("still planned: %+v", got)
	}
	if rows := p.Ask("doctor", "").Value.(status.Doctor).DBHealth.TableRows["enrichments"]; rows != 1 {
		t.Errorf("one chunk has %d records", rows)
	}
}
