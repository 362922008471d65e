package agent

import (
	"cmp"
	"fmt"
	"strings"

	"stele-context/internal/extract/facts"
	"stele-context/internal/extract/lang"
	"stele-context/internal/index"
	"stele-context/internal/sys/order"
	"stele-context/internal/text/terms"
	"stele-context/internal/text/textfile"
	"stele-context/internal/tools/call"
	"stele-context/internal/tools/plain"
)

// A FolderRow is one of the main parts of a project's code: a folder, or a file if there are few folders.
type FolderRow struct {
	Path  string `json:"path"`
	Files int    `json:"files"`
	Lines int    `json:"lines"`
	// Names are its definitions that most files name.
	Names []string `json:"names"`
}

// A part is a folder or a file. A folder's files leave out those of the parts inside it.
type part struct {
	path  string
	files []index.File
	lines int
	// isLeaf says that it has no folder left to give.
	isLeaf bool
}

const maxParts = 14

// childOf returns the folder directly under a prefix that holds a file, or "" if the file lies there itself.
func childOf(prefix, name string) string {
	if i := strings.IndexByte(name[len(prefix):], '/'); i >= 0 {
		return name[:len(prefix)+i+1]
	}
	return ""
}

// split divides a part by a key. Files with no key stay under its own path.
func (p part) split(key func(name string) string) (parts []part) {
	at := map[string]int{}
	for _, f := range p.files {
		name := cmp.Or(key(f.Path()), p.path)
		if _, ok := at[name]; !ok {
			at[name], parts = len(parts), append(parts, part{path: name, isLeaf: name == p.path})
		}
		parts[at[name]].files = append(parts[at[name]].files, f)
		parts[at[name]].lines += f.Lines()
	}
	return parts
}

// mainParts opens the largest folder until none holds over a third of the code.
func mainParts(files []index.File, prefix string) []part {
	parts, total := []part{{path: prefix, files: files, lines: 1}}, 0
	for _, f := range files {
		total += f.Lines()
	}
	for first := true; len(parts) > 0; first = false {
		order.Sort(parts, func(a, b part) int { return cmp.Or(b.lines-a.lines, cmp.Compare(a.path, b.path)) })
		switch top := parts[0]; {
		case !first && 3*top.lines <= total, !strings.HasSuffix(top.path, "/") && top.path != "":
			return parts
		case top.isLeaf:
			parts = append(parts[1:], top.split(func(name string) string { return name })...)
		default:
			parts = append(parts[1:], top.split(func(name string) string { return childOf(top.path, name) })...)
		}
	}
	return parts
}

// layout adds a line for each of the main parts that fit.
func layout(c *call.Call, b *plain.Builder, files []index.File, prefix string, room int) []FolderRow {
	parts, rows := mainParts(files, prefix), []FolderRow{}
	limit := b.Len() + room - plain.LineBytes/2
	for _, p := range parts[:min(len(parts), maxParts)] {
		row := FolderRow{cmp.Or(p.path, "./"), len(p.files), p.lines, mostNamed(c, p.files)}
		size := lineCount(p.lines)
		if strings.HasSuffix(row.Path, "/") {
			size = plain.Count(row.Files, "file") + ", " + size
		}
		line := strings.TrimSpace(fmt.Sprintf("%s (%s) %s", row.Path, size, textfile.Clip(strings.Join(row.Names, " "), plain.LineBytes/2)))
		if b.Len()+len(line) > limit {
			break
		}
		b.Line("%s", line)
		rows = append(rows, row)
	}
	if left := len(parts) - len(rows); left > 0 {
		b.Line("%d smaller; %s opens one.", left, c.Spell("path", "FOLDER"))
	}
	return rows
}

// mostNamed picks, from the long definitions of the largest files, those whose names most files hold.
// Nothing is resolved, so a name that several files define shares its count among them.
func mostNamed(c *call.Call, files []index.File) []string {
	const filesRead, namesEach, most = 8, 10, 4
	order.Sort(files, func(a, b index.File) int { return cmp.Or(b.Lines()-a.Lines(), int(a.ID)-int(b.ID)) })
	scores := map[string]int{}
	for _, f := range files[:min(len(files), filesRead)] {
		var candidates []lang.Symbol
		symbols, details := c.Code().Symbols(f), f.Interface().Details
		for i, s := range symbols {
			isTop := s.Parent < 0 && s.Owner == "" || s.Parent >= 0 && symbols[s.Parent].Kind == lang.Module
			isPrivate := i < len(details) && details[i].Flags&facts.Private != 0
			// A function called get or value would be counted wherever prose has the word.
			isDistinct := s.Kind.IsType() || s.Kind.Callable() && s.Name != "" && (strings.Contains(s.Name, "_") || strings.ToLower(s.Name[1:]) != s.Name[1:])
			if isTop && isDistinct && !isPrivate {
				candidates = append(candidates, s)
			}
		}
		order.Stable(candidates, func(a, b lang.Symbol) int { return (b.End - b.Line) - (a.End - a.Line) })
		for _, s := range candidates[:min(len(candidates), namesEach)] {
			holders, definers := 0, 0
			c.View.FilesWithWord(string(terms.AppendFold(nil, []byte(s.Name))), func(_ index.FileID, hit index.Hit) {
				if holders++; hit&index.InName != 0 {
					definers++
				}
			})
			scores[s.Name] = 100 * holders / max(definers, 1)
		}
	}
	return append([]string{}, largestKeys(scores, most)...)
}
