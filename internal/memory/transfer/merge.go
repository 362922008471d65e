// Package transfer moves the durable tables of a memory in and out: as JSON lines, and by a merge
// that overwrites nothing.
package transfer

import (
	"encoding/json"
	"fmt"
	"math"

	"stele-context/internal/memory"
)

// A Bundle is rows on their way into a memory. An id is a wish, and 0 asks for a new one.
type Bundle struct {
	Notes          []memory.Note
	Enrichments    []Enrichment
	DynamicSymbols []memory.DynamicSymbol
	Sessions       []memory.Session
	KV             []memory.KVEntry
	Searches       []memory.Search
	Reads          []memory.Read
	Runs           []memory.Run
}

// An Enrichment comes with its key, which does not follow from its value.
type Enrichment struct {
	Key string `json:"key"`
	memory.Enrichment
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
func Merge(tx *memory.Tx, b *Bundle) Counts {
	m := &merger{tx, Counts{Added: map[string]int{}}}
	m.Renumbered = mergeNumbered(m, memory.Notes, m.withoutEdited(b.Notes),
		func(n *memory.Note) *int { return &n.ID },
		func(n memory.Note) string { return Identity(n.TargetType, n.Target, n.CreatedAt, n.Content) })
	mergeNumbered(m, memory.DynamicSymbols, b.DynamicSymbols,
		func(s *memory.DynamicSymbol) *int { return &s.ID },
		func(s memory.DynamicSymbol) string { s.ID = 0; return Identity(s) })
	mergeNumbered(m, memory.Searches, b.Searches,
		func(*memory.Search) *int { return new(0) },
		func(s memory.Search) string { return Identity(s) })
	mergeNumbered(m, memory.Runs, b.Runs,
		func(r *memory.Run) *int { return &r.ID },
		func(r memory.Run) string { r.ID = 0; return Identity(r) })
	for _, e := range b.Enrichments {
		mergeKeyed(m, memory.Enrichments, e.Key, e.Enrichment)
	}
	for _, s := range b.Sessions {
		mergeKeyed(m, memory.Sessions, s.ID, s)
	}
	for _, e := range b.KV {
		mergeKeyed(m, memory.KV, e.Key(), e)
		// Otherwise the session's next turn would be saved over this one.
		if s, ok := memory.Sessions.Get(tx, e.Session); ok && s.Turns <= e.Turn {
			s.Turns = e.Turn + 1
			memory.Sessions.Put(tx, s.ID, s)
		}
	}
	for _, r := range b.Reads {
		mergeKeyed(m, memory.Reads, r.Key(), r)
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
	tx *memory.Tx
	Counts
}

// withoutEdited drops the notes that the memory has in another wording.
func (m *merger) withoutEdited(notes []memory.Note) (rest []memory.Note) {
	for _, n := range notes {
		own, ok := memory.Notes.Get(m.tx, memory.Key(n.ID))
		edited := own.Content != n.Content && max(own.UpdatedAt, n.UpdatedAt) > n.CreatedAt
		if ok && edited && own.Target == n.Target && own.CreatedAt == n.CreatedAt {
			m.Present++
		} else {
			rest = append(rest, n)
		}
	}
	return rest
}

func mergeKeyed[T any](m *merger, table memory.Table[T], key string, row T) {
	if _, ok := table.Get(m.tx, key); ok {
		m.Present++
		return
	}
	table.Put(m.tx, key, row)
	m.Added[table.Name]++
}

// mergeNumbered adds rows under their own ids where those are free, and returns how many moved.
func mergeNumbered[T any](m *merger, table memory.Table[T], rows []T, id func(*T) *int, identity func(T) string) (moved int) {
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
		if _, taken := table.Get(m.tx, memory.Key(wish)); taken || wish <= 0 || wish > math.MaxInt32 {
			homeless = append(homeless, row)
			continue
		}
		table.Put(m.tx, memory.Key(wish), row)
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
		table.Put(m.tx, memory.Key(next), row)
	}
	return moved
}
