package tools_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/tools/tooltest"
)

func TestANulInAStringLeavesSourceAsText(t *testing.T) {
	p := tooltest.New(t, map[string]string{
		"key.ts":   "export function cacheKey(a: string) {\n  return `${a}\x00`\n}\n",
		"video.ts": "G@\x00\x10\x00" + strings.Repeat("\xff", 183),
		"wide.py":  strings.Join(strings.Split("def wide(): pass\n", ""), "\x00"),
	})
	p.ReplyHas("find_definition", `"symbol": "cacheKey"`, `"document_path":"key.ts"`)
	p.ReplyHas("index_status", "", `"binary":2`)
}

func TestTextThatIsNotUTF8ComesWithANotice(t *testing.T) {
	const notice = "Not UTF-8: gbk.c."
	p := tooltest.New(t, map[string]string{
		"gbk.c":   "int sign_in(void) {\n  /* \xb5\xc7\xc2 */\n  return 1;\n}\n",
		"clean.c": "int sign_out(void) { /* \ufffd */ }\n",
	})
	p.ReplyHas("get_symbol", `"name": "sign_in"`, notice)
	p.ReplyHas("get_context", `"document_paths": ["gbk.c"]`, notice)
	p.ReplyHas("code_read", `"target": "sign_in"`, notice)
	p.ReplyHas("code_search", `"query": "sign_in"`, notice)
	p.ReplyHas("search_text", `"pattern": "登录"`, "not UTF-8 (1)")
	if notices := p.Ask("get_symbol", `"name": "sign_out"`).Notes.Notices; notices != nil {
		t.Errorf("a clean file has the notices %q", notices)
	}
}

func TestAStringMayEndInACharacterWhoseLastByteIsABackslash(t *testing.T) {
	for _, value := range []string{"\"\x95\\\"", "f(\"\x95\\\", \"\x94\\\")", "\"say \\\"caf\xe9\\\", {\"", "\"\xe9\\\"a\\\" {\""} {
		p := tooltest.New(t, map[string]string{"a.c": "const char *label = " + value + ";\nint after(void) { return 1; }\n"})
		p.ReplyHas("get_file_outline", `"file": "a.c"`, `"name":"after"`)
	}
}

func TestRankedSearchFindsAnAccentInEitherForm(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "# café 승인\n", "b.py": "# cafe\u0301 \u1109\u1173\u11bc\u110b\u1175\u11ab\n"})
	for _, query := range []string{"café", "CAFE\u0301", "승인", "\u1109\u1173\u11bc인"} {
		p.ReplyHas("search", `"query": "`+query+`"`, `"a.py"`, `"b.py"`)
	}
}

func TestSkippedLinksAreNamed(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": "x = 1\n"})
	for name, target := range map[string]string{"loop": ".", "b.py": "a.py", "shared": t.TempDir()} {
		link := filepath.Join(p.Root, name)
		_ = os.Symlink(target, link) // Wine reports success and makes none.
		if _, err := os.Lstat(link); err != nil {
			t.Skip("no symbolic links here")
		}
		p.ReplyHas("index_status", `"path": "`+name+`"`, `"path":"`+name+`","indexed":false,"reason":"symlink"`)
	}
	if text := p.Ask("code_grep", `"pattern": "nowhere"`).Blocks()[0]; !strings.Contains(text, "Not searched: shared (symlink).") {
		t.Errorf("got %s", text)
	}
}
