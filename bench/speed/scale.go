package speed

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"time"

	"stele-context/bench/harness"
)

// The large project has scaleFactor times the files, and may cost growthTarget times as much.
const scaleFactor, growthTarget = 10, 12

// Scale measures how the cost of an index and a first graph call grows with the number of files,
// and with the number of types that share a method name.
func Scale(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("scale", flag.ExitOnError)
	files := flags.Int("files", 3000, "how many files the small project has")
	types := flags.Int("types", 500, "how many types share a method name in the small projects")
	runs := flags.Int("runs", 3, "how many times to measure each project")
	flags.Parse(args)
	if *files < 3 || *types < 1 || *runs < 1 || flags.NArg() > 0 {
		return errors.New("scale takes only flags; -files must be at least 3 and -types and -runs at least 1")
	}
	harness.Status("Building the binary")
	s, err := harness.NewEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	return errors.Join(chainCase.compare(s, *files, *runs), goFamilyCase.compare(s, *types, *runs), javaFamilyCase.compare(s, *types, *runs))
}

// compare prints the cost of the project in a size, and in scaleFactor times that size.
func (c scaleCase) compare(s *harness.Sandbox, size, runs int) error {
	rows := [][]string{{c.unit, "Index", "First graph call", "Both", "Peak memory"}}
	var costs []scaleCost
	for _, n := range []int{size, size * scaleFactor} {
		harness.Status("Timing %d %s", n, c.unit)
		if err := os.RemoveAll(s.Tree); err != nil {
			return err
		}
		cost, err := c.measure(s, n, runs)
		if err != nil {
			return fmt.Errorf("%d %s: %w", n, c.unit, err)
		}
		costs = append(costs, cost)
		rows = append(rows, []string{fmt.Sprint(n), harness.FormatTime(harness.Median(cost.index)), harness.FormatTime(harness.Median(cost.graph)), harness.FormatTime(harness.Median(cost.both)), harness.FormatBytes(cost.peakBytes)})
	}
	small, large := costs[0], costs[1]
	fmt.Println(harness.MarkdownTable(append(rows,
		[]string{"growth", "", growth(harness.Median(small.graph), harness.Median(large.graph)), growth(harness.Median(small.both), harness.Median(large.both)), growth(small.peakBytes, large.peakBytes)},
		[]string{"target", "", fmt.Sprint(growthTarget, " x"), fmt.Sprint(growthTarget, " x"), fmt.Sprint(growthTarget, " x")})))
	return nil
}

func growth[N ~int64](small, large N) string {
	if small == 0 {
		return ""
	}
	ratio := float64(large) / float64(small)
	return fmt.Sprintf("%.1f x, %s", ratio, harness.Verdict(ratio, growthTarget))
}

// A scaleCost holds the times of each run, and the highest peak of any process.
type scaleCost struct {
	index, graph, both []time.Duration
	peakBytes          int64
}

// measure writes the project in one size, and indexes it from nothing for each run.
func (c scaleCase) measure(s *harness.Sandbox, n, runs int) (cost scaleCost, err error) {
	for file, text := range c.files(n) {
		if err := s.Write(file, text); err != nil {
			return cost, err
		}
	}
	for range runs {
		if err := s.RemoveStores(); err != nil {
			return cost, err
		}
		index, err := harness.Run(s.Command(s.Binary, "index"))
		if err != nil {
			return cost, err
		}
		graph, err := harness.Run(s.Command(s.Binary, c.args...))
		if err != nil {
			return cost, err
		}
		if err := c.check(n, graph.Stdout); err != nil {
			return cost, err
		}
		cost.index, cost.graph = append(cost.index, index.Elapsed), append(cost.graph, graph.Elapsed)
		cost.both = append(cost.both, index.Elapsed+graph.Elapsed)
		cost.peakBytes = max(cost.peakBytes, index.PeakBytes, graph.PeakBytes)
	}
	return cost, nil
}
