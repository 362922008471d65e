package index

// The keys of the dictionary of words are cut into pages. Each page has a Bloom filter of its
// trigrams, so a search for part of a word reads only the pages that may hold it. A filter also
// covers the longestKey bytes after its page, for the key that straddles the edge.
const (
	pageBytes   = 8 << 10
	filterBits  = 11
	filterBytes = 1 << filterBits / 8
)

// trigramBit returns the bit of a filter for the three bytes at the low end of a window.
func trigramBit(window uint32) uint32 { return (window << 8) * 0x9e3779b1 >> (32 - filterBits) }

// trigramFilters returns the filters of all the pages of keys.
func trigramFilters(keys []byte) (filters []byte) {
	for at := 0; at < len(keys); at += pageBytes {
		var filter [filterBytes]byte
		window := uint32(0)
		for _, b := range keys[at:min(at+pageBytes+longestKey, len(keys))] {
			window = window<<8 | uint32(b)
			bit := trigramBit(window)
			filter[bit/8] |= 1 << (bit % 8)
		}
		filters = append(filters, filter[:]...)
	}
	return filters
}

// trigramBits returns the bits that a page's filter has if the page holds text.
func trigramBits(text string) (bits []uint32) {
	window := uint32(0)
	for i := range len(text) {
		if window = window<<8 | uint32(text[i]); i >= 2 {
			bits = append(bits, trigramBit(window))
		}
	}
	return bits
}

func hasBits(filter []byte, bits []uint32) bool {
	for _, bit := range bits {
		if filter[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}
