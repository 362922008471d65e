package tools

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"stele-context/internal/index"
	"stele-context/internal/query/grep"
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
	SessionID    string `json:"session_id" alias:"session" help:"Log the search for get_search_history."`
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
func (q *textQuery) run(c *call, tool string) (*grep.Result, TextCoverage, error) {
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
		q.explainEmpty(c, files)
	}

	coverage := TextCoverage{FilesChecked: len(files), FileCount: len(found.Files), FilesWithMatches: []string{}}
	paths := make([]string, len(found.Files))
	for i, f := range found.Files {
		paths[i] = f.File.Path()
	}
	c.logSearch(q.SessionID, tool, q.Pattern, len(files), paths)
	size := 0
	for _, path := range paths {
		if size += len(Encode(path)) + 1; size > matchingFilesBytes && !c.request.CommandLine {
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
	prefix, err := c.prefix(q.PathPrefix)
	if err != nil {
		return nil, err
	}
	files, err := q.filesUnder(c, prefix)
	if err != nil {
		return nil, err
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

func (q *textQuery) filesUnder(c *call, prefix string) ([]index.File, error) {
	if q.DocumentPath == "" {
		return slices.AppendSeq(make([]index.File, 0, c.view.Files), c.view.Under(prefix)), nil
	}
	f, err := c.file(q.DocumentPath)
	if err != nil {
		if folder, _ := c.prefix(q.DocumentPath); strings.HasSuffix(folder, "/") {
			return nil, usageError(fmt.Sprintf("document_path %q is a folder.", q.DocumentPath), "Give it as path_prefix.")
		}
		return nil, err
	}
	if !strings.HasPrefix(f.Path(), prefix) {
		return nil, nil
	}
	return []index.File{f}, nil
}

// explainEmpty says what was not searched, and which argument may have hidden a match.
func (q *textQuery) explainEmpty(c *call, files []index.File) {
	searched := make([]bool, c.view.FileIDs)
	for _, f := range files {
		searched[f.ID] = true
	}
	c.notice("No match. %s", c.searched(func(f index.File) bool { return searched[f.ID] }))
	if len(files) == 0 {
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
