package rif

import "stele-context/internal/extract/lang"

// An order says where a declaration puts its name.
type order uint8

const (
	beforeColon order = iota // mut count: int
	afterType                // const int *count
	beforeType               // count int
)

// A dialect is the little that must be known of a language beyond its symbols and its mask.
type dialect struct {
	order     order
	hyphens   bool // names may hold hyphens
	commands  bool // a statement that starts with a word calls it, without brackets
	bareHeads bool // parameters may follow a function's name without brackets
	selectors bool // parameters may be written label:(type)name
	patterns  bool // = in a parameter binds a name and gives no default
	sends     bool // whatever follows a dot is a call
	compares  bool // = mostly compares
	anyCase   bool // keywords may be in any letter case
	markup    bool // name={...} and name="..." are attributes
}

func dialectOf(language *lang.Language) dialect {
	switch language.Name {
	case "c", "cpp", "java", "csharp", "dart":
		return dialect{order: afterType}
	case "objc":
		return dialect{order: afterType, selectors: true}
	case "go":
		return dialect{order: beforeType}
	case "sql":
		return dialect{order: beforeType, compares: true, anyCase: true}
	case "ruby":
		return dialect{commands: true, bareHeads: true, sends: true}
	case "elixir":
		return dialect{commands: true, patterns: true}
	case "haskell":
		return dialect{bareHeads: true}
	case "bash", "powershell":
		return dialect{hyphens: true, commands: true, anyCase: language.Name == "powershell"}
	}
	return dialect{markup: language.Family == "js"}
}

func isReceiver(name string) bool { return name == "self" || name == "cls" || name == "this" }

// isDeclarer reports whether a new variable's name comes after the word.
func isDeclarer(word string) bool {
	switch word {
	case "let", "var", "val", "const", "local", "mut", "for":
		return true
	}
	return false
}

// isKeyword takes a lower-case word. One list serves all languages, so it leaves out words such as
// type and match, which are keywords in one and telling names in another.
func isKeyword(word string) bool {
	switch word {
	case "and", "as", "async", "await", "begin", "break", "case", "catch", "class", "cond", "const",
		"continue", "def", "default", "defer", "defmodule", "defp", "defstruct", "do", "done", "elif",
		"else", "elseif", "elsif", "end", "ensure", "enum", "esac", "except", "export", "extends", "false",
		"fi", "finally", "fn", "for", "foreach", "fun", "func", "function", "goto", "if", "impl", "import",
		"in", "interface", "is", "lambda", "let", "local", "mut", "new", "nil", "none", "not", "null", "of",
		"or", "private", "protected", "pub", "public", "raise", "rescue", "return", "self", "sizeof",
		"static", "struct", "super", "switch", "synchronized", "then", "this", "throw", "true", "try",
		"typeof", "unless", "until", "using", "val", "var", "void", "when", "where", "while", "with", "yield":
		return true
	}
	return false
}

func isBuiltin(name string) bool {
	switch name {
	case "Array", "Boolean", "Err", "Number", "Object", "Ok", "Some", "String", "alias", "any", "append",
		"assert", "assert_eq", "bool", "byte", "cap", "char", "cls", "dict", "double", "echo", "enumerate",
		"float", "float32", "float64", "getattr", "hasattr", "int", "int32", "int64", "isinstance", "len",
		"list", "long", "make", "max", "min", "panic", "print", "printf", "println", "puts", "range",
		"require", "rune", "set", "sorted", "str", "string", "tuple", "uint", "uint32", "uint64", "unwrap",
		"use", "vec", "zip":
		return true
	}
	return false
}
