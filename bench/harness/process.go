package harness

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// OracleFolder holds the oracles' scripts and their installed packages, from the top of the project.
const OracleFolder = "bench/oracles"

// An Outcome is what one finished process printed and cost.
type Outcome struct {
	Stdout  string
	Elapsed time.Duration
	// PeakBytes is the largest resident size, or 0 where that is not measured.
	PeakBytes int64
}

// Run times a command from start to exit. Any status but 0 is an error.
func Run(cmd *exec.Cmd) (Outcome, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if err != nil {
		return Outcome{}, fmt.Errorf("%s: %w\n%.2000s%.2000s", strings.Join(cmd.Args, " "), err, &stdout, &stderr)
	}
	return Outcome{stdout.String(), elapsed, peakMemory(cmd.ProcessState)}, nil
}
