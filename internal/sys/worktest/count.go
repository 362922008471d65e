package worktest

import "reflect"

// Only instrumented source calls the functions in this file.

var steps int

// Add counts n steps and returns n.
func Add(n int) int {
	steps += n
	return n
}

func length(v any) int {
	if v := reflect.ValueOf(v); v.Kind() == reflect.String || v.Kind() == reflect.Slice {
		return v.Len()
	}
	return 0
}

// Whole counts every element of a string or slice.
func Whole[S any](s S) S {
	steps += length(s)
	return s
}

// Append counts the copying in s += tail, and returns tail.
func Append[S any](s, tail S) S {
	steps += length(s)
	return Whole(tail)
}

// Index counts the elements before the first match.
func Index[S, X any](index func(S, X) int, s S, x X) int {
	at := index(s, x)
	if at < 0 {
		Whole(s)
	}
	steps += at + 1
	return at
}

// LastIndex counts the elements after the last match.
func LastIndex[S, X any](lastIndex func(S, X) int, s S, x X) int {
	at := lastIndex(s, x)
	steps += length(s) - at
	return at
}

// Cut counts the elements before the separator.
func Cut[S any](cut func(S, S) (S, S, bool), s, separator S) (before, after S, found bool) {
	before, after, found = cut(s, separator)
	return Whole(before), after, found
}

// Trim counts the elements that are taken off.
func Trim[S any](trim func(S, string) S, s S, cutset string) S {
	return trimmed(s, trim(s, cutset))
}

// TrimSpace counts the elements that are taken off.
func TrimSpace[S any](trim func(S) S, s S) S { return trimmed(s, trim(s)) }

func trimmed[S any](s, rest S) S {
	steps += length(s) - length(rest)
	return rest
}
