package speed

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"stele-context/bench/harness"

	"stele-context/internal/usage/usagetest"
)

// tokenTotals are the four sums that both programs report.
type tokenTotals struct {
	Input      int64 `json:"input_tokens"`
	Output     int64 `json:"output_tokens"`
	CacheRead  int64 `json:"cache_read_tokens"`
	CacheWrite int64 `json:"cache_write_tokens"`
}

// Usage counts the tokens of generated transcripts, with the product and with ccusage.
func Usage(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("usage", flag.ExitOnError)
	size := flags.Int64("bytes", 1e9, "how many bytes of transcripts to generate")
	runs := flags.Int("runs", 3, "how often to run each program")
	modules := flags.String("modules", "bench/oracles/node_modules", "the `folder` in which npm installed ccusage")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if *runs < 1 {
		return fmt.Errorf("-runs must be at least 1, not %d", *runs)
	}
	s, err := harness.NewEmptySandbox(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := os.Mkdir(s.Tree, 0o755); err != nil {
		return err
	}
	ccusage, version, err := findCcusage(s, *modules)
	if err != nil {
		return fmt.Errorf("ccusage does not run; install it with `npm --prefix bench/oracles ci`: %w", err)
	}

	harness.Status("generating %s of transcripts", harness.FormatBytes(*size))
	truth, err := usagetest.Write(filepath.Join(s.Home, ".claude"), usagetest.Options{Seed: 1, Projects: 12, Bytes: *size})
	if err != nil {
		return err
	}
	want := tokenTotals{truth.Input, truth.Output, truth.CacheRead, truth.CacheWrite5m + truth.CacheWrite1h}
	ours := []string{s.Binary, "usage-stats", "--period", "all", "--json"}
	contenders := []struct {
		name    string
		command []string
		totals  func(string) (tokenTotals, error)
		elapsed []time.Duration
		peak    int64
	}{
		{name: version, command: []string{ccusage, "claude", "daily", "--offline", "--json"}, totals: ccusageTotals},
		{name: "stele-context, first scan", command: ours, totals: ourTotals},
		{name: "stele-context, second scan", command: ours, totals: ourTotals},
	}
	for range *runs {
		if err := s.RemoveStores(); err != nil {
			return err
		}
		for i := range contenders {
			c := &contenders[i]
			result, err := harness.Run(s.Command(c.command[0], c.command[1:]...))
			if err != nil {
				return err
			}
			got, err := c.totals(result.Stdout)
			if err != nil {
				return fmt.Errorf("reading the output of %s: %w", c.name, err)
			}
			if got != want {
				return fmt.Errorf("%s counts %+v, but the transcripts hold %+v", c.name, got, want)
			}
			c.elapsed, c.peak = append(c.elapsed, result.Elapsed), max(c.peak, result.PeakBytes)
		}
	}

	_, stored, err := harness.MeasureFolders(s.Stores()...)
	if err != nil {
		return err
	}
	rows := [][]string{{"Program", "Median time", "Peak memory"}}
	for _, c := range contenders {
		rows = append(rows, []string{c.name, harness.FormatTime(harness.Median(c.elapsed)), harness.FormatBytes(c.peak)})
	}
	fmt.Printf("%s in %d transcripts, with %d responses; %d runs on %d cores. The store takes %s.\n\n%s\n",
		harness.FormatBytes(truth.Bytes), truth.Files, truth.Responses, *runs, runtime.NumCPU(), harness.FormatBytes(stored), harness.MarkdownTable(rows))
	fmt.Printf("Every run counted the true totals: %d input, %d output, %d cache read and %d cache write tokens.\n",
		want.Input, want.Output, want.CacheRead, want.CacheWrite)
	return nil
}

// findCcusage returns ccusage's native program, so that it is not charged for starting Node.
func findCcusage(s *harness.Sandbox, modules string) (program, version string, err error) {
	if modules, err = filepath.Abs(modules); err != nil {
		return "", "", err
	}
	// The launcher also makes the program executable.
	result, err := harness.Run(s.Command("node", filepath.Join(modules, "ccusage", "src", "cli.js"), "--version"))
	if err != nil {
		return "", "", err
	}
	platform := strings.NewReplacer("windows", "win32", "amd64", "x64").Replace(runtime.GOOS + "-" + runtime.GOARCH)
	program, err = exec.LookPath(filepath.Join(modules, "@ccusage", "ccusage-"+platform, "bin", "ccusage"))
	return program, strings.TrimSpace(result.Stdout), err
}

func ourTotals(output string) (tokenTotals, error) {
	var report struct{ Result struct{ Totals tokenTotals } }
	err := json.Unmarshal([]byte(output), &report)
	return report.Result.Totals, err
}

func ccusageTotals(output string) (tokenTotals, error) {
	var report struct {
		Totals struct{ InputTokens, OutputTokens, CacheReadTokens, CacheCreationTokens int64 }
	}
	err := json.Unmarshal([]byte(output), &report)
	t := report.Totals
	return tokenTotals{t.InputTokens, t.OutputTokens, t.CacheReadTokens, t.CacheCreationTokens}, err
}
