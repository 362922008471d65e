package agent_test

import (
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/tooltest"
)

func inAgentMode(p *tooltest.Project) *tooltest.Project {
	p.Restart(func(o *call.Options) { o.Mode = call.Agent })
	return p
}

func TestFindGivesNumberedSource(t *testing.T) {
	p := inAgentMode(newShop(t))
	says(t, p, "code_search", `"query":"write_bytes"`, "shop/store.py:", "\n9 def write_bytes(data):")
	omits(t, says(t, p, "code_search", `"query":"save","path":["shop/draft.py"]`, "def save(self):"), "store.py")
	says(t, p, "code_search", `"query":"zeppelin"`, "No good match.")
}

func TestFindMarksTheCutOfALongFunction(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"a.ts": "export const settleInvoices = async (ledger: Ledger) => {\n" + numbered("  await ledger.post('account number %d', ledger.balance())\n", 94) + "}\n",
	})
	says(t, p, "code_search", `"query":"settleInvoices"`, "(trimmed from 1-96)")
	says(t, inAgentMode(p), "code_search", `"query":"settleInvoices"`, "(trimmed from 1-96)")
}
