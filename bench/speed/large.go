package speed

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"stele-context/bench/harness"
)

// The targets of a large tree: its build's cost per byte over a smaller tree's, the build's
// memory, and a search's time over ripgrep's.
const largeBuildTarget, largePeakTarget, largeSearchTarget = 1.3, 1e9, 0.02

// A buildCost is what the cold builds of one tree took.
type buildCost struct {
	times                  []time.Duration
	peakBytes, sourceBytes int64
	files                  map[string]bool
}

// Large measures a tree the size of the Linux kernel, through hard links to its files.
func Large(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("large", flag.ExitOnError)
	tree := flags.String("tree", "", "the large `folder`, on the file system of the temporary folder")
	base := flags.String("base", "", "the `folder` whose build it is compared with (default: Go's source tree)")
	builds := flags.Int("builds", 1, "how many cold builds of the large tree to time")
	queries := flags.Int("queries", 20, "how many functions to search for")
	flags.Parse(args)
	if *tree == "" || *builds < 1 || *queries < 1 || flags.NArg() > 0 {
		return errors.New("large takes only flags; it needs -tree, and -builds and -queries must be at least 1")
	}
	var err error
	if *base == "" {
		if *base, err = harness.GoSource(ctx); err != nil {
			return err
		}
	}
	harness.Status("Building the binary and linking %s", *tree)
	r := &speedRun{}
	if r.Sandbox, err = harness.NewEmptySandbox(ctx); err != nil {
		return err
	}
	defer r.Close()
	if r.files, r.subjects, err = linkLargeTree(r.Sandbox, *tree, *queries); err != nil {
		return err
	}
	small := r.In(harness.Repository{Dir: *base})
	small.Dir = filepath.Join(r.Dir, "base")

	harness.Status("Timing cold builds")
	largeCost, smallCost, err := compareBuilds(r.Sandbox, small, *builds)
	if err != nil {
		return err
	}
	if _, r.indexBytes, err = harness.MeasureFolders(r.Storage()); err != nil {
		return err
	}
	// Ripgrep is to search no file that the index skipped.
	if err := keepOnly(r.Sandbox, largeCost.files); err != nil {
		return err
	}
	harness.Status("Timing a warm server")
	if err := r.timeLargeSearches(); err != nil {
		return err
	}
	fmt.Print(r.largeReport(largeCost, smallCost))
	if len(r.missedNames) > 0 {
		return fmt.Errorf("searches by exact name missed %s", strings.Join(r.missedNames, ", "))
	}
	return nil
}

// compareBuilds puts two builds of the small tree on each side of a build of the large one.
func compareBuilds(large, small *harness.Sandbox, builds int) (largeCost, smallCost buildCost, err error) {
	// Reading every file puts it in the page cache.
	for _, s := range []*harness.Sandbox{large, small} {
		if _, err := harness.Run(s.Command("rg", "--count", "--", "^$", ".")); err != nil {
			return largeCost, smallCost, err
		}
	}
	for i := range 2 + 3*builds {
		s, cost := small, &smallCost
		if i%3 == 2 {
			s, cost = large, &largeCost
		}
		if err := cost.addBuild(s); err != nil {
			return largeCost, smallCost, err
		}
	}
	// The lists come last, because Linux starts a child's peak memory at its parent's.
	err = errors.Join(largeCost.listFiles(large), smallCost.listFiles(small))
	return largeCost, smallCost, err
}

func (b *buildCost) addBuild(s *harness.Sandbox) error {
	if err := os.RemoveAll(s.Storage()); err != nil {
		return err
	}
	built, err := harness.Run(s.Stored("index"))
	b.times, b.peakBytes = append(b.times, built.Elapsed), max(b.peakBytes, built.PeakBytes)
	return err
}

func (b *buildCost) listFiles(s *harness.Sandbox) (err error) {
	if b.files, err = mappedFiles(harness.Run(s.Stored("map"))); err != nil {
		return err
	}
	for file := range b.files {
		info, err := os.Stat(filepath.Join(s.Tree, file))
		if err != nil {
			return err
		}
		b.sourceBytes += info.Size()
	}
	return nil
}

// perMegabyte is the median time of a build for each million bytes that it indexed.
func (b buildCost) perMegabyte() time.Duration {
	return time.Duration(float64(harness.Median(b.times)) * 1e6 / float64(b.sourceBytes))
}

func (r *speedRun) timeLargeSearches() error {
	c, err := r.Serve("--mcp-mode", "full")
	if err != nil {
		return err
	}
	defer c.Close()
	// The first call opens the index and sets the watches.
	if _, _, err := c.Call("code_search", harness.Object{"query": "warm up"}); err != nil {
		return err
	}
	return r.besideRipgrep(c, r.timeSearches)
}

func (r *speedRun) largeReport(large, small buildCost) string {
	peakVerdict := ""
	if large.peakBytes > 0 {
		peakVerdict = harness.Verdict(float64(large.peakBytes), largePeakTarget)
	}
	ours, base := large.perMegabyte(), small.perMegabyte()
	table := harness.MarkdownTable([][]string{
		{"", "Ours", "Peer", "Ratio", "Target", "Result"},
		{"cold index", harness.FormatTime(harness.Median(large.times)), "smaller tree " + harness.FormatTime(harness.Median(small.times)), "", "", ""},
		harness.RatioRow("cold index, per MB", harness.FormatTime(ours), "smaller tree "+harness.FormatTime(base), float64(ours)/float64(base), largeBuildTarget),
		{"peak memory of the build", harness.FormatBytes(large.peakBytes), "", "", harness.FormatBytes(largePeakTarget), peakVerdict},
		r.warm.Row("`code_search`, warm server", "`rg -F`", largeSearchTarget),
		r.text.Row("`search_text`, warm server", "`rg -F`", 0),
		harness.RatioRow("index on disk", harness.FormatBytes(r.indexBytes), "source "+harness.FormatBytes(large.sourceBytes), float64(r.indexBytes)/float64(large.sourceBytes), 0),
	})
	return fmt.Sprintf(`%s
%s/%s, %d cores. Of %d files %d were indexed, and ripgrep searched those. The smaller tree has %s in %d indexed files.
Times are medians. Cold builds: %d, and %d of the smaller tree. Functions searched for: %d.
The function's file was in %d of %d code_search answers. search_text's count equalled rg's for %d of %d names.
`, table, runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), r.files, len(large.files), harness.FormatBytes(small.sourceBytes), len(small.files),
		len(large.times), len(small.times), len(r.subjects), r.rightFile, len(r.warm.Ours), r.sameCount, len(r.text.Ours))
}
