package speed

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"stele-context/bench/harness"
)

const (
	fewNotes = 100
	// A write may cost writeTarget times as much with many notes. A search that needs none should
	// cost the same; searchTarget allows for the noise of timing a few milliseconds.
	writeTarget, searchTarget = 2, 1.1
)

// A notebook is a small project with some number of notes, and what its calls have cost.
type notebook struct {
	*harness.Sandbox
	notes                                    int
	server                                   *harness.Client
	writes, commands, finds, searches, scans []time.Duration
}

// Notes measures what a large memory adds to a write and to a search.
func Notes(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("notes", flag.ExitOnError)
	many := flags.Int("notes", 100_000, "how many notes the large memory has")
	runs := flags.Int("runs", 200, "how many times to time each job")
	flags.Parse(args)
	if *many < fewNotes || *runs < 1 || flags.NArg() > 0 {
		return fmt.Errorf("notes takes only flags; -notes must be at least %d and -runs at least 1", fewNotes)
	}
	s, err := harness.NewEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	var books []*notebook
	for i, n := range []int{fewNotes, *many} {
		harness.Status("Storing %d notes", n)
		book := &notebook{notes: n, Sandbox: s.In(harness.Repository{Dir: filepath.Join(s.Dir, fmt.Sprint("project", i))})}
		if err := book.fill(n); err != nil {
			return err
		}
		defer book.server.Close()
		books = append(books, book)
	}
	for range *runs {
		if err := errors.Join(books[0].measure(), books[1].measure()); err != nil {
			return err
		}
	}
	rows := [][]string{{"Median of", fmt.Sprint(fewNotes, " notes"), fmt.Sprint(*many, " notes"), "Ratio", "Target", "Result"}}
	row := func(job string, few, many []time.Duration, target float64) {
		ratio := float64(harness.Median(many)) / float64(harness.Median(few))
		rows = append(rows, []string{job, harness.FormatTime(harness.Median(few)), harness.FormatTime(harness.Median(many)), fmt.Sprintf("%.2f", ratio), fmt.Sprint(target), harness.Verdict(ratio, target)})
	}
	row("a write to a server", books[0].writes, books[1].writes, writeTarget)
	row("an `annotate` command", books[0].commands, books[1].commands, writeTarget)
	row("a `code-search` command", books[0].finds, books[1].finds, searchTarget)
	row("a `search` command in words that no note has", books[0].searches, books[1].searches, searchTarget)
	rows = append(rows, []string{"a `search` command that finds one note", harness.FormatTime(harness.Median(books[0].scans)), harness.FormatTime(harness.Median(books[1].scans)), "", "", ""})
	fmt.Print(harness.MarkdownTable(rows))
	return nil
}

func note(n int) harness.Object {
	content := fmt.Sprintf("Note %d: totals are rounded once, at the end.", n)
	if n == 42 {
		content += " Even for a xylophone."
	}
	return harness.Object{"target": "cart.py", "target_type": "document", "content": content}
}

func (b *notebook) fill(n int) (err error) {
	if err := b.Write("cart.py", "def total(prices):\n    return sum(prices)\n"); err != nil {
		return err
	}
	if b.server, err = b.Serve(); err != nil {
		return err
	}
	const batch = 5000
	for first := 0; first < n && err == nil; first += batch {
		var items []harness.Object
		for i := first; i < min(n, first+batch); i++ {
			items = append(items, note(i))
		}
		_, _, err = b.server.Call("annotations", harness.Object{"action": "bulk_create", "items": items})
	}
	if err != nil {
		return err
	}
	last, _, err := b.server.Call("annotations", harness.Object{"action": "search", "query": fmt.Sprintf("Note %d:", n-1)})
	if err == nil && !strings.Contains(last, fmt.Sprintf(`"id":%d,`, n)) {
		err = fmt.Errorf("note %d was not stored: %.300s", n, last)
	}
	return err
}

func (b *notebook) measure() error {
	args := note(0)
	args["action"] = "create"
	_, elapsed, err := b.server.Call("annotations", args)
	if err != nil {
		return err
	}
	command, err := harness.Run(b.Stored("annotate", "cart.py", "--type", "document", "--content", "Amounts are in cents."))
	if err != nil {
		return err
	}
	var created struct{ Result struct{ ID int } }
	if json.Unmarshal([]byte(command.Stdout), &created) != nil || created.Result.ID <= b.notes {
		return fmt.Errorf("annotate did not add to the %d notes: %.300s", b.notes, command.Stdout)
	}
	find, err := harness.Run(b.Stored("code-search", "total"))
	if err == nil && !strings.Contains(find.Stdout, "def total") {
		err = fmt.Errorf("code-search gave %.300s", find.Stdout)
	}
	if err != nil {
		return err
	}
	search, err := harness.Run(b.Stored("search", "sum of prices in a list"))
	if err != nil {
		return err
	}
	scan, err := harness.Run(b.Stored("search", "rounded xylophone"))
	if err == nil && !strings.Contains(scan.Stdout, "Note 42:") {
		err = fmt.Errorf("search gave %.300s", scan.Stdout)
	}
	b.searches, b.scans = append(b.searches, search.Elapsed), append(b.scans, scan.Elapsed)
	b.writes, b.commands, b.finds = append(b.writes, elapsed), append(b.commands, command.Elapsed), append(b.finds, find.Elapsed)
	return err
}
