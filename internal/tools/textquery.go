package tools

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"stele-context/internal/grep"
	"stele-context/internal/index"
	"stele-context/internal/textfile"
)

const (
	// excerptBytes bounds the text shown of one line.
	excerptBytes = 200
	// The list of matching files is a glance at where else to look, so it gets a small share.
	matchingFilesBytes = 800
)

// A textQuery holds the arguments that search_text and agent_grep share.
type textQuery struct {
	Pattern      string `json:"pattern" is:"required" help:"The text to find. A match lies within one line unless the pattern names a newline."`
	Regex        bool   `json:"regex" help:"Read the pattern as an RE2 regular expression."`
	IgnoreCase   bool   `json:"ignore_case" help:"Match letters in either case."`
	DocumentPath string `json:"document_path" alias:"document" help:"Search only this file."`
	PathPrefix   string `json:"path_prefix" help:"Search only this folder, or the paths that start like this."`
	Glob         string `json:"glob" help:"Search only the files that match, as in *.{ts,tsx} or src/**/*.go; a leading ! leaves them out."`
	Offset       int    `json:"offset" help:"How many results to skip."`
	WorkingTree  bool   `json:"working_tree" help:"No longer needed: every search sees the files as they are on disk."`
}

// TextCoverage says where a text search looked and where it found something.
type TextCoverage struct {
	// FilesChecked counts the files that the answer covers, read or ruled out by the index.
	FilesChecked int `json:"files_checked"`
	// FileCount counts the files with matches; FilesWithMatches names the first of them.
	FileCount        int      `json:"file_count"`
	FilesWithMatches []string `json:"files_with_matches"`
}

// run counts the matches, and explains an empty answer in a notice.
func (q *textQuery) run(c *call) (*grep.Result, TextCoverage, error) {
	pattern, err := grep.Compile(q.Pattern, grep.Syntax{Regex: q.Regex, IgnoreCase: q.IgnoreCase})
	if err != nil {
		return nil, TextCoverage{}, patternUsage(err)
	}
	files, err := q.files(c)
	if err != nil {
		return nil, TextCoverage{}, err
	}
	found, err := pattern.Search(c.ctx, c.view.Project, c.view.View, files)
	if err != nil {
		return nil, TextCoverage{}, err
	}
	if found.Matches == 0 {
		q.explainEmpty(c, len(files))
	}

	coverage := TextCoverage{FilesChecked: len(files), FileCount: len(found.Files), FilesWithMatches: []string{}}
	size := 0
	for _, f := range found.Files {
		path := f.File.Path()
		if size += len(encode(path)) + 1; size > matchingFilesBytes && !c.request.CommandLine {
			break
		}
		coverage.FilesWithMatches = append(coverage.FilesWithMatches, path)
	}
	c.spent += min(size, matchingFilesBytes)
	return found, coverage, nil
}

func patternUsage(err error) error {
	if bad, ok := errors.AsType[*grep.PatternError](err); ok {
		return usageError(bad.Cause, bad.Fix)
	}
	return err
}

// files returns the files that pass document_path, path_prefix and glob.
func (q *textQuery) files(c *call) ([]index.File, error) {
	prefix, err := q.prefix(c)
	if err != nil {
		return nil, err
	}
	var files []index.File
	if q.DocumentPath == "" {
		files = slices.AppendSeq(make([]index.File, 0, c.view.Files), c.view.Under(prefix))
	} else if f, err := q.document(c); err != nil {
		return nil, err
	} else if strings.HasPrefix(f.Path(), prefix) {
		files = append(files, f)
	}
	if q.Glob == "" {
		return files, nil
	}
	glob, err := grep.CompileGlob(q.Glob)
	if err != nil {
		return nil, patternUsage(err)
	}
	return slices.DeleteFunc(files, func(f index.File) bool { return !glob.Match(f.Path()) }), nil
}

// prefix reads the name of a folder as that folder alone: src does not take in src-old.
func (q *textQuery) prefix(c *call) (string, error) {
	if q.PathPrefix == "" {
		return "", nil
	}
	prefix, err := c.view.Project.Rel(q.PathPrefix)
	if err != nil {
		return "", usageError(err.Error(), "")
	}
	if prefix != "" && (strings.HasSuffix(q.PathPrefix, "/") || holdsFiles(c, prefix)) {
		prefix += "/"
	}
	return prefix, nil
}

func holdsFiles(c *call, folder string) bool {
	for range c.view.Under(folder + "/") {
		return true
	}
	return false
}

func (q *textQuery) document(c *call) (index.File, error) {
	path, err := c.view.Project.Rel(q.DocumentPath)
	if err != nil {
		return index.File{}, usageError(err.Error(), "")
	}
	f, listed := c.view.Find(path)
	skip, hidden := c.view.Tree.Why(path)
	switch {
	case listed && f.Skip() == "":
		return f, nil
	case listed:
		return f, &Error{Message: fmt.Sprintf("%s is not searched: %s.", path, f.Skip())}
	case hidden:
		return f, &Error{Message: fmt.Sprintf("%s is not searched: %s (%s).", path, skip.Reason, skip.Rule)}
	case path == "" || holdsFiles(c, path):
		return f, usageError(fmt.Sprintf("document_path %q is a folder.", q.DocumentPath), "Give it as path_prefix.")
	}
	return f, usageError(
		fmt.Sprintf("The project has no file %q.", textfile.Clip(path, excerptBytes)),
		"Give its path from the project's root, or its name as glob.")
}

// explainEmpty says what was not searched, and which argument may have hidden a match.
func (q *textQuery) explainEmpty(c *call, searched int) {
	left := map[string]int{}
	if searched < c.view.Files {
		left["outside document_path, path_prefix or glob"] = c.view.Files - searched
	}
	for f := range c.view.Skipped() {
		left[f.Skip()]++
	}
	for skip := range c.view.Tree.Skipped() {
		left[skip.Reason]++
	}
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(left)) {
		reasons = append(reasons, fmt.Sprintf("%s: %d", reason, left[reason]))
	}
	if reasons == nil {
		c.notice("No match in %s; none was left out.", countOf(searched, "file", "files"))
	} else {
		c.notice("No match in %s. Files or folders not searched: %s.", countOf(searched, "file", "files"), strings.Join(reasons, "; "))
	}
	if searched == 0 {
		return
	}
	if !q.Regex && slices.ContainsFunc(regexSigns, func(sign string) bool { return strings.Contains(q.Pattern, sign) }) {
		c.notice("The pattern was read as plain text; set regex=true if it is a regular expression.")
	}
	if q.Regex && strings.Contains(q.Pattern, `\|`) {
		c.notice(`\| matches a bar; write a|b for alternatives.`)
	}
	if !q.IgnoreCase && strings.ContainsFunc(q.Pattern, hasOtherCase) {
		c.notice("Letter case mattered; ignore_case=true matches either.")
	}
}

var regexSigns = []string{"|", `\`, ".*", ".+", "^", "]+", "]*", "(?"}

func hasOtherCase(r rune) bool { return unicode.SimpleFold(r) != r }

// noteOverrun explains a page that is empty only because of the offset.
func (q *textQuery) noteOverrun(c *call, total int) {
	if total > 0 && q.Offset >= total {
		c.notice("offset=%d is past the last result; there are %d.", q.Offset, total)
	}
}

func countOf(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
