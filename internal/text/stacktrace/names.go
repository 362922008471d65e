package stacktrace

import (
	"net/url"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// cleanPath turns a printed path or URL into a path with forward slashes.
func cleanPath(path string) string {
	path = strings.ReplaceAll(path, `\`, "/")
	if scheme, rest, ok := strings.Cut(path, "://"); ok && len(scheme) > 1 {
		rest, _, _ = strings.Cut(rest, "?")
		_, path, _ = strings.Cut(rest, "/")
		if plain, err := url.PathUnescape(path); err == nil {
			path = strings.ReplaceAll(plain, `\`, "/")
		}
		if scheme == "file" {
			path = "/" + path
		} else if _, inProject, ok := strings.Cut("/"+path, "/./"); ok {
			path = inProject
		}
	}
	if len(path) > 2 && path[0] == '/' && path[2] == ':' {
		return path[1:] // "/C:/src", from a URL or from Maven
	}
	return path
}

var (
	// generated is a part of a name that a compiler added: Go's closures, Rust's hash, C++'s qualifier.
	generated = lazyregexp.New(`^(?:(?:func|gowrap|deferwrap|range)?\d+|h[0-9a-f]{16}|const)$`)
	// csharpWrapper holds the method that an async body, an iterator or a lambda was written in.
	csharpWrapper = lazyregexp.New(`<(\w+)>\$?>?[bdg]__`)
	// nameless is a function whose printed name holds only that of its class or namespace.
	nameless = lazyregexp.New(`\.<anonymous>|\{closure[:}](?:$|[^}])|\boperator\b|^block .*in <`)
)

// bareName reduces a name such as "pkg.(*Tree[...]).Walk.func1" to "Walk".
func bareName(name string) string {
	if strings.ContainsAny(name, "<{") || strings.Contains(name, "operator") {
		if m := csharpWrapper().FindStringSubmatch(name); m != nil {
			return m[1]
		}
		if nameless().MatchString(name) {
			return ""
		}
	}
	name = strings.TrimSuffix(strings.TrimSuffix(name, "..ctor"), "..cctor")
	name = dropBrackets(strings.ReplaceAll(name, "->", "."))
	parts := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(`.:#/\*- `, r) })
	for _, part := range slices.Backward(parts) {
		if !generated().MatchString(part) {
			part, _, _ = strings.Cut(part, "`") // .NET's count of type parameters
			return part
		}
	}
	return ""
}

// dropBrackets removes brackets of every kind with what they hold.
func dropBrackets(s string) string {
	var kept strings.Builder
	depth := 0
	for _, r := range s {
		switch {
		case strings.ContainsRune("(<[{", r):
			depth++
		case strings.ContainsRune(")>]}", r):
			depth = max(depth-1, 0)
		case depth == 0:
			kept.WriteRune(r)
		}
	}
	return kept.String()
}

// jvmFolder gives "com/a/" for "com.a.B.run".
func jvmFolder(method string) string {
	parts := strings.Split(method, ".")
	if len(parts) <= 2 || strings.Contains(method, `\`) {
		return ""
	}
	return strings.Join(parts[:len(parts)-2], "/") + "/"
}

// jvmName gives "run" for "com.a.B.lambda$run$0". A constructor has the name of its class.
func jvmName(method string) string {
	parts := strings.Split(method, ".")
	classes, name := strings.Split(parts[len(parts)-2], "$"), parts[len(parts)-1]
	anonymous := func(class string) bool { return strings.Trim(class, "0123456789") == "" }
	// Kotlin compiles a lambda in B.run to the class B$run$1.
	if (name == "invoke" || name == "invokeSuspend") && len(classes) > 2 && anonymous(classes[len(classes)-1]) {
		name = classes[slices.IndexFunc(classes[2:], anonymous)+1]
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "lambda$"), "access$")
	name, _, _ = strings.Cut(name, "$")
	if name == "<init>" || name == "new" {
		name = classes[len(classes)-1]
	}
	if name == "<clinit>" || name == "static" || anonymous(name) {
		return ""
	}
	return name
}
