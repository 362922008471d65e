package main

import (
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// An outcome is what one finished process printed and cost.
type outcome struct {
	stdout  string
	elapsed time.Duration
	// peakBytes is the largest resident size, or 0 where that is not measured.
	peakBytes int64
}

// run times a command from start to exit. Any status but 0 is an error.
func run(cmd *exec.Cmd) (outcome, error) {
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	start := time.Now()
	err := cmd.Run()
	elapsed := time.Since(start)
	if err != nil {
		return outcome{}, fmt.Errorf("%s: %w\n%.2000s%.2000s", strings.Join(cmd.Args, " "), err, &stdout, &stderr)
	}
	return outcome{stdout.String(), elapsed, peakMemory(cmd.ProcessState)}, nil
}
