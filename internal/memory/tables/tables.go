// Package tables counts and empties the tables of a memory, whatever they hold.
package tables

import (
	"encoding/json"
	"slices"

	"stele-context/internal/memory/legacy"
	"stele-context/internal/memory/store"
	"stele-context/internal/memory/transfer"
)

// Rows returns the number of rows in each table that has ever had one.
func Rows(tx *store.Tx) map[string]int {
	rows := map[string]int{}
	for _, name := range tx.Tables() {
		rows[name] = store.Table[json.RawMessage]{Name: name}.Len(tx)
	}
	return rows
}

// Counts sums up what a memory holds.
type Counts struct {
	Sessions, Notes, Runs, DynamicSymbols int
	KVBytes                               int
	// LockHolders counts the agents of the HeldLocks.
	HeldLocks, ExpiredLocks, LockHolders int
	Conflicts                            int
	// LastConflictAt is nil if there was none.
	LastConflictAt *float64
}

// Count returns the counts, with the locks as they stand at the time now.
func Count(tx *store.Tx, now float64) Counts {
	c := Counts{
		Sessions: store.Sessions.Len(tx), Notes: store.Notes.Len(tx), Runs: store.Runs.Len(tx),
		DynamicSymbols: store.DynamicSymbols.Len(tx), Conflicts: store.Conflicts.Len(tx),
	}
	for _, entry := range store.KV.All(tx) {
		c.KVBytes += len(entry.Data)
	}
	holders := map[string]bool{}
	for _, l := range store.Locks.All(tx) {
		if l.Held(now) {
			c.HeldLocks++
			holders[l.Agent] = true
		} else {
			c.ExpiredLocks++
		}
	}
	c.LockHolders = len(holders)
	for _, conflict := range store.Conflicts.All(tx) {
		if c.LastConflictAt == nil || conflict.At > *c.LastConflictAt {
			c.LastConflictAt = &conflict.At
		}
	}
	return c
}

// keptTables outlive Empty, so that no id is given out twice and rows that were brought over do not come back.
var keptTables = []string{"counters", legacy.Imported.Name, legacy.Marks.Name, transfer.Carried.Name, transfer.CarriedRows.Name}

// Empty deletes all that agents and people stored. It has the form that [store.Store.Update] takes.
func Empty(tx *store.Tx) error {
	for _, name := range tx.Tables() {
		if slices.Contains(keptTables, name) {
			continue
		}
		table := store.Table[json.RawMessage]{Name: name}
		for key := range table.All(tx) {
			table.Delete(tx, key)
		}
	}
	return nil
}
