package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// timeBuilds indexes from nothing, with the source in the page cache. The last index stays.
func (r *speedRun) timeBuilds(count int) error {
	for i := range count {
		if err := r.removeStores(); err != nil {
			return err
		}
		// Ctags would read an existing tags file before replacing it.
		tags := filepath.Join(r.dir, fmt.Sprintf("%d.tags", i))
		peer, err := run(r.command("ctags", "-R", "-f", tags, "."))
		if err != nil {
			return err
		}
		if err := os.Remove(tags); err != nil {
			return err
		}
		ours, err := run(r.command(r.binary, "index"))
		if err != nil {
			return err
		}
		r.cold.add(ours.elapsed, peer.elapsed)
		r.peakBytes = max(r.peakBytes, ours.peakBytes)
	}
	files, bytes, err := measureFolders(r.stores()...)
	if err == nil && files == 0 {
		return fmt.Errorf("index wrote nothing in %v", r.stores())
	}
	r.indexBytes = bytes
	return err
}

// ripgrep searches the tree for a literal, which must occur.
func (r *speedRun) ripgrep(literal string) (outcome, error) {
	return run(r.command("rg", "-F", "--", literal, "."))
}

func (r *speedRun) timeCommandLine() error {
	for i, subject := range r.subjects {
		peer, err := r.ripgrep(subject.name)
		if err != nil {
			return err
		}
		queries := subject.queries()
		query := queries[i%len(queries)]
		ours, err := run(r.command(r.binary, "search", "--", query))
		if err != nil {
			return err
		}
		if !strings.Contains(ours.stdout, `"document_path"`) {
			return fmt.Errorf("search %q found nothing, not even %s: %.500s", query, subject.file, ours.stdout)
		}
		r.checkName(subject, query, ours.stdout)
		r.cli.add(ours.elapsed, peer.elapsed)
	}
	return nil
}

func (r *speedRun) timeStartUps() error {
	source := filepath.Join(r.dir, "empty.go")
	if err := os.WriteFile(source, []byte("package main\n\nfunc main() {}\n"), 0o644); err != nil {
		return err
	}
	empty, err := r.build("empty", source)
	if err != nil {
		return err
	}
	for range 21 {
		peer, err := run(r.command(empty))
		if err != nil {
			return err
		}
		ours, err := r.timeStartUp()
		if err != nil {
			return err
		}
		r.start.add(ours, peer.elapsed)
	}
	return nil
}

func (r *speedRun) timeStartUp() (time.Duration, error) {
	start := time.Now()
	c, err := connect(r.command(r.binary, "serve-mcp"))
	if err != nil {
		return 0, err
	}
	defer c.close()
	type tool struct{ Name string }
	var list struct{ Tools []tool }
	if err := c.request("tools/list", object{}, &list); err != nil {
		return 0, err
	}
	elapsed := time.Since(start)
	if !slices.Contains(list.Tools, tool{"code_search"}) {
		return 0, fmt.Errorf("tools/list lacks code_search: %v", list.Tools)
	}
	return elapsed, nil
}
