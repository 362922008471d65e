// Package order sorts as package slices does, with one copy of the code for all types. Each type
// that slices sorts adds about 15 KB to the program, whose size has a limit. Use that where speed matters.
package order

import (
	"iter"
	"slices"
	"sort"
)

// Sort sorts a list.
func Sort[S ~[]E, E any](list S, compare func(a, b E) int) {
	sort.Slice(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}

// Stable sorts a list and keeps equal elements in their order.
func Stable[S ~[]E, E any](list S, compare func(a, b E) int) {
	sort.SliceStable(list, func(i, j int) bool { return compare(list[i], list[j]) < 0 })
}

// Sorted collects values and sorts them.
func Sorted[E any](values iter.Seq[E], compare func(a, b E) int) []E {
	list := slices.Collect(values)
	Sort(list, compare)
	return list
}
