package index

import (
	"cmp"
	"slices"
)

const (
	// A segment is rewritten when more than this share of its text is dead.
	maxDeadShare = 0.25
	// Segments with less text than smallBytes are merged once there are more than maxSmall.
	smallBytes = 4 << 20
	maxSmall   = 4
	// tinyBytes of text is merged without regard to the size of its neighbours.
	tinyBytes = 64 << 10
)

// A Compaction names segments to replace by indexing their live files again. Extraction is nearly
// as quick as merging postings would be, and needs no second way to write a segment.
type Compaction struct {
	Files    []File
	segments []*Segment
}

// PlanCompaction returns the work that would keep the view small and quick, or nil for none.
func (v *View) PlanCompaction() *Compaction {
	var chosen, small []*part
	for i := range v.parts {
		p := &v.parts[i]
		if dead := p.total.Bytes - p.live.Bytes; dead > tinyBytes && float64(dead) > maxDeadShare*float64(p.total.Bytes) {
			chosen = append(chosen, p)
		} else if p.live.Bytes < smallBytes {
			small = append(small, p)
		}
	}
	if len(small) > maxSmall {
		// Each file is rewritten only when its segment grows by half, so the work stays logarithmic.
		slices.SortFunc(small, func(a, b *part) int { return cmp.Compare(a.live.Bytes, b.live.Bytes) })
		size := tinyBytes
		for i, p := range small {
			if i >= 2 && p.live.Bytes > 2*size {
				break
			}
			chosen = append(chosen, p)
			size += p.live.Bytes
		}
	}
	if chosen == nil {
		return nil
	}
	c := &Compaction{}
	for _, p := range chosen {
		c.segments = append(c.segments, p.Segment)
		for f := range p.fileCount() {
			if !p.isDead(f) {
				c.Files = append(c.Files, p.file(f))
			}
		}
	}
	slices.SortFunc(c.Files, ByPath)
	return c
}

// Compacted returns the view with the rebuilt segments in place of those that c named. The view
// may be later than the one that c was planned on: files replaced or removed since then stay so.
func (v *View) Compacted(c *Compaction, rebuilt []*Segment) *View {
	parts := slices.DeleteFunc(slices.Clone(v.parts), func(p part) bool { return slices.Contains(c.segments, p.Segment) })
	for _, s := range rebuilt {
		var outdated []int
		for n := range s.fileCount() {
			if f, ok := v.Find(string(s.path(n))); !ok || !slices.Contains(c.segments, f.part.Segment) {
				outdated = append(outdated, n)
			}
		}
		parts = append(parts, newPart(s).without(outdated))
	}
	return newView(parts)
}
