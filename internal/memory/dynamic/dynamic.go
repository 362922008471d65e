// Package dynamic keeps the symbols that agents register because they exist only at run time, such
// as hooks and generated methods. Each belongs to the agent that registered it.
package dynamic

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/memory/store"
	"stele-context/internal/sys/order"
)

// The roles of a symbol.
const (
	Definition = "definition"
	Reference  = "reference"
)

// Normalize fills in a symbol's defaults, and refuses one without a name or with an unknown role.
func Normalize(s store.DynamicSymbol) (store.DynamicSymbol, error) {
	s.Name, s.Kind = strings.TrimSpace(s.Name), cmp.Or(s.Kind, "function")
	s.Role = cmp.Or(strings.ToLower(strings.TrimSpace(s.Role)), Definition)
	switch {
	case s.Name == "":
		return s, errors.New("name is missing")
	case s.Role != Definition && s.Role != Reference:
		return s, fmt.Errorf("role must be definition or reference, not %q", s.Role)
	}
	return s, nil
}

// Register numbers and stores the symbols that are not there already.
func Register(tx *store.Tx, symbols []store.DynamicSymbol) {
	known := map[store.DynamicSymbol]bool{}
	for _, s := range store.DynamicSymbols.All(tx) {
		s.ID = 0
		known[s] = true
	}
	for _, s := range symbols {
		if !known[s] {
			known[s] = true
			s.ID = store.DynamicSymbols.NextID(tx)
			store.DynamicSymbols.Put(tx, store.Key(s.ID), s)
		}
	}
}

// Remove deletes an agent's symbols. It returns their number, and the agents that still have some, sorted.
func Remove(tx *store.Tx, agent string) (removed int, others []string) {
	owners := map[string]bool{}
	for key, s := range store.DynamicSymbols.All(tx) {
		if s.Agent == agent {
			store.DynamicSymbols.Delete(tx, key)
			removed++
		} else {
			owners[s.Agent] = true
		}
	}
	return removed, slices.Sorted(maps.Keys(owners))
}

// List returns an agent's symbols by name, or everyone's if agent is "".
func List(tx *store.Tx, agent string) []store.DynamicSymbol {
	return byName(tx, func(s store.DynamicSymbol) bool { return agent == "" || s.Agent == agent })
}

// Find returns the definitions of a name and the references to it. The name may be qualified by a container.
func Find(tx *store.Tx, name string) (definitions, references []store.DynamicSymbol) {
	last := lang.LastSegment(name)
	container := strings.TrimRight(strings.TrimSuffix(name, last), ".:#->")
	named := func(s store.DynamicSymbol) bool {
		return s.Name == name || s.Name == last && s.Container != "" && s.Container == container
	}
	for _, s := range byName(tx, named) {
		if s.Role == Reference {
			references = append(references, s)
		} else {
			definitions = append(definitions, s)
		}
	}
	return definitions, references
}

// ChunkID returns the id that stands for a symbol's chunk, as it has none.
func ChunkID(s store.DynamicSymbol) string { return "runtime:" + s.Agent + ":" + s.Name }

func byName(tx *store.Tx, wanted func(store.DynamicSymbol) bool) (symbols []store.DynamicSymbol) {
	for _, s := range store.DynamicSymbols.All(tx) {
		if wanted(s) {
			symbols = append(symbols, s)
		}
	}
	order.Sort(symbols, func(a, b store.DynamicSymbol) int { return cmp.Or(cmp.Compare(a.Name, b.Name), a.ID-b.ID) })
	return symbols
}
