package backup_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"

	"stele-context/internal/memory/transfer"
	"stele-context/internal/tools"
	"stele-context/internal/tools/backup"
	"stele-context/internal/tools/call"
)

func newPlainProject(t *testing.T) oldProject {
	p := newOldProject(t)
	p.must(os.RemoveAll(p.path(".stele-context")))
	return p
}

func (p oldProject) ask(tool, args string) {
	p.Helper()
	r := call.Request{Tool: tool}
	p.must(json.Unmarshal([]byte(args), &r.Args))
	_, err := p.host.Call(p.Context(), r)
	p.must(err)
}

func (p oldProject) note(text string) {
	p.ask("annotations", `{"action": "create", "target": "cart.py", "content": "`+text+`"}`)
}

func (p *oldProject) restart() {
	p.host.Close()
	p.host = tools.NewHost(call.Options{Project: p.root})
	p.Cleanup(p.host.Close)
}

func (p oldProject) git(args ...string) {
	p.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		p.Skip("needs git")
	}
	p.must(exec.Command("git", append([]string{"-C", p.root}, args...)...).Run())
}

func TestNotesOutliveGitInitAndGitClean(t *testing.T) {
	for name, c := range map[string]struct{ hasMarker, restarts bool }{
		"a server": {true, false}, "commands": {true, true}, "a folder with no marker": {false, true},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlainProject(t)
			if !c.hasMarker {
				p.must(os.Remove(p.path(".stele-context.toml")))
			}
			p.note("First.")
			p.note("Second.")
			p.git("init")
			if c.restarts {
				p.restart()
			}
			p.ask("delete_annotation", `{"annotation_id": 2}`)
			p.note("Third.")
			p.git("clean", "-fdx", ".stele-context")
			p.restart()
			b, _ := p.memory()
			p.wantNotes(b, "1 document cart.py# First.", "3 document cart.py# Third.")
		})
	}
}

func TestAFormerMemoryJoinsOneThatHasNotes(t *testing.T) {
	p := newPlainProject(t)
	p.git("init")
	p.note("In git.")
	p.must(os.Rename(p.path(".git"), p.path(".away")))
	p.restart()
	p.note("Outside.")
	p.must(os.Rename(p.path(".away"), p.path(".git")))
	p.restart()
	b, notices := p.memory()
	p.wantNotes(b, "1 document cart.py# In git.", "2 document cart.py# Outside.")
	if _, later := p.memory(); !strings.Contains(notices, "carried over") || later != "" {
		t.Errorf("the notices are %q, and then %q", notices, later)
	}
}

func TestASecondCarryBringsOnlyWhatIsNew(t *testing.T) {
	p := newPlainProject(t)
	p.note("Deleted.")
	p.note("Kept.")
	p.git("init")
	p.ask("delete_annotation", `{"annotation_id": 1}`)
	p.must(os.Rename(p.path(".git"), p.path(".away")))
	p.restart()
	p.must(os.Rename(p.path("cart.py"), p.path("basket.py")))
	p.ask("annotations", `{"action": "create", "target": "basket.py", "content": "New."}`)
	p.must(os.Rename(p.path(".away"), p.path(".git")))
	p.restart()
	b, _ := p.memory()
	p.wantNotes(b, "2 document cart.py# Kept.", "3 document basket.py# New.")
}

func TestNotesOutliveGitInitInAFolderAbove(t *testing.T) {
	for _, c := range []struct{ folder, workingDir string }{{"web", "."}, {"apps/web", "apps/web"}} {
		t.Run(c.folder, func(t *testing.T) {
			p := newPlainProject(t)
			p.must(os.Remove(p.path(".stele-context.toml")))
			p.write(c.folder+"/package.json", "{}")
			p.write(c.folder+"/cart.py", "def pay():\n    pass\n")
			inner := oldProject{t, p.path(c.folder), p.host}
			inner.restart()
			inner.note("Inner.")
			p.git("init")
			t.Chdir(p.path(c.workingDir))
			p.restart()
			b, notices := p.memory()
			p.wantNotes(b, "1 document "+c.folder+"/cart.py# Inner.")
			if !strings.Contains(notices, "carried over") {
				t.Errorf("the notices are %q", notices)
			}
		})
	}
}

func TestAMemoryThatTheRepositoryShipsIsNotCarriedOver(t *testing.T) {
	p := newPlainProject(t)
	p.note("Planted.")
	p.git("init")
	p.git("add", "-f", ".stele-context/memory")
	p.restart()
	b, _ := p.memory()
	p.wantNotes(b)
}

func TestAnEditedNoteIsNotImportedTwice(t *testing.T) {
	from, to := newPlainProject(t), newPlainProject(t)
	from.note("Theirs.")
	to.note("Ours.")
	send := func(edit *strings.Replacer) transfer.Counts {
		var text []byte
		_, err := backup.Export(from.host, t.Context(), "", func(b []byte) error { text = b; return nil })
		from.must(err)
		reply, err := backup.Import(to.host, t.Context(), "backup", bytes.NewReader([]byte(edit.Replace(string(text)))))
		to.must(err)
		return reply.Value.(transfer.Counts)
	}
	asItIs := strings.NewReplacer()
	send(asItIs)
	byHand := send(strings.NewReplacer("Theirs.", "By hand."))
	from.ask("update_annotation", `{"annotation_id": 1, "content": "Edited there.", "target": "ship.py"}`)
	there := send(asItIs)
	to.ask("update_annotation", `{"annotation_id": 2, "content": "Edited here."}`)
	for _, got := range []transfer.Counts{byHand, there, send(asItIs)} {
		if got.Total() != 0 || got.Differing != 1 {
			t.Errorf("an import did %+v", got)
		}
	}
	b, _ := to.memory()
	to.wantNotes(b, "1 document cart.py# Ours.", "2 document cart.py# Edited here.")
}
