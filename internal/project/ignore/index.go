package ignore

// Below minIndexed rules, trying each is quicker than looking up a path's n-grams.
const minIndexed = 128

// A gram is up to four consecutive bytes, blind to letter case. 0 is the empty one, which every path has.
type gram uint32

const gramBytes = 4

func (g gram) then(c byte) gram { return g<<8 | gram(c|0x20) }

// A gramIndex lists the numbers of rules, rising, under a gram that every path they match must hold.
type gramIndex map[gram][]int

// add lists a rule under its longest gram, and of those under the one with the fewest rules.
func (x gramIndex) add(number int, glob Glob) {
	var best gram
	bestSize := 0
	for _, name := range glob.names {
		g, size := gram(0), 0
		for _, s := range name.steps {
			if s.literal == 0 {
				g, size = 0, 0
				continue
			}
			g, size = g.then(s.literal), min(size+1, gramBytes)
			if size > bestSize || size == bestSize && len(x[g]) < len(x[best]) {
				best, bestSize = g, size
			}
		}
	}
	x[best] = append(x[best], number)
}

// last returns the highest number among the rules that path may match and that matches accepts, or -1.
func (x gramIndex) last(path string, matches func(number int) bool) int {
	found := -1
	try := func(g gram) {
		numbers := x[g]
		for i := len(numbers) - 1; i >= 0 && numbers[i] > found; i-- {
			if matches(numbers[i]) {
				found = numbers[i]
			}
		}
	}
	try(0)
	for start := range len(path) {
		var g gram
		for i := start; i < min(start+gramBytes, len(path)); i++ {
			g = g.then(path[i])
			try(g)
		}
	}
	return found
}
