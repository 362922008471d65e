package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"
)

const pdfRecallTarget = 95

// pdfAccuracy prints, for each PDF in the -pdfs folder, the share of pdftotext's words that the
// binary gives on the same page.
func pdfAccuracy(r *accuracyRun) error {
	if r.pdfs == "" {
		return nil
	}
	entries, err := os.ReadDir(r.pdfs)
	if err != nil {
		return err
	}
	// A copy keeps the index out of the user's folder, and out of any project around it.
	s := r.in(repository{dir: filepath.Join(r.dir, "pdfs")})
	if err := os.CopyFS(s.tree, os.DirFS(r.pdfs)); err != nil {
		return err
	}
	rows := [][]string{{"PDF", "Word recall", "Result"}}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.EqualFold(filepath.Ext(name), ".pdf") {
			continue
		}
		status("Reading %s", name)
		want, err := run(s.command("pdftotext", "-enc", "UTF-8", "./"+name, "-"))
		if err != nil {
			return err
		}
		got, err := s.pdfWords(name)
		if err != nil {
			return err
		}
		recall := wordRecall(want.stdout, got)
		rows = append(rows, []string{name, recall.String(), r.judge(goal{"recall", recall, pdfRecallTarget})})
	}
	r.printTable(rows, "", fmt.Sprintf("%d%%", pdfRecallTarget), "")
	return nil
}

type pageWord struct {
	page int
	word string
}

func splitWords(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) })
}

// pdfWords counts the words in the lines that agent_grep lists. A skipped file has none, and a
// line too long for an excerpt loses its end.
func (s *sandbox) pdfWords(name string) (map[pageWord]int, error) {
	out, err := run(s.command(s.binary, "agent-grep", "^.", "--regex", "--glob", name, "--max-tokens", "0", "--no-dedup"))
	if err != nil {
		return nil, err
	}
	var reply struct {
		Result struct {
			Groups []struct {
				Matches []struct {
					Page    int
					Excerpt string
				}
			}
		}
	}
	if err := json.Unmarshal([]byte(out.stdout), &reply); err != nil {
		return nil, err
	}
	counts := map[pageWord]int{}
	for _, group := range reply.Result.Groups {
		for _, m := range group.Matches {
			for _, word := range splitWords(m.Excerpt) {
				counts[pageWord{m.Page, word}]++
			}
		}
	}
	return counts, nil
}

// wordRecall uses up one of got for each word of want, whose pages end in form feeds.
func wordRecall(want string, got map[pageWord]int) (recall share) {
	for i, page := range strings.Split(want, "\f") {
		for _, word := range splitWords(page) {
			key := pageWord{i + 1, word}
			recall.count(got[key] > 0)
			got[key]--
		}
	}
	return recall
}
