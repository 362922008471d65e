package graph

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/sys/order"
)

// fewestFolders is the least that a diagram of folders must show to say more than a cut one of files.
const fewestFolders = 4

// A Diagram is boxes and the arrows between them. Boxes are named by their paths.
type Diagram struct {
	// Depth is 0 when boxes are files. Otherwise they are folders, cut to that many levels.
	Depth int
	// Arrows has the heaviest first, and then those between the busiest boxes.
	Arrows []Arrow
	// Isolated are the boxes that no arrow touches.
	Isolated []string
}

// An Arrow runs from an importer to what it imports. Weight counts the pairs of files behind it.
type Arrow struct {
	From, To string
	Weight   int
}

// A Selection says which files a diagram is about.
type Selection struct {
	// PathPart must occur in a file's path.
	PathPart string
	// Top, unless 0, keeps that many files: those with the most edges in the whole graph.
	Top             int
	ExcludeIsolated bool
}

// Diagram draws the selected files and the edges among them.
func (g *Graph) Diagram(s Selection) Diagram {
	var nodes []Node
	for n := range Node(g.Len()) {
		if strings.Contains(g.Path(n), s.PathPart) {
			nodes = append(nodes, n)
		}
	}
	if s.Top > 0 {
		order.Stable(nodes, func(a, b Node) int { return g.Degree(b) - g.Degree(a) })
		nodes = nodes[:min(s.Top, len(nodes))]
		slices.Sort(nodes)
	}
	var arrows []Arrow
	var boxes []string
	for _, from := range nodes {
		if !s.ExcludeIsolated {
			boxes = append(boxes, g.Path(from))
		}
		for _, to := range g.Out(from) {
			if _, selected := slices.BinarySearch(nodes, to); selected {
				arrows = append(arrows, Arrow{g.Path(from), g.Path(to), 1})
			}
		}
	}
	return newDiagram(0, arrows, boxes)
}

func newDiagram(depth int, arrows []Arrow, boxes []string) Diagram {
	touches := map[string]int{}
	for _, a := range arrows {
		touches[a.From]++
		touches[a.To]++
	}
	order.Sort(arrows, func(a, b Arrow) int {
		return cmp.Or(b.Weight-a.Weight, touches[b.From]+touches[b.To]-touches[a.From]-touches[a.To],
			strings.Compare(a.From, b.From), strings.Compare(a.To, b.To))
	})
	slices.Sort(boxes)
	return Diagram{depth, arrows, slices.DeleteFunc(slices.Compact(boxes), func(box string) bool { return touches[box] > 0 })}
}

// Len counts the rows by which a diagram is cut: its arrows, then its isolated boxes.
func (d Diagram) Len() int { return len(d.Arrows) + len(d.Isolated) }

// Part returns up to n rows, from offset on.
func (d Diagram) Part(offset, n int) Diagram {
	start, arrows := min(offset, d.Len()), len(d.Arrows)
	end := start + min(n, d.Len()-start)
	return Diagram{d.Depth, d.Arrows[min(start, arrows):min(end, arrows)], d.Isolated[max(0, start-arrows):max(0, end-arrows)]}
}

// Boxes returns every box, in order.
func (d Diagram) Boxes() []string {
	boxes := map[string]bool{}
	for _, box := range d.Isolated {
		boxes[box] = true
	}
	for _, a := range d.Arrows {
		boxes[a.From], boxes[a.To] = true, true
	}
	return slices.Sorted(maps.Keys(boxes))
}

// Simplified merges files into folders, and those into their parents, until the diagram fits.
// It stops early, with one that does not fit, where the next step would leave too little to see.
func (d Diagram) Simplified(fits func(Diagram) bool) Diagram {
	depth := 1
	for _, file := range d.Boxes() {
		depth = max(depth, strings.Count(file, "/"))
	}
	for ; depth > 0 && !fits(d); depth-- {
		merged := d.byFolder(depth)
		if linked := merged.Part(0, len(merged.Arrows)); len(linked.Boxes()) < fewestFolders {
			break
		}
		d = merged
	}
	return d
}

func (d Diagram) byFolder(depth int) Diagram {
	folders := map[string]string{}
	for _, box := range d.Boxes() {
		// A folder's box ends in a slash, so this is the folder itself.
		parts := strings.Split(path.Dir(box), "/")
		folders[box] = strings.Join(parts[:min(depth, len(parts))], "/") + "/"
	}
	weights := map[[2]string]int{}
	for _, a := range d.Arrows {
		if from, to := folders[a.From], folders[a.To]; from != to {
			weights[[2]string{from, to}] += a.Weight
		}
	}
	var arrows []Arrow
	for ends, weight := range weights {
		arrows = append(arrows, Arrow{ends[0], ends[1], weight})
	}
	return newDiagram(depth, arrows, slices.Collect(maps.Values(folders)))
}
