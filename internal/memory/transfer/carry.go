package transfer

import (
	"bytes"
	"encoding/json"
	"slices"

	"stele-context/internal/memory/store"
)

// Carried has, by folder, the state in which a former memory of the project was carried over.
var Carried = store.Table[string]{Name: "carried"}

// Carry adds to a memory what a former one holds. An empty memory gets every row of every table, and
// another the rows of an export that it lacks.
func Carry(to, from *store.Tx) error {
	if len(to.Tables()) == 0 {
		for _, name := range from.Tables() {
			copyTable(to, from, name)
		}
		return nil
	}
	text, _, err := Export(from)
	if err != nil {
		return err
	}
	bundle, err := Parse(bytes.NewReader(text))
	if err != nil {
		return err
	}
	Merge(to, bundle)
	if slices.Contains(from.Tables(), store.Overrides.Name) {
		copyTable(to, from, store.Overrides.Name)
	}
	return nil
}

// copyTable copies the rows whose keys are free.
func copyTable(to, from *store.Tx, name string) {
	table := store.Table[json.RawMessage]{Name: name}
	for key, row := range table.All(from) {
		if _, taken := table.Get(to, key); !taken {
			table.Put(to, key, row)
		}
	}
}
