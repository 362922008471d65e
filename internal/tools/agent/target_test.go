package agent_test

import (
	"fmt"
	"regexp"
	"stele-context/internal/tools/tooltest"
	"strings"
	"testing"
)

var targetTools = []string{"code_read", "code_uses", "code_trace", "code_impact", "code_notes"}

func TestEveryPrintedPlaceIsATarget(t *testing.T) {
	p := inAgentMode(newShop(t))
	p.Ask("code_notes", `"target":"validate","add":"Pure."`)
	places := map[string]bool{}
	for _, question := range [][2]string{
		{"code_uses", `"target":"save"`}, {"code_read", `"target":["save","README.md"]`}, {"code_search", `"query":"save orders"`},
		{"code_trace", `"target":"handle","depth":3`}, {"code_trace", `"target":"handle","to":"write_bytes"`}, {"code_notes", ""},
	} {
		text := says(t, p, question[0], question[1])
		found := regexp.MustCompile(`[\w/]+\.\w+:\d+(-\d+)?`).FindAllString(text, -1)
		if found == nil {
			t.Errorf("%s prints no place:\n%s", question, text)
		}
		for _, place := range found {
			places[place] = true
		}
	}
	for place := range places {
		for _, tool := range targetTools {
			if _, err := p.Try(tool, fmt.Sprintf(`"target":%q`, place)); err != nil {
				t.Errorf("%s %s: %v", tool, place, err)
			}
		}
	}
}

func TestAWrongTargetGetsTheNearestRightOnes(t *testing.T) {
	p := newShop(t)
	for target, nearest := range map[string]string{
		"chekout":             "shop/app.py:3 checkout",
		"Checkout":            "shop/app.py:3 checkout",
		"writeBytes":          "shop/store.py:9 write_bytes",
		"DiskStore.sav":       "DiskStore.save",
		"Basket.validate":     "shop/app.py:8 validate",
		"shop/app.py:validat": "validate",
		"shop/app.py:keep":    "shop/draft.py:5",
		"shop/stor.py":        "shop/store.py",
		"shop/app.py:99":      "lines 1-12",
	} {
		for _, tool := range targetTools {
			// A name with no definition may still have uses, and then the advice is in the reply.
			if text := textOrError(p, tool, fmt.Sprintf(`"target":%q`, target)); !strings.Contains(text, nearest) {
				t.Errorf("%s %s does not lead to %q: %s", tool, target, nearest, text)
			}
		}
	}
}

func TestAnAccentIsFoundInEitherForm(t *testing.T) {
	forms := []string{"caf\u00e9", "cafe\u0301"}
	for i, saved := range forms {
		p := tooltest.New(t, map[string]string{"a.py": "def " + saved + "():\n    pass\n\n" + saved + "()\n"})
		says(t, p, "code_uses", `"target":"`+forms[1-i]+`"`, "1 call")
		says(t, p, "code_grep", `"pattern":"`+forms[1-i]+`"`, "2 lines, first at a.py:1")
	}
}
