package accuracy

import (
	"regexp"
	"slices"
	"strings"
)

var (
	rustWord       = regexp.MustCompile(`[\pL\pN_]+`)
	rustAlias      = regexp.MustCompile(`^[\pL\pN_]+\s+as\s+([\pL\pN_]+)\s*([,;}]|$)`)
	rustCall       = regexp.MustCompile(`\b[a-z_]\w*(::<[^()]*>)?\(`)
	rustImplHead   = regexp.MustCompile(`\bimpl\b[^{};]*\bfor\s[^{};]*$`)
	rustTraitHead  = regexp.MustCompile(`\btrait\s+(\w+)\s*(<[^{};]*>)?\s*:([^{};<]|<[^{};<]*>)*$`)
	rustMemberHead = regexp.MustCompile(`(\bfn|\btype|\n\s*const)\s+$`)
	rustFnHead     = regexp.MustCompile(`\bfn\s+$`)
)

// truth asks what each occurrence of the name declares, as a search for references alone cannot
// tell a namesake from code that was not analysed. The members of impls declare their trait's.
func (w *rustWorkspace) truth(c rustCandidate) truth {
	t, at := truth{candidate: c.candidate}, place{c.Path, lspPosition{c.Line - 1, c.Column}}
	declared := at
	for _, p := range w.find("declaration", at) {
		declared = p
	}
	uses, unanalysed := w.uses(declared, c.Name)
	t.Unanalysed = sitesOf(unanalysed)
	for _, p := range w.find("references", declared) {
		if w.spells(p, c.Name) { // Not Self.
			uses = append(uses, p)
		}
	}
	t.Rename = sitesOf(uses)
	aliases := map[string]bool{}
	for _, p := range uses {
		if match := rustAlias.FindStringSubmatch(w.from(p)); match != nil && !aliases[match[1]] {
			aliases[match[1]] = true
			t.Aliased = append(t.Aliased, sitesOf(slices.Concat(w.uses(declared, match[1])))...)
		}
	}
	if declared == at {
		// rust-analyzer's search for implementations leaves out those of associated types.
		members := slices.DeleteFunc(uses, func(p place) bool { return p == at || !rustMemberHead.MatchString(w.upTo(p)) })
		t.Implementations = sitesOf(append(w.implementations(at, c.Name), members...))
	}
	if c.isCallable() {
		w.addCallees(&t, at)
	}
	return t
}

func sitesOf(places []place) []site {
	sites := map[site]bool{}
	for _, p := range places {
		sites[p.site()] = true
	}
	return sortedSites(sites)
}

// uses returns the occurrences of a word that mean a declaration, and those that mean nothing: in
// inactive code, in a macro's body, or where inference failed. Comments do not count.
func (w *rustWorkspace) uses(declared place, word string) (uses, unanalysed []place) {
	for _, file := range w.files() {
		for n, line := range w.lines[file] {
			if !strings.Contains(line, word) || isRustComment(line) {
				continue
			}
			for _, span := range rustWord.FindAllStringIndex(line, -1) {
				if p := (place{file, lspPosition{n, span[0]}}); line[span[0]:span[1]] == word {
					if found := w.find("declaration", p); slices.Contains(found, declared) {
						uses = append(uses, p)
					} else if found == nil {
						unanalysed = append(unanalysed, p)
					}
				}
			}
		}
	}
	return uses, unanalysed
}

func isRustComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "//") }

// implementations returns those that are written out, and not made by a macro. A trait has its impl
// blocks, and the traits that extend it with theirs.
func (w *rustWorkspace) implementations(at place, name string) (found []place) {
	isTrait := strings.HasSuffix(w.upTo(at), "trait ")
	for _, p := range w.find("implementation", at) {
		if isTrait && rustImplHead.MatchString(w.upTo(p)) || p != at && w.spells(p, name) && rustMemberHead.MatchString(w.upTo(p)) {
			found = append(found, p)
		}
	}
	if !isTrait {
		return found
	}
	for _, p := range w.find("references", at) {
		head := w.upTo(p)
		if match := rustTraitHead.FindStringSubmatchIndex(head); match != nil && !strings.Contains(head[match[0]:], "where") {
			sub := place{p.file, lspPosition{p.Line - strings.Count(head[match[2]:], "\n"), match[2] - strings.LastIndexByte(head[:match[2]], '\n') - 1}}
			if sub != at {
				found = append(append(found, sub), w.implementations(sub, head[match[2]:match[3]])...)
			}
		}
	}
	return found
}

// addCallees adds what a function calls. A call of an impl's method is also one of its trait's.
func (w *rustWorkspace) addCallees(t *truth, at place) {
	for _, call := range w.calls(at) {
		for _, callee := range w.find("definition", call) {
			// rust-analyzer leads from into to from, and from a local closure to its variable.
			name := rustWord.FindString(w.from(call))
			if isConstructor := name != strings.ToLower(name); !w.spells(callee, name) || !isConstructor && !rustFnHead.MatchString(w.upTo(callee)) {
				continue
			}
			t.Callees = append(t.Callees, callee.site())
			for _, declared := range w.find("declaration", call) {
				if declared != callee && declared.file != "" {
					t.CalleeAliases = append(t.CalleeAliases, []site{declared.site(), callee.site()})
				}
			}
		}
	}
}

// calls returns the called names in a function. The call hierarchy leaves out the arguments of
// macros, so the text is searched too.
func (w *rustWorkspace) calls(at place) (calls []place) {
	var items []object
	var extents []struct{ Range lspRange }
	w.request("textDocument/prepareCallHierarchy", w.about(at), &items)
	w.request("textDocument/prepareCallHierarchy", w.about(at), &extents)
	if len(items) == 0 || len(extents) == 0 {
		return nil
	}
	var outgoing []struct{ FromRanges []lspRange }
	w.request("callHierarchy/outgoingCalls", object{"item": items[0]}, &outgoing)
	for _, callee := range outgoing {
		for _, r := range callee.FromRanges {
			// The range is the whole path.
			end := place{at.file, r.End}
			line := w.upTo(end)
			end.Character -= len(line) - 1 - strings.LastIndexFunc(line, func(c rune) bool { return !rustWord.MatchString(string(c)) })
			calls = append(calls, end)
		}
	}
	lines := w.lines[at.file]
	for n := at.Line; n <= extents[0].Range.End.Line && n < len(lines); n++ {
		for _, span := range rustCall.FindAllStringIndex(lines[n], -1) {
			if !isRustComment(lines[n]) && !rustFnHead.MatchString(lines[n][:span[0]]) {
				calls = append(calls, place{at.file, lspPosition{n, span[0]}})
			}
		}
	}
	return calls
}
