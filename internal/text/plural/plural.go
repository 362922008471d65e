// Package plural puts a number before the right form of a noun.
package plural

import "fmt"

// Count writes "1 file" or "2 files".
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
