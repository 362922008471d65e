// Package speed measures time, memory and disk: beside ripgrep, ctags, ccusage and Stele, and as
// a project grows in files, edits and notes.
package speed

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"strings"
	"time"

	"stele-context/bench/harness"
)

// A speedRun is one run of the speed benchmark and what it has measured.
type speedRun struct {
	*harness.Sandbox
	subjects []subject

	cold, cli, warm, text, regex, edit, start     harness.Race
	definition, references                        harness.Race
	blast, blastEdit                              harness.Race
	firstGraph                                    time.Duration
	sourceBytes, indexBytes, peakBytes, idleBytes int64
	files, documents                              int
	// rightFile counts answers that show the subject's file, and sameCount those that agree with rg.
	rightFile, sameCount int
	// namedRows counts the rows of find_references whose line holds the name.
	namedRows harness.Share
	// plantedCallers counts the edits that had to show as a new dependent.
	plantedCallers int
	// missedNames are the exact names that a search did not show.
	missedNames []string
}

// checkName notes a search for an exact name whose answer lacks that name.
func (r *speedRun) checkName(s subject, query, answer string) {
	if query == s.name && !strings.Contains(answer, query) {
		r.missedNames = append(r.missedNames, s.name+" in "+s.file)
	}
}

// Run times indexing, searching and the graph beside ripgrep and ctags.
func Run(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("speed", flag.ExitOnError)
	tree := flags.String("tree", "", "the `folder` to copy and index (default: Go's source tree)")
	builds := flags.Int("builds", 5, "how many cold builds to time")
	queries := flags.Int("queries", 40, "how many functions to search for")
	flags.Parse(args)
	if *builds < 1 || *queries < 1 || flags.NArg() > 0 {
		return errors.New("speed takes only flags, and -builds and -queries must be at least 1")
	}
	for _, peer := range []string{"rg", "ctags"} {
		if _, err := exec.LookPath(peer); err != nil {
			return fmt.Errorf("install ripgrep and Universal Ctags: %w", err)
		}
	}
	var err error
	if *tree == "" {
		if *tree, err = harness.GoSource(ctx); err != nil {
			return err
		}
	}

	harness.Status("Building the binary and copying %s", *tree)
	r := &speedRun{}
	if r.Sandbox, err = harness.NewSandbox(ctx, *tree); err != nil {
		return err
	}
	defer r.Close()
	if r.files, r.sourceBytes, err = harness.MeasureFolders(r.Tree); err != nil {
		return err
	}
	if r.subjects, err = pickSubjects(r.Sandbox, *queries); err != nil {
		return err
	}
	for _, step := range []struct {
		name string
		run  func() error
	}{
		{"cold builds", func() error { return r.timeBuilds(*builds) }},
		{"command-line searches", r.timeCommandLine},
		{"server start-ups", r.timeStartUps},
		{"a warm server", r.timeServer},
	} {
		harness.Status("Timing %s", step.name)
		if err := step.run(); err != nil {
			return fmt.Errorf("%s: %w", step.name, err)
		}
	}
	// A wrong ranking fails the run, but only after the times are shown.
	fmt.Print(r.report())
	if len(r.missedNames) > 0 {
		return fmt.Errorf("searches by exact name missed %s", strings.Join(r.missedNames, ", "))
	}
	return nil
}

func (r *speedRun) report() string {
	size := float64(r.indexBytes) / float64(r.sourceBytes)
	table := harness.MarkdownTable([][]string{
		{"", "Ours", "Peer", "Ratio", "Target", "Result"},
		r.cold.Row("cold index", "`ctags -R`", 1.25),
		r.cli.Row("a whole CLI search", "`rg -F`", 0.45),
		r.warm.Row("`code_search`, warm server", "`rg -F`", 0.04),
		r.edit.Row("save a file, then a fresh answer", "`rg -F`", 0.2),
		r.definition.Row("`find_definition`, warm server", "`rg -w`", 0.03),
		r.references.Row("`find_references`, warm server", "`rg -w`", 0.3),
		r.blast.Row("`get_blast_radius`, warm server", "`rg -F`", 0.3),
		r.blastEdit.Row("save a file, then `get_blast_radius`", "`rg -F`", 0.3),
		{"first `get_blast_radius` of a server", harness.FormatTime(r.firstGraph), "", "", "", ""},
		harness.RatioRow("index on disk", harness.FormatBytes(r.indexBytes), "source "+harness.FormatBytes(r.sourceBytes), size, 0.55),
		memoryRow("peak memory of the build", r.peakBytes, 300e6),
		r.text.Row("`search_text`, a literal", "`rg -F`", 0.1),
		r.regex.Row("`search_text`, a regex with a rare word", "`rg`", 0.1),
		r.start.Row("start to `tools/list`", "empty Go program", 4),
		memoryRow("idle server's private memory", r.idleBytes, 40e6),
	})
	return fmt.Sprintf(`%s
%s/%s, %d cores, %s. The tree has %d files, of which %d were indexed.
Times are medians. Cold builds: %d, peak memory being their highest. Functions searched for: %d.
The function's file was in %d of %d code_search answers. search_text's count equalled rg's for %d of %d names.
Rows of find_references on a line that holds the name: %v.
Edits that get_blast_radius had to show, and did, as one more file: %d of %d.
`, table, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), r.files, r.documents,
		len(r.cold.Ours), len(r.subjects), r.rightFile, len(r.warm.Ours), r.sameCount, len(r.text.Ours), r.namedRows,
		r.plantedCallers, len(r.blastEdit.Ours))
}

// memoryRow gives no verdict where memory cannot be measured.
func memoryRow(job string, bytes, target int64) []string {
	row := []string{job, harness.FormatBytes(bytes), "", "", harness.FormatBytes(target), ""}
	if bytes > 0 {
		row[5] = harness.Verdict(float64(bytes), float64(target))
	}
	return row
}
