package lookup

import "sync"

// A Memo computes each key's value once, however many goroutines ask. The zero value is ready.
type Memo[K comparable, V any] struct {
	mu     sync.RWMutex
	values map[K]func() V
}

// Get returns the key's value. compute may ask for other keys, but never, in a cycle, for its own.
func (m *Memo[K, V]) Get(key K, compute func() V) V {
	m.mu.RLock()
	value := m.values[key]
	m.mu.RUnlock()
	if value != nil {
		return value()
	}
	m.mu.Lock()
	if m.values == nil {
		m.values = map[K]func() V{}
	}
	if value = m.values[key]; value == nil {
		value = sync.OnceValue(compute)
		m.values[key] = value
	}
	m.mu.Unlock()
	return value()
}

// A Site is a specifier as written in one folder, which is all that most answers depend on.
type Site struct{ Dir, Specifier string }
