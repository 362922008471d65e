package backup_test

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stele-context/internal/memory/transfer"
	"stele-context/internal/tools"
	"stele-context/internal/tools/backup"
	"stele-context/internal/tools/call"
)

const steleSample = "../../../testdata/stele-1.5"

// An oldProject is a copy of the project that Stele 1.5 indexed, with its store.
type oldProject struct {
	*testing.T
	root string
	host *call.Host
}

func newOldProject(t *testing.T) oldProject {
	t.Setenv("HOME", t.TempDir())
	t.Setenv("USERPROFILE", t.TempDir())
	t.Setenv("STELE_CONTEXT_STORAGE_DIR", "")
	p := oldProject{T: t, root: t.TempDir()}
	p.must(os.CopyFS(p.root, os.DirFS(steleSample)))
	p.must(os.Rename(p.path("storage"), p.path(".stele-context")))
	p.write(".stele-context.toml", "")
	p.host = tools.NewHost(call.Options{Project: p.root})
	t.Cleanup(p.host.Close)
	return p
}

func (p oldProject) must(err error) {
	p.Helper()
	if err != nil {
		p.Fatal(err)
	}
}

func (p oldProject) path(name string) string { return filepath.Join(p.root, name) }

func (p oldProject) write(name, text string) {
	p.must(errors.Join(os.MkdirAll(filepath.Dir(p.path(name)), 0o777), os.WriteFile(p.path(name), []byte(text), 0o666)))
}

// memory returns what the project remembers, and the notices of reading it.
func (p oldProject) memory() (b *transfer.Bundle, notices string) {
	reply, err := backup.Export(p.host, p.Context(), "", func(text []byte) (err error) {
		b, err = transfer.Parse(bytes.NewReader(text))
		return err
	})
	p.must(err)
	return b, strings.Join(reply.Notes.Notices, "\n")
}

func (p oldProject) migrate() backup.Migrated {
	reply, err := backup.Migrate(p.host, p.Context())
	p.must(err)
	return reply.Value.(backup.Migrated)
}

func (p oldProject) wantNotes(b *transfer.Bundle, want ...string) {
	p.Helper()
	var got []string
	for _, n := range b.Notes {
		got = append(got, fmt.Sprintf("%d %s %s#%s %.31s", n.ID, n.TargetType, n.Anchor.Path, n.Anchor.Symbol, n.Content))
	}
	if !slices.Equal(got, want) {
		p.Errorf("the notes are\n%s", strings.Join(got, "\n"))
	}
}

const (
	editedInLog = "1 document cart.py# Totals are rounded once, after "
	longNote    = "4 document ship.py# Überlänge Überlänge Überlänge Ü"
	addedInLog  = "5 chunk ship.py#postage Written after the last checkpoi"
)

func TestFirstUseImportsAllThatSteleStored(t *testing.T) {
	p := newOldProject(t)
	// Long enough that each definition is a chunk of its own today, and every old offset is wrong.
	cart, err := os.ReadFile(p.path("cart.py"))
	p.must(err)
	filler := "def other():\n" + strings.Repeat("    print('a line of some other function')\n", 30) + "\n\n"
	p.write("cart.py", strings.ReplaceAll(strings.Replace(string(cart), "class Invoice", filler+"class Invoice", 1), "\n", "\r\n"))
	b, notices := p.memory()
	if !strings.Contains(notices, "Imported 14 rows") {
		t.Errorf("the notices are %q", notices)
	}
	p.wantNotes(b, editedInLog, "2 chunk cart.py#Invoice Rates change every April.", longNote, addedInLog)
	said := map[string]string{}
	for _, e := range b.Enrichments {
		said[e.Anchor.Path+"#"+e.Anchor.Symbol] = fmt.Sprint(e.Summary, e.Notes, e.Text, " ", len(e.Vector))
	}
	if want := map[string]string{
		"cart.py#Invoice":       "Works out tax and the amount due. 0",
		"cart.py#add_item":      `{"risk":"mutates the cart"} 0`,
		"ship.py#postage":       " 128",
		"memory:refund-policy#": "Refunds go back to the original card. 128",
	}; !maps.Equal(said, want) {
		t.Errorf("the enrichments are %q", said)
	}
	got := fmt.Sprintln(b.Notes[0].Tags, b.DynamicSymbols[0].Agent, b.DynamicSymbols[0].Name, b.Sessions[0].Turns,
		b.KV[0].Anchor.Symbol, string(b.KV[0].Data), b.Searches[0].Pattern, b.Reads[0].Path, b.Runs[0].Reason)
	if want := "[money gotcha] plugin:pay on:checkout 1 add_item {\"seen\":true} quantity cart.py before lunch\n"; got != want {
		t.Errorf("got %s", got)
	}
	if again := p.migrate(); again.Migrated || again.Present > 0 {
		t.Errorf("a second import did %+v", again)
	}
	for _, name := range []string{"stele_context.db", "stele_context.db-wal"} {
		before, beforeErr := os.ReadFile(filepath.Join(steleSample, "storage", name))
		after, afterErr := os.ReadFile(p.path(".stele-context/" + name))
		if p.must(errors.Join(beforeErr, afterErr)); !bytes.Equal(before, after) {
			t.Errorf("%s has changed", name)
		}
	}
}

func TestMigratePicksUpLaterRowsAndKeepsLostChunksOnTheirPath(t *testing.T) {
	p := newOldProject(t)
	p.write("cart.py", "def rewritten():\n    pass\n")
	p.must(os.Rename(p.path(".stele-context/stele_context.db-wal"), p.path(".stele-context/later")))
	if first := p.migrate(); first.Added["notes"] != 3 || first.KeptOnPath != 3 {
		t.Errorf("the first import did %+v", first)
	}
	p.must(os.Rename(p.path(".stele-context/later"), p.path(".stele-context/stele_context.db-wal")))
	if second := p.migrate(); second.Total() != 1 {
		t.Errorf("the second import did %+v", second)
	}
	b, _ := p.memory()
	p.wantNotes(b, "1 document cart.py# Totals are rounded once, at the", "2 document cart.py# Rates change every April.", longNote, addedInLog)
}

func TestASnapshotWinsAndTheDatabaseFillsItsGaps(t *testing.T) {
	p := newOldProject(t)
	p.write(".stele-context/store/migrated-from.txt", "")
	p.write(".stele-context/store/snapshot.json", `{"next_annotation": 4,
		"annotations": [{"id": "1", "path": "cart.py", "target_type": "document", "body": "Reworded."}],
		"chunks": [{"id": "5ee3986b0f39da39c6a0df74274eaff9", "path": "ship.py", "content": "def postage(grams):", "summary": "Newer."}]}`)
	b, _ := p.memory()
	p.wantNotes(b, "1 document cart.py# Reworded.", addedInLog)
	both := func(e transfer.Enrichment) bool { return e.Summary == "Newer." && len(e.Vector) == 128 }
	if !slices.ContainsFunc(b.Enrichments, both) || len(b.Searches) != 1 || len(b.KV) != 1 {
		t.Errorf("the gaps were not filled: %.200v", b)
	}
}

func TestADamagedKVFileIsReportedAndCanFollowLater(t *testing.T) {
	p := newOldProject(t)
	const name = ".stele-context/kv_cache/monday/19b68e872ec94c78259cd1ebe8a0d32c_turn0.kv"
	sound, err := os.ReadFile(p.path(name))
	p.must(err)
	p.write(name, "not zlib")
	if b, notices := p.memory(); len(b.KV) != 0 || len(b.Notes) != 4 || !strings.Contains(notices, "1 of Stele's KV values") {
		t.Errorf("%d KV values, %d notes and the notices %q", len(b.KV), len(b.Notes), notices)
	}
	p.write(name, string(sound))
	if later := p.migrate(); !maps.Equal(later.Added, map[string]int{"kv": 1}) {
		t.Errorf("the second import did %+v", later)
	}
}

func TestAnExportRestoresEveryTable(t *testing.T) {
	from, to := newOldProject(t), newOldProject(t)
	to.must(os.RemoveAll(to.path(".stele-context")))
	export := func(p oldProject) (text []byte) {
		_, err := backup.Export(p.host, t.Context(), "", func(b []byte) error { text = b; return nil })
		p.must(err)
		return text
	}
	exported := export(from)
	for _, want := range []int{14, 0} {
		reply, err := backup.Import(to.host, t.Context(), "backup", bytes.NewReader(exported))
		to.must(err)
		if got := reply.Value.(transfer.Counts).Total(); got != want || !bytes.Equal(export(to), exported) {
			t.Errorf("%d rows were added, not %d, or they differ from the backup", got, want)
		}
	}
}
