package notes

import (
	"slices"

	"stele-context/internal/memory/anchor"
	"stele-context/internal/memory/store"
)

// maxFormer bounds how many places a note keeps, besides its first and its latest.
const maxFormer = 4

// placesOf returns the anchors that a note may go back to, the earliest first.
func placesOf(n store.Note) []store.Anchor { return append([]store.Anchor{n.Anchor}, n.Former...) }

func isOnePlace(a, b store.Anchor) bool { return a.Path == b.Path && a.Symbol == b.Symbol }

// anchorOf returns the anchor to follow in this checkout: the earliest place that holds the note's code,
// or else the latest. So a move on another branch, or in another worktree, does not take the note away.
func anchorOf(finder *anchor.Finder, n store.Note) store.Anchor {
	latest := n.Where()
	if n.Former == nil && isOnePlace(n.Anchor, latest) {
		return latest
	}
	for _, a := range placesOf(n) {
		if isOnePlace(a, latest) && finder.IsInPlace(latest) {
			break
		}
		if finder.IsInPlace(a) {
			return a
		}
	}
	return latest
}

// moved returns a note with a new latest anchor, and with the place that it leaves among its former ones.
func moved(finder *anchor.Finder, n store.Note, to *store.Anchor) store.Note {
	if from := n.Where(); !isOnePlace(from, *to) {
		former := slices.Clone(n.Former)
		if i := slices.IndexFunc(former, func(a store.Anchor) bool { return isOnePlace(a, from) }); i >= 0 {
			former[i] = from
		} else {
			former = append(former, from)
		}
		// What stands beside the note's code is a copy of it.
		former = slices.DeleteFunc(former, func(a store.Anchor) bool { return !isOnePlace(a, *to) && finder.IsInPlace(a) })
		n.Former = former[max(0, len(former)-maxFormer):]
	}
	n.Latest = to
	return n
}
