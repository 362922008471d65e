package sqlite

import (
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// columns are those of one table, by lower-case name.
type columns map[string]column

type column struct {
	position int
	// isRowid marks an INTEGER PRIMARY KEY, which a row stores as NULL.
	isRowid   bool
	isInteger bool
}

// tokenSyntax matches a comment, a quoted name or string, a word, or any other character.
var tokenSyntax = lazyregexp.New(`--[^\n]*|(?s:/\*.*?(?:\*/|$))|"(?:[^"]|"")*"?|'(?:[^']|'')*'?|` + "`[^`]*`?" + `|\[[^\]]*\]?|[\w$\x{80}-\x{10FFFF}]+|\S`)

// definitions returns the lower-case tokens of each part of CREATE TABLE name (part, part, ...).
func definitions(sql string) (parts [][]string) {
	var part []string
	depth := 0
	for _, token := range tokenSyntax().FindAllString(strings.ToLower(sql), -1) {
		switch {
		case strings.HasPrefix(token, "--") || strings.HasPrefix(token, "/*"):
		case token == "(":
			depth++
		case token == ")" && depth > 1:
			depth--
		case depth == 1 && token == ")":
			return append(parts, part)
		case depth == 1 && token == ",":
			parts, part = append(parts, part), nil
		case depth > 0:
			part = append(part, token)
		}
	}
	return parts
}

// parseColumns reads a stored CREATE TABLE statement, to which ALTER TABLE has added its columns.
func parseColumns(sql string) columns {
	all := columns{}
	unquote := func(name string) string { return strings.Trim(name, "\"'`[]") }
	for position, words := range definitions(sql) {
		if len(words) == 0 {
			continue
		}
		switch words[0] {
		case "constraint", "primary", "unique", "check", "foreign":
			// PRIMARY KEY (name), of one column.
			if key := slices.Index(words, "primary"); key >= 0 && len(words) == key+3 {
				if c := all[unquote(words[key+2])]; c.isInteger {
					all[unquote(words[key+2])] = column{isRowid: true}
				}
			}
		default:
			isInteger := len(words) > 1 && words[1] == "integer"
			// By a quirk that SQLite keeps, PRIMARY KEY DESC is an ordinary column.
			isRowid := isInteger && slices.Contains(words, "primary") && !slices.Contains(words, "desc")
			all[unquote(words[0])] = column{position, isRowid, isInteger}
		}
	}
	return all
}
