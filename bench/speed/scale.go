package speed

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"stele-context/bench/harness"
)

// The large project has scaleFactor times the files, and may cost growthTarget times as much.
const scaleFactor, growthTarget = 10, 12

// Scale measures how the cost of an index and a first graph call grows with the number of files.
// C# classes without a namespace all see each other, which invites work for every pair.
func Scale(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("scale", flag.ExitOnError)
	files := flags.Int("files", 3000, "how many files the small project has")
	runs := flags.Int("runs", 3, "how many times to measure each project")
	flags.Parse(args)
	if *files < 3 || *runs < 1 || flags.NArg() > 0 {
		return errors.New("scale takes only flags; -files must be at least 3 and -runs at least 1")
	}
	harness.Status("Building the binary")
	s, err := harness.NewEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	rows := [][]string{{"C# files", "Index", "First graph call", "Both", "Peak memory"}}
	var costs []chainCost
	for _, n := range []int{*files, *files * scaleFactor} {
		harness.Status("Timing %d files", n)
		cost, err := measureChain(s.In(harness.Repository{Dir: filepath.Join(s.Dir, fmt.Sprint(n))}), n, *runs)
		if err != nil {
			return fmt.Errorf("%d files: %w", n, err)
		}
		costs = append(costs, cost)
		rows = append(rows, []string{fmt.Sprint(n), harness.FormatTime(harness.Median(cost.index)), harness.FormatTime(harness.Median(cost.graph)), harness.FormatTime(harness.Median(cost.both)), harness.FormatBytes(cost.peakBytes)})
	}
	small, large := costs[0], costs[1]
	fmt.Print(harness.MarkdownTable(append(rows,
		[]string{"growth", "", "", growth(harness.Median(small.both), harness.Median(large.both)), growth(small.peakBytes, large.peakBytes)},
		[]string{"target", "", "", fmt.Sprint(growthTarget, " x"), fmt.Sprint(growthTarget, " x")})))
	return nil
}

func growth[N ~int64](small, large N) string {
	if small == 0 {
		return ""
	}
	ratio := float64(large) / float64(small)
	return fmt.Sprintf("%.1f x, %s", ratio, harness.Verdict(ratio, growthTarget))
}

// A chainCost holds the times of each run, and the highest peak of any process.
type chainCost struct {
	index, graph, both []time.Duration
	peakBytes          int64
}

func chainFile(i int) string { return fmt.Sprintf("Link%d.cs", i) }

// measureChain writes n classes, each of which uses the next, and indexes them from nothing.
func measureChain(s *harness.Sandbox, n, runs int) (cost chainCost, err error) {
	const class = "public class Link%d\n{\n    public object Next() { return new Link%d(); }\n}\n"
	for i := range n {
		if err := s.Write(chainFile(i), fmt.Sprintf(class, i, (i+1)%n)); err != nil {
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
		graph, err := harness.Run(s.Command(s.Binary, "get-blast-radius", "--file", chainFile(2), "--depth", "2"))
		if err != nil {
			return cost, err
		}
		if err := checkChain(graph.Stdout); err != nil {
			return cost, err
		}
		cost.index, cost.graph = append(cost.index, index.Elapsed), append(cost.graph, graph.Elapsed)
		cost.both = append(cost.both, index.Elapsed+graph.Elapsed)
		cost.peakBytes = max(cost.peakBytes, index.PeakBytes, graph.PeakBytes)
	}
	return cost, nil
}

// checkChain makes sure that the third class reaches the two before it and nothing else.
func checkChain(output string) error {
	var reply struct {
		Result struct {
			ByDepth map[string][]string `json:"impacted_by_depth"`
		}
	}
	if err := json.Unmarshal([]byte(output), &reply); err != nil {
		return err
	}
	want := map[string][]string{"1": {chainFile(1)}, "2": {chainFile(0)}}
	if !maps.EqualFunc(reply.Result.ByDepth, want, slices.Equal) {
		return fmt.Errorf("get_blast_radius should give %v: %.500s", want, output)
	}
	return nil
}
