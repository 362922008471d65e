package exact_test

import (
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools/tooltest"
)

func TestCommonWordsStillFindTheChunkThatHasThemAll(t *testing.T) {
	files := map[string]string{
		"z/dial.go":  "package z\n\nfunc Dial() {\n\tfail(\"connection refused by remote peer\")\n}\n",
		"z/named.go": "package z\n\nfunc RemotePeer() {\n\tnothing()\n}\n",
	}
	for _, word := range []string{"connection", "refused", "remote", "peer"} {
		var text strings.Builder
		for i := range 1200 {
			fmt.Fprintf(&text, "func F%d() {\n\tuse(%s)\n}\n\n", i, word)
		}
		files["a/"+word[:3]+".go"] = text.String()
	}
	p := tooltest.New(t, files)
	// Thousands of chunks have one of the words. The second function lacks the rarest, and is named for others.
	p.ReplyHas("search_code", `"query": "connection refused by remote peer", "limit": 2`, `"name":"Dial"`, `"name":"RemotePeer"`)
}

func TestATableIsFoundByItsWholeNamesAndItsText(t *testing.T) {
	var table strings.Builder
	for i := range 12_000 {
		fmt.Fprintf(&table, "#define DISPLAY_SURFACE_ADDRESSES_%d_MASK 0x%x\n", i, i)
	}
	const key = "q7Zp2Lx9Rt4Vb8Nm3Kc6Wd1"
	p := tooltest.New(t, map[string]string{"regs.h": table.String(), "main.c": "int address(void) {\n\treturn check(\"" + key + "\");\n}\n"})
	const name = "DISPLAY_SURFACE_ADDRESSES_777_MASK"
	p.ReplyHas("code_search", `"query": "`+name+`"`, "#define "+name)
	p.ReplyHas("find_definition", `"symbol": "`+name+`"`, `"line_number":778`)
	p.ReplyHas("search_text", `"pattern": "FACE_ADDRESSES_777_"`, `"match_count":1`)
	p.ReplyHas("search_text", `"pattern": "`+key[3:]+`"`, `"match_count":1`)
	p.WantFirst("display surface", "", "fts", "No chunk holds")
}
