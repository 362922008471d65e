package lang

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/bind"
	"stele-context/internal/extract/facts"
	"stele-context/internal/text/textfile"
)

var razorTemplate = &template{
	host:       "csharp",
	delimiters: []delimiter{{open: "@", scan: razorMarkup}, {open: "<", scan: razorMarkup}, {open: "=", scan: razorMarkup}},
	scripts:    razorScripts,
}

// razorScripts makes statements of the markup, and a class of the blocks that declare members.
func razorScripts(c *cutter, file string) []script {
	name, isComponent := strings.TrimSuffix(path.Base(file), path.Ext(file)), !strings.EqualFold(path.Ext(file), ".cshtml")
	hasMembers := slices.ContainsFunc(c.pieces, func(p piece) bool { return p.kind == memberPiece })
	// A folder is a namespace. What comes before it is in the project's file, and is not known.
	namespace := strings.Trim(strings.ReplaceAll(path.Dir(file), "/", "."), ".")
	if len(c.text) == 0 || !hasMembers && (!isComponent || strings.HasPrefix(name, "_")) {
		return []script{{c.join("", injectedPiece, codePiece), true, namespace}}
	}
	if !isComponent {
		name = strings.TrimSuffix(file, path.Ext(file)) // A view's class is named after its whole path.
	}
	class := []byte(name)
	if len(class) == 0 || isDigit(class[0]) {
		class = append([]byte("_"), class...)
	}
	for i, b := range class {
		if !isWordByte(b) {
			class[i] = '_'
		}
	}
	members := c.join("partial class "+string(class)+" {", memberPiece, injectedPiece)
	members = append(bytes.TrimSuffix(members, []byte("\n")), '}')
	return []script{{members, true, namespace}, {text: c.join("", codePiece)}}
}

// bindRazorImports lets a template see what the nearest file of shared directives opens.
func bindRazorImports(r *bind.Reader) {
	shared := "_Imports.razor"
	if strings.EqualFold(path.Ext(r.Path), ".cshtml") {
		shared = "_ViewImports.cshtml"
	}
	if path.Base(r.Path) != shared {
		r.Bind(facts.Host, r.Module(shared), facts.Inside)
	}
}

// isInRazorScope picks the members of a template's own class and of its code-behind, and any type:
// the namespaces that it sees are opened by other files and by the build.
func isInRazorScope(template, file string, s *Symbol, space facts.Space) bool {
	const viewProperties words = "User Context Request Response Url Html Json Layout Model Component"
	if s.Kind.IsType() {
		return (s.Owner == "" || file == template) && (space == facts.Type || !viewProperties.has([]byte(s.Name)))
	}
	return s.Owner != "" && (file == template || file == template+".cs")
}

// razorMarkup reads the code that starts at an offset in markup. It returns at if there is none.
func razorMarkup(c *cutter, at int) int {
	switch before := textfile.ByteAt(c.text, at-1); c.text[at] {
	case '<':
		end := at + 1
		for isWordByte(textfile.ByteAt(c.text, end)) || textfile.ByteAt(c.text, end) == '.' {
			end++
		}
		if isUpper(textfile.ByteAt(c.text, at+1)) && !isCapitals(c.text[at+1:end]) {
			c.add(codePiece, at+1, end, "_ = typeof(", ");")
			return end
		}
	case '=':
		name := wordBefore(c.text, at)
		if len(name) > 2 && hasAt(name, 0, "On") && isUpper(name[2]) {
			return razorValue(c, at, "")
		}
		if bytes.HasSuffix(c.text[:at], []byte("asp-for")) || bytes.HasSuffix(c.text[:at], []byte("asp-validation-for")) {
			return razorValue(c, at, "Model.")
		}
	case '@':
		if !isWordByte(before) || hasAt(c.text, at, "@(") { // Otherwise it is an e-mail address.
			return razorTransition(c, at)
		}
	}
	return at
}

// razorValue reads the quoted value after the = at an offset as an expression.
func razorValue(c *cutter, at int, before string) int {
	if !hasAt(c.text, at, `="`) || hasAt(c.text, at, `="@`) {
		return at
	}
	end := at + len(`="`)
	for ; end < len(c.text) && c.text[end] != '"' && c.text[end] != '\n'; end++ {
		if closerOf(c.text[end]) != 0 {
			end = max(end, c.closer(end))
		}
	}
	c.add(codePiece, at+len(`="`), end, before, ";")
	return end
}

// razorTransition reads what an @ starts.
func razorTransition(c *cutter, at int) int {
	text, from := c.text, at+1
	end := wordEnd(text, from)
	word, next := text[from:end], skipSpace(text, end)
	switch {
	case hasAt(text, from, "@"):
		return from + 1
	case hasAt(text, from, "*"):
		end = max(from, c.find(from+1, "*@")+len("*@"))
		c.add(commentPiece, at, end, "", "")
		return end
	case hasAt(text, from, "("):
		return c.group(from)
	case hasAt(text, from, "{"):
		return razorCode(c, from+1, codePiece, false)
	case len(word) == 0:
		return from
	case words("code functions").has(word) && hasAt(text, next, "{"):
		return razorCode(c, next+1, memberPiece, false)
	case words("if for foreach while switch lock using").has(word) && hasAt(text, next, "("),
		words("do try").has(word) && hasAt(text, next, "{"):
		return razorCode(c, from, codePiece, true)
	case isSpace(textfile.ByteAt(text, end)) && startsLine(text, at):
		if lineEnd := textfile.LineEnd(text, end); razorDirective(c, string(word), end, lineEnd) {
			return lineEnd
		}
	}
	if _, to := c.attributeValue(at); to > 0 { // As @onclick="Save".
		equals := c.find(at, "=")
		if bytes.HasSuffix(text[:equals], []byte(":event")) || bytes.HasSuffix(text[:equals], []byte(":format")) {
			return equals
		}
		return razorValue(c, equals, "")
	}
	if string(word) == "await" {
		end = wordEnd(text, skipBlanks(text, end))
	}
	end = razorChainEnd(c, end)
	c.add(codePiece, from, end, "_ = ", ";")
	return end
}

// razorChainEnd passes over the members, calls and subscripts that follow a name without a space.
func razorChainEnd(c *cutter, end int) int {
	for {
		next := end
		if hasAt(c.text, next, "?") || hasAt(c.text, next, "!") {
			next++
		}
		switch b := textfile.ByteAt(c.text, next); {
		case b == '.' && wordEnd(c.text, next+1) > next+1:
			end = wordEnd(c.text, next+1)
		case b == '(' || b == '[':
			last := c.closer(next)
			if last < 0 {
				return end
			}
			end = last + 1
		default:
			return end
		}
	}
}

// razorDirective reads the rest of a directive's line, and reports false if the word starts none.
func razorDirective(c *cutter, word string, from, to int) bool {
	to = from + len(bytes.TrimRight(c.text[from:to], "; \t"))
	switch word {
	case "using":
		c.add(codePiece, from, to, "using", ";")
	case "inject":
		c.add(injectedPiece, from, to, "", ";")
	case "model":
		c.add(injectedPiece, from, to, "", " Model;")
	case "inherits", "implements", "layout":
		c.add(codePiece, from, to, "_ = typeof(", ");")
	case "attribute":
		c.expression(from, to)
	default:
		return words("page namespace typeparam rendermode preservewhitespace addTagHelper removeTagHelper tagHelperPrefix").has([]byte(word))
	}
	return true
}

// razorCode reads C# with markup between its statements: up to the brace that closes its block or,
// for a statement, through its last block.
func razorCode(c *cutter, from int, kind pieceKind, isStatement bool) int {
	if c.depth >= maxDepth {
		return from
	}
	c.depth++
	defer func() { c.depth-- }()
	text, level, last := c.text, 0, byte('{')
	for i := from; i < len(text); {
		b, next, end := text[i], textfile.ByteAt(text, i+1), i+1
		atStatement := strings.IndexByte("{};:", last) >= 0
		switch {
		case b == '<' && atStatement && isWordByte(next), b == '@' && (next == '<' || next == ':' || next == '*' || atStatement && next != '"' && next != '$'):
			c.add(kind, from, i, "", "")
			i = max(end, razorEmbedded(c, i))
			from = i
			continue
		case b == '{':
			level++
		case b == '}' && level == 0:
			c.add(kind, from, i, "", "")
			return end
		case b == '}':
			after := skipSpace(text, end)
			if level--; level == 0 && isStatement && !words("else catch finally while").has(text[after:wordEnd(text, after)]) {
				c.add(kind, from, end, "", "")
				return end
			}
		case b == ';' && level == 0 && isStatement: // do {...} while (...);
			c.add(kind, from, end, "", "")
			return end
		case b == '(':
			end = max(i, c.closer(i)) + 1
			b = text[end-1]
		case c.g.opens[b]:
			if end = c.literalAt(i, true); b == '/' && end > i+1 {
				b = ' ' // A comment.
			}
		}
		if i = end; !isSpace(b) {
			last = b
		}
	}
	c.add(kind, from, len(text), "", "")
	return len(text)
}

// razorEmbedded reads markup inside code: an element, the rest of a line after @:, or a transition.
func razorEmbedded(c *cutter, at int) int {
	text := c.text
	switch {
	case hasAt(text, at, "@:"):
		end := textfile.LineEnd(text, at)
		for at += len("@:"); at < end; {
			at = max(at+1, razorMarkup(c, at))
		}
		return at
	case hasAt(text, at, "@<"):
		at++
	case text[at] == '@':
		return razorTransition(c, at)
	}
	name := text[at+1 : wordEnd(text, at+1)]
	isNamedAt := func(i int) bool { return bytes.EqualFold(text[i:wordEnd(text, i)], name) }
	level, step := 0, 0 // step is what the > of the present tag adds to the level
	for i := at; i < len(text); i = max(i+1, razorMarkup(c, i)) {
		switch {
		case hasAt(text, i, "</") && isNamedAt(i+2):
			step = -1
		case text[i] == '<' && isNamedAt(i+1):
			step = 1
		case text[i] == '>' && step != 0 && text[i-1] != '=':
			if text[i-1] != '/' && !voidElements.has(name) {
				level += step
			}
			if step = 0; level <= 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func skipSpace(text []byte, i int) int {
	for i < len(text) && isSpace(text[i]) {
		i++
	}
	return i
}
