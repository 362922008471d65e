package models

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"stele-context/bench/harness"
)

// An onnxPeer is a running onnx_speed.py.
type onnxPeer struct {
	process *exec.Cmd
	stdin   io.WriteCloser
	answers *json.Decoder
}

// An onnxSetting runs Workers batches at once, each on Threads threads.
type onnxSetting struct {
	Batch   int `json:"batch"`
	Workers int `json:"workers"`
	Threads int `json:"threads"`
}

type onnxAnswer struct {
	Elapsed time.Duration `json:"nanoseconds"`
	Vectors [][]float32   `json:"vectors"`
	Version string        `json:"version"`
}

func startONNX(ctx context.Context, python, model string) (*onnxPeer, error) {
	process := exec.CommandContext(ctx, python, filepath.Join(harness.OracleFolder, "onnx_speed.py"), model)
	process.Stderr = os.Stderr
	stdin, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &onnxPeer{process, stdin, json.NewDecoder(stdout)}, process.Start()
}

func (p *onnxPeer) close() error {
	p.stdin.Close()
	return p.process.Wait()
}

func (p *onnxPeer) encode(sequences [][]int32, setting onnxSetting) (answer onnxAnswer, err error) {
	request := struct {
		onnxSetting
		Sequences [][]int32 `json:"sequences"`
	}{setting, sequences}
	if err = json.NewEncoder(p.stdin).Encode(request); err == nil {
		err = p.answers.Decode(&answer)
	}
	if err != nil {
		return answer, fmt.Errorf("onnx_speed.py gave no answer: %w", err)
	}
	return answer, nil
}

// fastestSetting tries each way of using the cores twice, since the first run
// also allocates, and returns the one with the best time.
func (p *onnxPeer) fastestSetting(sequences [][]int32, cores int) (onnxSetting, error) {
	var settings []onnxSetting
	for _, batch := range []int{1, 4, 16} {
		settings = append(settings, onnxSetting{batch, cores, 1}, onnxSetting{batch, 1, cores})
	}
	var fastest onnxSetting
	var best time.Duration
	for _, setting := range slices.Repeat(slices.Compact(settings), 2) {
		answer, err := p.encode(sequences, setting)
		if err != nil {
			return fastest, err
		}
		harness.Status("ONNX Runtime with %+v: %s", setting, harness.FormatTime(answer.Elapsed))
		if best == 0 || answer.Elapsed < best {
			fastest, best = setting, answer.Elapsed
		}
	}
	return fastest, nil
}
