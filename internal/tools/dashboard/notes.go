package dashboard

import (
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/annotations"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/locks"
)

var DashboardNotesTool = call.Declare(call.Tool{
	Name: "dashboard_notes", ReadOnly: true,
	Description: "A page of notes, newest first, with their number.",
}, dashboardNotes)

var DashboardLocksTool = call.Declare(call.Tool{
	Name: "dashboard_locks", ReadOnly: true, OwnView: true,
	Description: "The locks that are held, the first to expire first.",
}, dashboardLocks)

const notesPerPage = 50

type dashboardNotesArgs struct {
	Text   string `json:"text" help:"List only notes that hold this, in any letter case."`
	Offset int    `json:"offset" help:"Notes to skip."`
}

func dashboardNotes(c *call.Call, args *dashboardNotesArgs) (Capped[call.NoteRow], error) {
	rows, err := annotations.ListNotes(c, annotations.NoteFilter{Text: args.Text}, annotations.NotePage{Limit: notesPerPage, Offset: args.Offset})
	return Capped[call.NoteRow]{c.Paged.Total, rows}, err
}

// A HeldLock is a locked file and its holder.
type HeldLock struct {
	Path string `json:"path"`
	locks.Holder
}

func dashboardLocks(c *call.Call, _ *struct{}) (Capped[HeldLock], error) {
	var held []HeldLock
	err := c.Recall(func(tx *store.Tx) error {
		for _, l := range coord.HeldLocks(tx, store.Now()) {
			held = append(held, HeldLock{l.Path, locks.HolderOf(l.Lock)})
		}
		return nil
	})
	return capped(held, maxListedFiles, func(l HeldLock) HeldLock { return l }), err
}
