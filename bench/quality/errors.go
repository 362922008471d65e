package quality

import (
	"math/rand/v2"
	"regexp"
	"strings"

	"stele-context/bench/harness"
)

const minMessageWords = 4

var (
	// errorSite captures the first string literal of a place that makes an error.
	errorSite = regexp.MustCompile(`\b(?:errors\.New\(|fmt\.Errorf\(|panic!?\((?:fmt\.Sprintf\()?|(?:raise|throw)\b *[\w.]*[(,]?)` +
		`\s*f?"((?:[^"\\\n]|\\.)+)"`)
	placeholder = regexp.MustCompile(`#?\{[^{}]*\}|%[-+#.\d]*[a-zA-Z]`)
	unescape    = strings.NewReplacer(`\n`, " ", `\t`, " ", `\"`, `"`, `\\`, `\`)

	madeUpValues = []string{"42", "orders_2031", "/srv/shop/cart.dat", "7f3a9c1e", "blue-widget", "1500"}
	logPrefixes  = []string{
		"2031-03-14T09:26:53Z ERROR ", "[error] 09:26:53.589 ", "E0314 09:26:53.589793 4821 worker] ",
		"level=error ts=1931246813 msg=", "Mar 14 09:26:53 web-2 shop[4821]: fatal: ",
	}
)

// errorTasks turns each error message of a corpus into a line as a log would show it.
func errorTasks(files []*sourceFile, random *rand.Rand) []task {
	var tasks []task
	sites := map[string][]place{}
	for _, f := range files {
		if f.side {
			continue
		}
		text := strings.Join(f.lines, "\n")
		for _, m := range errorSite.FindAllStringSubmatchIndex(text, -1) {
			message, line := unescape.Replace(text[m[2]:m[3]]), 1+strings.Count(text[:m[2]], "\n")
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
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for i := range tasks {
		t := &tasks[i]
		t.targets = sites[t.query]
		t.query = pick(logPrefixes) + placeholder.ReplaceAllStringFunc(t.query, func(string) string { return pick(madeUpValues) })
	}
	return tasks
}

// errorMessages asks for the places that pasted error messages come from.
func (r *qualityRun) errorMessages() error {
	table := &taskTable{kind: "error", locate: place.original}
	for _, corpus := range r.corpora {
		harness.Status("Error messages of %s", corpus.Name)
		files, err := readCorpus(corpus)
		if err != nil {
			return err
		}
		tasks := sampleTasks(errorTasks(files, rand.New(rand.NewPCG(r.seed, 0))), r.sample, r.seed)
		if err := withCopy(*r.Sandbox, corpus.Dir, nil, func(p served) error { return r.askTasks(p, table, corpus.Name, tasks) }); err != nil {
			return err
		}
	}
	table.print("The source of a pasted error message", "none", func(taskScore) string { return "" })
	return nil
}
