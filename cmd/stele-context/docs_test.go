package main

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const maxManualPages = 18

var (
	repositoryFiles = os.DirFS("../..")

	markdownLink    = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	markdownHeading = regexp.MustCompile(`(?m)^#+ (.*)$`)
	inlineCode      = regexp.MustCompile("`[^`\n]*`")
	notInAnchor     = regexp.MustCompile(`[^\pL\pN_ -]`)

	anyDocsPath = regexp.MustCompile(`docs/[\w/-]+\.md(#[\w-]+)?`)
	manualPath  = regexp.MustCompile(`docs/(guide|reference|internals)/[\w/-]+\.md(#[\w-]+)?`)
)

func TestTheManualIsShort(t *testing.T) {
	if pages := manualPages(t); len(pages) > maxManualPages {
		t.Errorf("the manual has %d pages, and may have %d: %v", len(pages), maxManualPages, pages)
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	links := relativeLinks(readText(t, "README.md"))
	for _, page := range manualPages(t) {
		if !slices.Contains(links, page) {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}

func TestLinksInTheManualLeadSomewhere(t *testing.T) {
	for _, page := range append(manualPages(t), "README.md", "MIGRATION.md") {
		for _, link := range relativeLinks(readText(t, page)) {
			target := path.Join(path.Dir(page), link)
			if strings.HasPrefix(link, "#") {
				target = page + link
			}
			if err := checkLinkTarget(repositoryFiles, target); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}

func TestPagesNamedInSourceExist(t *testing.T) {
	// A tool's example writes this file in the user's project.
	const exampleOutput = "docs/api.md"
	for _, file := range filesUnder(t, "cmd", "internal", "bench", "scripts", ".ci") {
		pattern := anyDocsPath
		if strings.HasSuffix(file, "_test.go") {
			pattern = manualPath // tests also make up projects with docs of their own
		}
		for _, target := range pattern.FindAllString(readText(t, file), -1) {
			if err := checkLinkTarget(repositoryFiles, target); err != nil && target != exampleOutput {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
}

func TestLinkTargetsFollowGitHubsAnchors(t *testing.T) {
	files := fstest.MapFS{"a.md": {Data: []byte(
		"# Go's `code_search`, fast\r\n## Limits\n## Limits\n````md\n```sh\n# a comment\n```\n````\n## Last\n")}}
	for target, exists := range map[string]bool{
		"a.md":                      true,
		"a.md#gos-code_search-fast": true,
		"a.md#limits-1":             true,
		"a.md#last":                 true,
		"a.md#limits-2":             false,
		"a.md#a-comment":            false,
		"b.md":                      false,
	} {
		if err := checkLinkTarget(files, target); (err == nil) != exists {
			t.Errorf("%s: got %v, want it to exist: %t", target, err, exists)
		}
	}
}

// checkLinkTarget checks a path that may end in an #anchor.
func checkLinkTarget(files fs.FS, target string) error {
	file, anchor, hasAnchor := strings.Cut(target, "#")
	if !hasAnchor {
		_, err := fs.Stat(files, file)
		return err
	}
	page, err := fs.ReadFile(files, file)
	if err != nil {
		return err
	}
	if !slices.Contains(headingAnchors(string(page)), anchor) {
		return fmt.Errorf("%s has no heading for #%s", file, anchor)
	}
	return nil
}

// headingAnchors names the headings as GitHub does: a repeated one gets -1, -2 and so on.
func headingAnchors(page string) (anchors []string) {
	seen := map[string]int{}
	for _, heading := range markdownHeading.FindAllStringSubmatch(withoutFencedCode(page), -1) {
		anchor := strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-")
		if repeats := seen[anchor]; repeats > 0 {
			anchors = append(anchors, fmt.Sprintf("%s-%d", anchor, repeats))
		} else {
			anchors = append(anchors, anchor)
		}
		seen[anchor]++
	}
	return anchors
}

func relativeLinks(page string) (links []string) {
	prose := inlineCode.ReplaceAllString(withoutFencedCode(page), "")
	for _, link := range markdownLink.FindAllStringSubmatch(prose, -1) {
		if !strings.Contains(link[1], "://") {
			links = append(links, link[1])
		}
	}
	return links
}

func withoutFencedCode(page string) string {
	var prose strings.Builder
	fence := ""
	for line := range strings.Lines(page) {
		switch {
		case fence != "":
			if strings.HasPrefix(line, fence) {
				fence = ""
			}
		case strings.HasPrefix(line, "```"):
			fence = strings.TrimSuffix(line, strings.TrimLeft(line, "`"))
		default:
			prose.WriteString(line)
		}
	}
	return prose.String()
}

func manualPages(t *testing.T) []string {
	return slices.DeleteFunc(filesUnder(t, "docs"), func(file string) bool { return path.Ext(file) != ".md" })
}

// filesUnder lists our own files, without samples and installed dependencies.
func filesUnder(t *testing.T, folders ...string) (files []string) {
	t.Helper()
	for _, folder := range folders {
		err := fs.WalkDir(repositoryFiles, folder, func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && slices.Contains([]string{"testdata", "node_modules", ".venv"}, entry.Name()):
				return fs.SkipDir
			case entry.Type().IsRegular():
				files = append(files, name)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func readText(t *testing.T, file string) string {
	t.Helper()
	text, err := fs.ReadFile(repositoryFiles, file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
