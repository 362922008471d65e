package dynamic

import (
	"slices"
	"testing"

	"stele-context/internal/memory/memorytest"
	"stele-context/internal/memory/store"
)

func TestNormalizeFillsDefaultsOrRefuses(t *testing.T) {
	want := store.DynamicSymbol{Name: "on_save", Kind: "function", Role: Definition}
	if got, err := Normalize(store.DynamicSymbol{Name: " on_save "}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
	for _, s := range []store.DynamicSymbol{{Name: " "}, {Name: "a", Role: "caller"}} {
		if _, err := Normalize(s); err == nil {
			t.Errorf("%+v was accepted", s)
		}
	}
}

func TestSymbolsAreStoredOnceFoundByContainerAndRemovedByAgent(t *testing.T) {
	hook := store.DynamicSymbol{Agent: "planner", Name: "save", Container: "Hooks", Role: Definition}
	caller := store.DynamicSymbol{Agent: "tester", Name: "save", Role: Reference}
	use := memorytest.NewStore(t)
	use(func(tx *store.Tx) { Register(tx, []store.DynamicSymbol{hook, hook}) })
	use(func(tx *store.Tx) {
		Register(tx, []store.DynamicSymbol{hook, caller})
		for name, want := range map[string][2]int{"save": {1, 1}, "Hooks.save": {1, 0}, "Hooks::save": {1, 0}, "Other.save": {0, 0}} {
			if defs, refs := Find(tx, name); [2]int{len(defs), len(refs)} != want {
				t.Errorf("%s: got %+v and %+v", name, defs, refs)
			}
		}
		if removed, others := Remove(tx, "planner"); removed != 1 || !slices.Equal(others, []string{"tester"}) {
			t.Errorf("removed %d, leaving %q", removed, others)
		}
		if all, planners := List(tx, ""), List(tx, "planner"); len(all) != 1 || len(planners) != 0 {
			t.Errorf("left are %+v, of them the planner's %+v", all, planners)
		}
	})
}
