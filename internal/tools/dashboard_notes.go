package tools

import (
	"stele-context/internal/memory/coord"
	"stele-context/internal/memory/store"
)

var dashboardNotesTool = declare(Tool{
	Name: "dashboard_notes", ReadOnly: true,
	Description: "A page of notes, newest first, with their number.",
}, dashboardNotes)

var dashboardLocksTool = declare(Tool{
	Name: "dashboard_locks", ReadOnly: true, ownView: true,
	Description: "The locks that are held, the first to expire first.",
}, dashboardLocks)

const notesPerPage = 50

type dashboardNotesArgs struct {
	Text   string `json:"text" help:"List only notes that hold this, in any letter case."`
	Offset int    `json:"offset" help:"Notes to skip."`
}

func dashboardNotes(c *call, args *dashboardNotesArgs) (Capped[NoteRow], error) {
	rows, err := listNotes(c, noteFilter{text: args.Text}, notePage{notesPerPage, args.Offset})
	return Capped[NoteRow]{c.paged.total, rows}, err
}

// A HeldLock is a locked file and its holder.
type HeldLock struct {
	Path string `json:"path"`
	Holder
}

func dashboardLocks(c *call, _ *struct{}) (Capped[HeldLock], error) {
	var locks []HeldLock
	err := c.recall(func(tx *store.Tx) error {
		for _, l := range coord.HeldLocks(tx, store.Now()) {
			locks = append(locks, HeldLock{l.Path, holderOf(l.Lock)})
		}
		return nil
	})
	return capped(locks, maxListedFiles, func(l HeldLock) HeldLock { return l }), err
}
