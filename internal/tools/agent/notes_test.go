package agent_test

import "testing"

func TestANoteIsFoundByAllOfItsWordsInAnyOrder(t *testing.T) {
	p := newShop(t)
	says(t, p, "code_notes", `"target":"checkout","add":"Never retry after a timeout."`, "Saved as note 1 on shop/app.py:3 checkout.")
	p.Ask("code_notes", `"add":"A retry is cheap."`)
	omits(t, says(t, p, "code_notes", `"words":"Timeout retry"`, "1 note.", "#1 shop/app.py:3 checkout: Never"), "cheap")
	omits(t, says(t, p, "code_notes", `"target":"checkout"`, "Never"), "cheap")
	p.Ask("code_notes", `"remove":1`)
	omits(t, says(t, p, "code_notes", "", "#2 project: A retry is cheap."), "Never")
	refuses(t, p, "code_notes", `"remove":1`, "no note 1")
	refuses(t, p, "code_notes", `"target":"save","add":"Which?"`, "shop/draft.py:2 Draft.save")
}

func TestANoteShowsBesideItsSymbolInEveryTool(t *testing.T) {
	p := newShop(t)
	const note = "Charges the card."
	p.Ask("code_notes", `"target":"checkout","add":"`+note+`"`)
	for _, question := range [][2]string{
		{"code_read", `"target":"checkout"`}, {"code_read", `"target":"shop/app.py"`}, {"code_read", `"target":"shop/app.py:4-5"`},
		{"code_uses", `"target":"checkout"`}, {"code_uses", `"target":"validate"`},
		{"code_grep", `"pattern":"def checkout"`}, {"code_grep", `"pattern":"valid orders","context":1`},
		{"code_trace", `"target":"checkout"`}, {"code_trace", `"target":"handle"`}, {"code_trace", `"target":"handle","to":"validate"`},
		{"code_impact", `"target":"checkout"`}, {"code_impact", `"target":"validate"`},
		{"code_search", `"query":"checkout"`},
	} {
		says(t, p, question[0], question[1], note)
	}
	omits(t, says(t, p, "code_read", `"target":"validate"`), note)
}
