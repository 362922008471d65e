package quality

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

// A task is a query made from source code, with the lines that answer it.
type task struct {
	query string
	// own are the lines that the query was made from. targets adds those that fit it equally.
	own, targets []place
	// apart says that a description has no word of the function's name.
	apart bool
}

// A place is a line of a file as it was checked out.
type place struct {
	file *sourceFile
	line int
}

func (p place) original() span { return span{p.file.path, p.line, p.line} }

func (p place) stripped() span {
	line := p.file.strippedLine(p.line)
	return span{p.file.path, line, line}
}

func spansOf(places []place, locate func(place) span) []span {
	var spans []span
	for _, p := range places {
		spans = append(spans, locate(p))
	}
	return spans
}

const (
	minNameWords = 2
	minDocWords  = 4
)

// functionTasks makes every query by name and by description that a corpus allows.
func functionTasks(files []*sourceFile) (byName, byDoc []task) {
	namesakes := map[string][]place{}
	for _, f := range files {
		for _, d := range f.definitions {
			var own []place
			for _, line := range d.lines {
				own = append(own, place{f, line})
			}
			words := nameWords(d.name)
			query := strings.Join(words, " ")
			namesakes[query] = append(namesakes[query], own...)
			if f.side || d.test || !d.function {
				continue
			}
			if len(words) >= minNameWords {
				byName = append(byName, task{query: query, own: own})
			}
			if query := description(d); len(plainWord.FindAllString(query, minDocWords)) == minDocWords {
				byDoc = append(byDoc, task{query, own, own, !sharesWord(query, words)})
			}
		}
	}
	for i := range byName {
		byName[i].targets = namesakes[byName[i].query]
	}
	return byName, byDoc
}

var (
	wordBoundary = regexp.MustCompile(`([\p{Ll}\d])(\p{Lu})`)
	acronymEnd   = regexp.MustCompile(`(\p{Lu})(\p{Lu}\p{Ll}{2})`)
	plainWord    = regexp.MustCompile(`[\pL\d]+(?:'\pL+)?`)
	paragraphEnd = regexp.MustCompile(`\n\s*\n`)
	sentenceEnd  = regexp.MustCompile(`[.!?] `)
	abbreviation = regexp.MustCompile(`\b(e\.g|i\.e|vs|etc)$`)
)

// nameWords splits an identifier: parseHTTPHeader gives parse, http, header.
func nameWords(name string) []string {
	name = acronymEnd.ReplaceAllString(wordBoundary.ReplaceAllString(name, "$1 $2"), "$1 $2")
	return plainWord.FindAllString(strings.ToLower(name), -1)
}

// sharesWord takes two words for the same if the first four letters are.
func sharesWord(text string, words []string) bool {
	return slices.ContainsFunc(nameWords(text), func(a string) bool {
		return slices.ContainsFunc(words, func(b string) bool { return a[:min(4, len(a))] == b[:min(4, len(b))] })
	})
}

// description is the first sentence of a doc comment, without the definition's name in any case.
func description(d definition) string {
	text := strings.Join(strings.Fields(paragraphEnd.Split(strings.TrimSpace(d.doc), 2)[0]), " ")
	for _, end := range sentenceEnd.FindAllStringIndex(text, -1) {
		if !abbreviation.MatchString(text[:end[0]]) {
			text = text[:end[0]]
			break
		}
	}
	name := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(strings.TrimRight(d.name, "?!")) + `\b[?!]?`)
	return strings.TrimRight(strings.Join(strings.Fields(name.ReplaceAllString(text, "")), " "), ".")
}

// sampleTasks picks at most n, reordering tasks.
func sampleTasks(tasks []task, n int, seed uint64) []task {
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(tasks), func(i, j int) { tasks[i], tasks[j] = tasks[j], tasks[i] })
	return tasks[:min(n, len(tasks))]
}
