package annotations_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/tooltest"
)

// steps returns a function of ten lines, of which the first few have been rewritten.
func steps(name string, rewritten int) string {
	text := "def " + name + "(order):\n"
	for i := range 10 {
		if i < rewritten {
			text += fmt.Sprintf("    queue%d.push(job%d, delay%d)\n", i, i, i)
		} else {
			text += fmt.Sprintf("    check%d(order.field%d, limit%d)\n", i, i, i)
		}
	}
	return text
}

func remove(t *testing.T, p *tooltest.Project, name string) {
	t.Helper()
	if err := os.Remove(filepath.Join(p.Root, name)); err != nil {
		t.Fatal(err)
	}
}

func wantPlaces(t *testing.T, p *tooltest.Project, want string) {
	t.Helper()
	var places []string
	for _, n := range p.Ask("get_annotations", "").Value.([]call.NoteRow) {
		places = append(places, fmt.Sprintf("%s:%d stale=%v orphaned=%v", n.DocumentPath, n.Line, n.Stale, n.Orphaned))
	}
	if got := strings.Join(places, "; "); got != want {
		t.Errorf("the notes are at %s, not %s", got, want)
	}
}

func TestNotesFollowCodeThatMovesAndIsThenRewrittenBitByBit(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)})
	chunk := p.RankedRows(`"query": "ship"`)[0].ChunkID
	p.Ask("bulk_annotate", fmt.Sprintf(`"annotations": [{"target": "a.py", "content": "x"}, {"target": "ship", "content": "x"}, {"target": %q, "content": "x"}]`, chunk))
	remove(t, p, "a.py")
	for rewritten := range 11 {
		p.Write("b.py", steps("ship", rewritten))
		p.Ask("get_file_tree", "") // Any call will do.
	}
	remove(t, p, "b.py")
	p.Write("c.py", steps("send", 10))
	p.Restart(nil)
	wantPlaces(t, p, "c.py:1 stale=true orphaned=false; c.py:1 stale=true orphaned=false; c.py:0 stale=true orphaned=false")
}

func TestAnOrphanFindsCodeThatIsPastedLaterAndReturnsWithABranch(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0), "b.py": "x = 1\n"})
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "Needs a lock."`)
	p.Write("a.py", "y = 2\n")
	wantPlaces(t, p, "a.py:0 stale=false orphaned=true")
	p.Write("b.py", "x = 1\n"+steps("ship", 0))
	p.ReplyHas("get_symbol", `"name": "ship"`, "Needs a lock.")
	p.Write("a.py", steps("ship", 0))
	p.Write("b.py", "x = 1\n")
	p.ReplyHas("get_symbol", `"name": "ship"`, "Needs a lock.")
	wantPlaces(t, p, "a.py:1 stale=false orphaned=false")
}

func TestNotesReturnFromACopyWhenTheirCodeIsRestored(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)})
	p.Ask("bulk_annotate", `"annotations": [{"target": "a.py", "content": "On the file."}, {"target": "ship", "content": "Needs a lock."}]`)
	for rewritten := range 11 {
		p.Write("a.py", steps("ship", rewritten))
		p.Ask("get_file_tree", "")
	}
	p.Write("old.py", steps("ship", 10))
	p.Write("a.py", "")
	for range 2 { // The second call finds nothing changed.
		wantPlaces(t, p, "old.py:1 stale=true orphaned=false; old.py:0 stale=true orphaned=false")
	}
	p.Write("a.py", steps("ship", 10))
	p.ReplyHas("get_context", `"document_paths": ["a.py"]`, "Needs a lock.", "On the file.")
	wantPlaces(t, p, "a.py:1 stale=true orphaned=false; a.py:0 stale=true orphaned=false")
	p.Write("a.py", steps("ship", 0))
	wantPlaces(t, p, "a.py:1 stale=false orphaned=false; a.py:0 stale=false orphaned=false")
}

func TestEachWorktreeShowsANoteOnItsOwnCode(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	p, linked := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)}), filepath.Join(t.TempDir(), "linked")
	git := func(args ...string) {
		t.Helper()
		if out, err := exec.Command("git", append([]string{"-C", p.Root, "-c", "user.name=t", "-c", "user.email=t@example.com"}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %v: %v: %s", args, err, out)
		}
	}
	git("init")
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "Needs a lock."`)
	git("add", "a.py")
	git("commit", "-m", "Add ship")
	git("worktree", "add", linked)
	git("-C", linked, "rm", "a.py")
	if err := os.WriteFile(filepath.Join(linked, "b.py"), []byte(steps("send", 0)), 0o666); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		p.Restart(func(o *call.Options) { o.Project = linked })
		p.ReplyHas("get_symbol", `"name": "send"`, "Needs a lock.")
		wantPlaces(t, p, "b.py:1 stale=true orphaned=false")
		p.Restart(func(o *call.Options) { o.Project = p.Root })
		p.ReplyHas("get_symbol", `"name": "ship"`, "Needs a lock.")
		wantPlaces(t, p, "a.py:1 stale=false orphaned=false")
	}
}

func TestALaterLookAlikeDoesNotInheritANoteWithItsFile(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)})
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "x"`)
	p.Write("b.py", strings.Replace(steps("refund", 0), "check9", "not check9", 1))
	remove(t, p, "a.py")
	wantPlaces(t, p, "b.py:0 stale=false orphaned=true")
	p.Write("a.py", steps("ship", 0))
	wantPlaces(t, p, "a.py:1 stale=false orphaned=false")
}

func TestAMethodGoesWithItsFileRatherThanToANewSibling(t *testing.T) {
	class := func(name string, methods ...string) string {
		return "class " + name + strings.ReplaceAll(":\n"+strings.Join(methods, ""), "\n", "\n    ")
	}
	p := tooltest.New(t, map[string]string{"a.py": class("A", steps("ship", 0), steps("send", 10))})
	p.Ask("annotations", `"action": "create", "target": "A.ship", "content": "x"`)
	remove(t, p, "a.py")
	p.Write("b.py", class("B", steps("ship", 0), steps("send", 10)))
	p.Write("c.py", class("C", steps("ship", 0)))
	wantPlaces(t, p, "b.py:2 stale=false orphaned=false")
}

func TestACopyMadeAfterTheNoteDoesNotInheritIt(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)})
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "x"`)
	p.Write("a.py", steps("ship", 0)+steps("refund", 1))
	wantPlaces(t, p, "a.py:1 stale=false orphaned=false")
	p.Write("a.py", steps("refund", 1))
	wantPlaces(t, p, "a.py:0 stale=false orphaned=true")
}

func TestEveryReplySaysThatTheCodeHasChanged(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0)})
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "Needs a xylophone."`)
	check := func(want bool) {
		t.Helper()
		for tool, args := range map[string]string{
			"get_annotations": "", "map": "", "code_notes": "", "get_symbol": `"name": "ship"`, "search": `"query": "xylophone"`,
			"get_context": `"document_paths": ["a.py"]`, "code_read": `"target": "ship"`, "code_search": `"query": "ship"`,
		} {
			reply := p.Ask(tool, args)
			text := string(reply.JSON) + fmt.Sprint(reply.Value)
			says := strings.Contains(text, `"stale":true`) || strings.Contains(text, "the code has changed since")
			if !strings.Contains(text, "xylophone") || says != want {
				t.Errorf("%s should show the note with stale=%v:\n%s", tool, want, text)
			}
		}
	}
	check(false)
	p.Write("a.py", steps("ship", 1))
	check(true)
	p.Ask("update_annotation", `"annotation_id": 1, "tags": ["music"]`)
	check(true)
	p.Ask("update_annotation", `"annotation_id": 1, "content": "Still needs a xylophone."`)
	check(false)
}

func TestUpdateGivesANoteAnotherTarget(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.py": steps("ship", 0), "b.py": "\n" + steps("send", 10)})
	p.Ask("annotations", `"action": "create", "target": "ship", "content": "Needs a lock."`)
	p.ReplyHas("annotations", `"action": "update", "annotation_id": 1, "target": "send"`, `"updated":true`)
	p.ReplyHas("get_symbol", `"name": "send"`, "Needs a lock.")
	if _, err := p.Try("annotations", `"action": "update", "annotation_id": 1, "target": "missing", "content": "Lost."`); err == nil {
		t.Error("a target that does not exist was accepted")
	}
	p.ReplyHas("get_annotations", "", `"target":"send"`, "Needs a lock.")
	p.Ask("update_annotation", `"annotation_id": 1, "target": "a.py"`)
	p.ReplyHas("get_annotations", "", `"target":"a.py","target_type":"document"`)
}

func TestANoteGoesToAMethodRatherThanAFieldOfItsName(t *testing.T) {
	p := tooltest.New(t, map[string]string{"a.php": "<?php\nclass A\n{\n    protected $open;\n\n    public function open()\n    {\n    }\n}\n"})
	p.Ask("annotations", `"action": "create", "target": "A.open", "content": "x"`)
	wantPlaces(t, p, "a.php:6 stale=false orphaned=false")
}
