// Package growth has functions whose work is known.
package growth

import "strings"

var onEachSuffix = map[string]func(s string){
	"quadratic loop": func(s string) {
		for range s {
		}
	},
	"quadratic search":   func(s string) { _ = strings.IndexByte(s, '\n') },
	"quadratic reverse":  func(s string) { _ = strings.LastIndex(s, "\n") },
	"quadratic count":    func(s string) { _ = strings.Count(s, "a") },
	"quadratic cut":      func(s string) { _, _, _ = strings.Cut(s, "\n") },
	"quadratic trim":     func(s string) { _ = strings.TrimLeft(s, "a") },
	"quadratic append":   func(s string) { _ = append([]byte{}, s...) },
	"quadratic addition": func(s string) { s += "a" },
	"linear search":      func(s string) { _ = strings.IndexByte(s, 'a') },
	"linear prefix":      func(s string) { _ = strings.HasPrefix(s, "a") },
	"linear trim":        func(s string) { _ = strings.TrimSpace(s) },
}
