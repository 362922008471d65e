package index

import (
	"math/bits"

	"stele-context/internal/sys/osfile"
)

// An interner numbers byte strings and keeps a value for each. A build looks up every word of
// every file, so keys live in one slice, out of the garbage collector's sight, and most
// compare as a single integer.
type interner[V any] struct {
	// A slot holds the top half of a key's hash above its number plus one.
	slots   []uint64
	entries []interned[V]
	keys    []byte
}

type interned[V any] struct {
	head        uint64
	start, size uint32
	value       V
}

// headOf returns the first eight bytes of key, padded with zeros.
func headOf(key []byte) uint64 {
	if cap(key) < 8 {
		var padded [8]byte
		copy(padded[:], key)
		return le.Uint64(padded[:])
	}
	head := le.Uint64(key[:8])
	if len(key) < 8 {
		head &= 1<<(8*uint(len(key))) - 1
	}
	return head
}

func mix(a, b uint64) uint64 {
	hi, lo := bits.Mul64(a^0x9e3779b97f4a7c15, b^0xd6e8feb86659fd93)
	return hi ^ lo
}

// intern returns the number of key and its hash, which is the same in every build.
func (t *interner[V]) intern(key []byte) (id uint32, hash uint64, added bool) {
	head := headOf(key)
	hash = mix(head, uint64(len(key)))
	for i := 8; i < len(key); i += 8 {
		hash = mix(hash, le.Uint64(key[min(i, len(key)-8):]))
	}
	if 2*len(t.entries) >= len(t.slots) {
		t.resize(max(1024, 2*len(t.slots)))
	}
	tag, mask := hash>>32, uint64(len(t.slots)-1)
	i := tag & mask
	for ; t.slots[i] != 0; i = (i + 1) & mask {
		if t.slots[i]>>32 != tag {
			continue
		}
		id = uint32(t.slots[i]) - 1
		e := &t.entries[id]
		if e.head == head && int(e.size) == len(key) && (len(key) <= 8 || string(t.key(id)) == string(key)) {
			return id, hash, false
		}
	}
	t.entries = append(t.entries, interned[V]{head: head, start: uint32(len(t.keys)), size: uint32(len(key))})
	t.keys = append(t.keys, key...)
	t.slots[i] = tag<<32 | uint64(len(t.entries))
	return uint32(len(t.entries) - 1), hash, true
}

func (t *interner[V]) key(id uint32) []byte {
	e := &t.entries[id]
	return t.keys[e.start : e.start+e.size]
}

func (t *interner[V]) value(id uint32) *V { return &t.entries[id].value }

func (t *interner[V]) expect(keys int) {
	t.entries, t.keys = reserve(t.entries, keys), reserve(t.keys, 16*keys)
	t.resize(max(1024, len(t.slots), 1<<bits.Len(uint(keys))))
}

// reserve makes room in a table that a build reads at random or fills once.
func reserve[T any](table []T, n int) []T {
	if cap(table)-len(table) >= n {
		return table
	}
	grown := make([]T, len(table), len(table)+n)
	osfile.UseHugePages(grown)
	copy(grown, table)
	return grown
}

func (t *interner[V]) resize(slots int) {
	old := t.slots
	t.slots = reserve([]uint64{}, slots)[:slots]
	mask := uint64(len(t.slots) - 1)
	for _, slot := range old {
		if slot != 0 {
			i := slot >> 32 & mask
			for t.slots[i] != 0 {
				i = (i + 1) & mask
			}
			t.slots[i] = slot
		}
	}
}

// reset empties the table and keeps its memory.
func (t *interner[V]) reset() {
	clear(t.slots)
	t.entries, t.keys = t.entries[:0], t.keys[:0]
}
