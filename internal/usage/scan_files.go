package usage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stele-context/internal/sys/osfile"
)

// transcriptRoots returns the folders that may hold transcripts, given the value of CLAUDE_CONFIG_DIR.
func transcriptRoots(configured, configHome, home string) []string {
	folders := []string{filepath.Join(home, ".claude"), filepath.Join(cmp.Or(configHome, filepath.Join(home, ".config")), "claude")}
	named := strings.TrimSpace(configured) != ""
	if named {
		// Claude Code takes one path, which may hold a comma. Other readers of transcripts take a list.
		folders = []string{configured}
		if !exists(configured) {
			folders = strings.Split(configured, ",")
		}
	}
	var roots []string
	for _, folder := range folders {
		if folder = strings.TrimSpace(folder); folder == "" {
			continue
		}
		if rest, ok := strings.CutPrefix(folder, "~/"); ok { // No shell expands a client's settings.
			folder = filepath.Join(home, rest)
		}
		root := filepath.Join(folder, "projects")
		if named && !exists(root) && exists(folder) {
			root = folder // People also name the folder that the transcripts are in.
		}
		if root, err := filepath.Abs(root); err == nil && !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

type transcriptFile struct {
	path  string
	stamp osfile.Stamp
	began int64 // set by sortByAge
}

// A listing holds the transcripts under some folders.
type listing struct {
	files    []transcriptFile
	problems []string
	// visited has the real paths of folders, since links may lead in circles.
	visited map[string]bool
}

func listTranscripts(roots []string) *listing {
	l := &listing{visited: map[string]bool{}}
	for _, root := range roots {
		l.follow(root)
	}
	return l
}

func (l *listing) follow(link string) {
	if target, err := filepath.EvalSymlinks(link); err != nil {
		l.report(link, err)
	} else {
		l.visit(target)
	}
}

func (l *listing) visit(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		l.report(path, err)
	case info.IsDir():
		l.walk(path)
	case info.Mode().IsRegular() && isTranscriptName(path):
		l.files = append(l.files, transcriptFile{path: path, stamp: osfile.StampOf(info)})
	}
}

func (l *listing) walk(folder string) {
	if l.visited[folder] {
		return
	}
	l.visited[folder] = true
	children, err := os.ReadDir(folder)
	if err != nil {
		l.report(folder, err)
	}
	for _, child := range children {
		switch path := filepath.Join(folder, child.Name()); {
		case child.IsDir():
			l.walk(path)
		case child.Type()&fs.ModeSymlink != 0:
			l.follow(path)
		case isTranscriptName(path):
			l.visit(path)
		}
	}
}

func isTranscriptName(path string) bool { return strings.EqualFold(filepath.Ext(path), ".jsonl") }

// report notes why something could not be read, unless it is simply gone.
func (l *listing) report(path string, err error) {
	const maxProblems = 10
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case len(l.problems) < maxProblems:
		l.problems = append(l.problems, fmt.Sprintf("cannot read %q: %v", path, err))
	case len(l.problems) == maxProblems:
		l.problems = append(l.problems, "more transcripts cannot be read")
	}
}
