package quality

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

const minMessageWords = 3

var (
	// errorSite captures the first string literal of a place that makes an error, in either kind of quotes.
	errorSite = regexp.MustCompile(`\b(?:errors\.New\(|fmt\.Errorf\(|panic!?\((?:fmt\.Sprintf\()?|warn\(|(?:raise|throw)\b *[\w.]*[(,]?)` +
		`\s*f?(?:"((?:[^"\\\n]|\\.)+)"|'((?:[^'\\\n]|\\.)+)')`)
	placeholder = regexp.MustCompile(`#?\{[^{}]*\}|%[-+#.\d]*[a-zA-Z]`)
	unescape    = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\'`, `'`, `\\`, `\`)

	madeUpValues = []string{"42", "orders_2031", "/srv/shop/cart.dat", "7f3a9c1e", "blue-widget", "'price'", "list"}
	// People also paste a message bare, and then it is read in whatever style its words suggest.
	madeUpPrefixes = []string{"", "", "ValueError: ", "shop.errors.RequestError: ", "2031-03-14T09:26:53Z ERROR ", "Mar 14 09:26:53 web-2 shop[4821]: fatal: "}
)

// messageTemplates returns each message that a corpus raises, with its placeholders still in it.
func messageTemplates(files []*sourceFile) []task {
	var tasks []task
	sites := map[string][]place{}
	for _, f := range files {
		if f.side {
			continue
		}
		text := strings.Join(f.lines, "\n")
		for _, m := range errorSite.FindAllStringSubmatchIndex(text, -1) {
			start, end := max(m[2], m[4]), max(m[3], m[5])
			message, line := unescape.Replace(text[start:end]), 1+strings.Count(text[:start], "\n")
			fixed, code := placeholder.ReplaceAllString(message, " "), strings.TrimSpace(f.lines[line-1])
			inComment := f.docLines[line] || strings.HasPrefix(code, "//") || strings.HasPrefix(code, "#")
			// A brace left over means that a quote inside a placeholder cut the literal short.
			if inComment || f.testLines[line] || strings.Contains(fixed, "{") || len(plainWord.FindAllString(fixed, -1)) < minMessageWords {
				continue
			}
			tasks = append(tasks, task{query: message, own: []place{{f, line}}})
			sites[message] = append(sites[message], place{f, line})
		}
	}
	for i := range tasks {
		tasks[i].targets = sites[tasks[i].query]
	}
	return tasks
}

// madeUpMessages fills in the messages of a corpus. They train the weights, but are too tidy to judge them.
func madeUpMessages(files []*sourceFile, random *rand.Rand) []task {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	tasks := messageTemplates(files)
	for i, t := range tasks {
		tasks[i].query = pick(madeUpPrefixes) + placeholder.ReplaceAllStringFunc(t.query, func(string) string { return pick(madeUpValues) })
	}
	return tasks
}

// sourcesOf returns the places whose message a line holds: all its fixed text, in order.
func sourcesOf(line string, templates []task) (sources []place) {
	for _, t := range templates {
		rest := line
		lacks := slices.ContainsFunc(placeholder.Split(t.query, -1), func(piece string) bool {
			var found bool
			_, rest, found = strings.Cut(rest, strings.TrimSpace(piece))
			return !found
		})
		if !lacks {
			sources = append(sources, t.own...)
		}
	}
	return sources
}
