// Package transfer moves the durable tables of a memory in and out: as JSON lines, and by a merge
// that overwrites nothing.
package transfer

import (
	"encoding/json"
	"fmt"
	"math"

	"stele-context/internal/memory/store"
)

// A Bundle is rows on their way into a memory. An id is a wish, and 0 asks for a new one.
type Bundle struct {
	Notes          []store.Note
	Enrichments    []Enrichment
	DynamicSymbols []store.DynamicSymbol
	Sessions       []store.Session
	KV             []store.KVEntry
	Searches       []store.Search
	Reads          []store.Read
	Runs           []store.Run
}

// An Enrichment comes with its key, which does not follow from its value.
type Enrichment struct {
	Key string `json:"key"`
	store.Enrichment
}

// Counts say what a merge did.
type Counts struct {
	// Added counts rows by table.
	Added map[string]int `json:"added"`
	// Present counts the rows that were left out because the memory has them.
	Present int `json:"already_present"`
	// Renumbered counts the notes whose id was taken.
	Renumbered int `json:"renumbered_notes"`
}

// Total returns how many rows were added.
func (c Counts) Total() (total int) {
	for _, n := range c.Added {
		total += n
	}
	return total
}

// Merge adds the rows that the memory lacks.
func Merge(tx *store.Tx, b *Bundle) Counts {
	m := &merger{tx, Counts{Added: map[string]int{}}}
	m.Renumbered = mergeNumbered(m, store.Notes, m.withoutEdited(b.Notes),
		func(n *store.Note) *int { return &n.ID },
		func(n store.Note) string { return Identity(n.TargetType, n.Target, n.CreatedAt, n.Content) })
	mergeNumbered(m, store.DynamicSymbols, b.DynamicSymbols,
		func(s *store.DynamicSymbol) *int { return &s.ID },
		func(s store.DynamicSymbol) string { s.ID = 0; return Identity(s) })
	mergeNumbered(m, store.Searches, b.Searches,
		func(*store.Search) *int { return new(0) },
		func(s store.Search) string { return Identity(s) })
	mergeNumbered(m, store.Runs, b.Runs,
		func(r *store.Run) *int { return &r.ID },
		func(r store.Run) string { r.ID = 0; return Identity(r) })
	for _, e := range b.Enrichments {
		mergeKeyed(m, store.Enrichments, e.Key, e.Enrichment)
	}
	for _, s := range b.Sessions {
		mergeKeyed(m, store.Sessions, s.ID, s)
	}
	for _, e := range b.KV {
		mergeKeyed(m, store.KV, e.Key(), e)
		// Otherwise the session's next turn would be saved over this one.
		if s, ok := store.Sessions.Get(tx, e.Session); ok && s.Turns <= e.Turn {
			s.Turns = e.Turn + 1
			store.Sessions.Put(tx, s.ID, s)
		}
	}
	for _, r := range b.Reads {
		mergeKeyed(m, store.Reads, r.Key(), r)
	}
	return m.Counts
}

// Identity returns a text that is equal for equal values.
func Identity(values ...any) string {
	text, err := json.Marshal(values)
	if err != nil {
		return fmt.Sprint(values...) // Storing such a value fails the transaction.
	}
	return string(text)
}

type merger struct {
	tx *store.Tx
	Counts
}

// withoutEdited drops the notes that the memory has in another wording.
func (m *merger) withoutEdited(notes []store.Note) (rest []store.Note) {
	for _, n := range notes {
		own, ok := store.Notes.Get(m.tx, store.Key(n.ID))
		edited := own.Content != n.Content && max(own.UpdatedAt, n.UpdatedAt) > n.CreatedAt
		if ok && edited && own.Target == n.Target && own.CreatedAt == n.CreatedAt {
			m.Present++
		} else {
			rest = append(rest, n)
		}
	}
	return rest
}

func mergeKeyed[T any](m *merger, table store.Table[T], key string, row T) {
	if _, ok := table.Get(m.tx, key); ok {
		m.Present++
		return
	}
	table.Put(m.tx, key, row)
	m.Added[table.Name]++
}

// mergeNumbered adds rows under their own ids where those are free, and returns how many moved.
func mergeNumbered[T any](m *merger, table store.Table[T], rows []T, id func(*T) *int, identity func(T) string) (moved int) {
	if len(rows) == 0 {
		return 0
	}
	// Counted, so that rows which are alike at their source all arrive.
	present := map[string]int{}
	for _, row := range table.All(m.tx) {
		present[identity(row)]++
	}
	var homeless []T
	highest := 0
	for _, row := range rows {
		if same := identity(row); present[same] > 0 {
			present[same]--
			m.Present++
			continue
		}
		m.Added[table.Name]++
		wish := *id(&row)
		if _, taken := table.Get(m.tx, store.Key(wish)); taken || wish <= 0 || wish > math.MaxInt32 {
			homeless = append(homeless, row)
			continue
		}
		table.Put(m.tx, store.Key(wish), row)
		highest = max(highest, wish)
	}
	if highest > 0 {
		table.Reserve(m.tx, highest)
	}
	for _, row := range homeless {
		if *id(&row) != 0 {
			moved++
		}
		next := table.NextID(m.tx)
		*id(&row) = next
		table.Put(m.tx, store.Key(next), row)
	}
	return moved
}
