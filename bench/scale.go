package main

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
)

// The large project has scaleFactor times the files, and may cost growthTarget times as much.
const scaleFactor, growthTarget = 10, 12

// scale measures how the cost of an index and a first graph call grows with the number of files.
// C# classes without a namespace all see each other, which invites work for every pair.
func scale(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("scale", flag.ExitOnError)
	files := flags.Int("files", 3000, "how many files the small project has")
	runs := flags.Int("runs", 3, "how many times to measure each project")
	flags.Parse(args)
	if *files < 3 || *runs < 1 || flags.NArg() > 0 {
		return errors.New("scale takes only flags; -files must be at least 3 and -runs at least 1")
	}
	status("Building the binary")
	s, err := newEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.close()
	rows := [][]string{{"C# files", "Index", "First graph call", "Both", "Peak memory"}}
	var costs []chainCost
	for _, n := range []int{*files, *files * scaleFactor} {
		status("Timing %d files", n)
		cost, err := s.in(repository{dir: filepath.Join(s.dir, fmt.Sprint(n))}).measureChain(n, *runs)
		if err != nil {
			return fmt.Errorf("%d files: %w", n, err)
		}
		costs = append(costs, cost)
		rows = append(rows, []string{fmt.Sprint(n), formatTime(median(cost.index)), formatTime(median(cost.graph)), formatTime(median(cost.both)), formatBytes(cost.peakBytes)})
	}
	small, large := costs[0], costs[1]
	fmt.Print(markdownTable(append(rows,
		[]string{"growth", "", "", growth(median(small.both), median(large.both)), growth(small.peakBytes, large.peakBytes)},
		[]string{"target", "", "", fmt.Sprint(growthTarget, " x"), fmt.Sprint(growthTarget, " x")})))
	return nil
}

func growth[N ~int64](small, large N) string {
	if small == 0 {
		return ""
	}
	ratio := float64(large) / float64(small)
	return fmt.Sprintf("%.1f x, %s", ratio, verdict(ratio, growthTarget))
}

// A chainCost holds the times of each run, and the highest peak of any process.
type chainCost struct {
	index, graph, both []time.Duration
	peakBytes          int64
}

func chainFile(i int) string { return fmt.Sprintf("Link%d.cs", i) }

// measureChain writes n classes, each of which uses the next, and indexes them from nothing.
func (s *sandbox) measureChain(n, runs int) (cost chainCost, err error) {
	const class = "public class Link%d\n{\n    public object Next() { return new Link%d(); }\n}\n"
	for i := range n {
		if err := s.write(chainFile(i), fmt.Sprintf(class, i, (i+1)%n)); err != nil {
			return cost, err
		}
	}
	for range runs {
		if err := s.removeStores(); err != nil {
			return cost, err
		}
		index, err := run(s.command(s.binary, "index"))
		if err != nil {
			return cost, err
		}
		graph, err := run(s.command(s.binary, "get-blast-radius", "--file", chainFile(2), "--depth", "2"))
		if err != nil {
			return cost, err
		}
		if err := checkChain(graph.stdout); err != nil {
			return cost, err
		}
		cost.index, cost.graph = append(cost.index, index.elapsed), append(cost.graph, graph.elapsed)
		cost.both = append(cost.both, index.elapsed+graph.elapsed)
		cost.peakBytes = max(cost.peakBytes, index.peakBytes, graph.peakBytes)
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
