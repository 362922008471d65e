package tools

import (
	"cmp"
	"slices"

	"stele-context/internal/memory/store"
)

// newestKeys returns the keys of the rows that are wanted, latest first. A nil wanted takes all.
func newestKeys[T any](tx *store.Tx, t store.Table[T], at func(T) float64, wanted func(T) bool) (keys []string) {
	times := map[string]float64{}
	for key, row := range t.All(tx) {
		if wanted == nil || wanted(row) {
			keys, times[key] = append(keys, key), at(row)
		}
	}
	// Of two ids, the longer is the later.
	slices.SortFunc(keys, func(a, b string) int {
		return cmp.Or(cmp.Compare(times[b], times[a]), len(b)-len(a), cmp.Compare(b, a))
	})
	return keys
}

// newestRows is newestKeys for the rows themselves.
func newestRows[T any](tx *store.Tx, t store.Table[T], at func(T) float64, wanted func(T) bool) (rows []T) {
	for _, key := range newestKeys(tx, t, at, wanted) {
		row, _ := t.Get(tx, key)
		rows = append(rows, row)
	}
	return rows
}

// keepNewest holds a table near most rows. It drops a tenth at a time, so that few writes pay for it.
func keepNewest[T any](tx *store.Tx, t store.Table[T], at func(T) float64, most int) {
	if t.Len(tx) < most {
		return
	}
	keys := newestKeys(tx, t, at, nil)
	for _, key := range keys[min(len(keys), most*9/10):] {
		t.Delete(tx, key)
	}
}
