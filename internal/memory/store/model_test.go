package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"testing"
)

const (
	seedEnv         = "MEMORY_TEST_SEED"
	stepsPerProcess = 150
)

// A randomStep is one transaction: its place among all, the rows it saw, and what it did.
// An empty Value deletes.
type randomStep struct {
	Order      int
	Saw        map[string]string
	Key, Value string
}

// takeRandomSteps runs in a child process, and prints each step that was acknowledged.
func takeRandomSteps(s *Store, seed string) error {
	n, err := strconv.ParseUint(seed, 10, 64)
	if err != nil {
		return err
	}
	r := rand.New(rand.NewPCG(n, 5))
	for i := range stepsPerProcess {
		step := randomStep{Key: fmt.Sprint(r.IntN(8))}
		if r.IntN(3) > 0 {
			step.Value = fmt.Sprint(seed, "/", i)
		}
		err := s.Update(func(tx *Tx) error {
			step.Order, _ = total.Get(tx, "steps")
			total.Put(tx, "steps", step.Order+1)
			step.Saw = maps.Collect(words.All(tx))
			if step.Value == "" {
				words.Delete(tx, step.Key)
			} else {
				words.Put(tx, step.Key, step.Value)
			}
			return nil
		})
		if err != nil {
			return err
		}
		if err := json.NewEncoder(os.Stdout).Encode(step); err != nil {
			return err
		}
	}
	return nil
}

func TestRandomOperationsOfSeveralProcessesAgreeWithAMap(t *testing.T) {
	dir := t.TempDir()
	var outputs [4]bytes.Buffer
	var children []*exec.Cmd
	for i := range outputs {
		cmd := exec.CommandContext(t.Context(), os.Args[0])
		cmd.Env = append(os.Environ(), writerEnv+"="+dir, fmt.Sprint(seedEnv, "=", i))
		cmd.Stdout, cmd.Stderr = &outputs[i], os.Stderr
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		children = append(children, cmd)
	}
	var steps []randomStep
	for i, cmd := range children {
		if err := cmd.Wait(); err != nil {
			t.Fatal(err)
		}
		printed := json.NewDecoder(&outputs[i])
		for range stepsPerProcess {
			var step randomStep
			if err := printed.Decode(&step); err != nil {
				t.Fatal(err)
			}
			steps = append(steps, step)
		}
	}

	slices.SortFunc(steps, func(a, b randomStep) int { return a.Order - b.Order })
	model := map[string]string{}
	for i, step := range steps {
		if step.Order != i || !maps.Equal(step.Saw, model) {
			t.Fatalf("step %d is %+v, but should have seen %v", i, step, model)
		}
		if step.Value == "" {
			delete(model, step.Key)
		} else {
			model[step.Key] = step.Value
		}
	}
	if got := contents(t, storeIn(dir)); !maps.Equal(got, model) {
		t.Errorf("the store ends as %v, want %v", got, model)
	}
}
