// Package number turns a condition into a number, for a field of flags or a term of a sum.
package number

// If returns value when the condition holds, and otherwise 0.
func If[T ~uint8 | ~int | ~uint64 | ~float32](condition bool, value T) T {
	if condition {
		return value
	}
	return 0
}
