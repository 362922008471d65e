package store

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"sync"
	"testing"
	"time"
)

var kills = flag.Int("kills", 30, "how many writers TestKilledWritersLoseNothing kills")

const writerEnv = "MEMORY_TEST_WRITER"

var total = Table[int]{"total"}

// TestMain lets the test binary act as a writer, which adds rows and counts them until it is killed.
// It prints each key once the write is acknowledged. Given a seed, it takes random steps instead.
func TestMain(m *testing.M) {
	dir := os.Getenv(writerEnv)
	if dir == "" {
		os.Exit(m.Run())
	}
	s := storeIn(dir)
	if seed := os.Getenv(seedEnv); seed != "" {
		if err := takeRandomSteps(s, seed); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}
	s.CompactBytes = 600 // Every few writes, so that many kills land in a compaction.
	for {
		var key string
		err := s.Update(func(tx *Tx) error {
			n, _ := total.Get(tx, "rows")
			key = Key(words.NextID(tx))
			words.Put(tx, key, "row "+key)
			total.Put(tx, "rows", n+1)
			return nil
		})
		if err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		fmt.Println(key)
	}
}

func TestKilledWritersLoseNothing(t *testing.T) {
	const writers = 3
	dir := t.TempDir()
	var mu sync.Mutex
	acknowledged := map[string]bool{}
	var wg sync.WaitGroup
	for w := range writers {
		wg.Go(func() {
			r := rand.New(rand.NewPCG(uint64(w), 8))
			for range (*kills + writers - 1) / writers {
				cmd := exec.Command(os.Args[0])
				cmd.Env = append(os.Environ(), writerEnv+"="+dir)
				out, err := cmd.StdoutPipe()
				if err != nil || cmd.Start() != nil {
					t.Error("cannot start a writer")
					return
				}
				for lines, first := bufio.NewScanner(out), true; lines.Scan(); first = false {
					if first {
						time.AfterFunc(time.Duration(r.IntN(12_000))*time.Microsecond, func() { _ = cmd.Process.Kill() })
					}
					mu.Lock()
					if acknowledged[lines.Text()] {
						t.Errorf("%s was acknowledged twice", lines.Text())
					}
					acknowledged[lines.Text()] = true
					mu.Unlock()
				}
				_ = cmd.Wait() // It was killed.
			}
		})
	}
	wg.Wait()

	s := storeIn(dir)
	rows := contents(t, s)
	for key := range acknowledged {
		if rows[key] != "row "+key {
			t.Errorf("the acknowledged write %q is lost", key)
		}
	}
	_ = s.View(func(tx *Tx) error {
		if n, _ := total.Get(tx, "rows"); n != len(rows) || n < *kills {
			t.Errorf("the count is %d for %d rows: a transaction was split or overwritten", n, len(rows))
		}
		return nil
	})
	t.Logf("%d kills, %d acknowledged writes, %d rows", *kills, len(acknowledged), len(rows))
}
