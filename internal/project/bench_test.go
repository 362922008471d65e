package project

import (
	"os"
	"testing"
)

// BenchmarkSweep runs on the folder that STELE_BENCH_DIR names.
func BenchmarkSweep(b *testing.B) {
	dir := os.Getenv("STELE_BENCH_DIR")
	if dir == "" {
		b.Skip("set STELE_BENCH_DIR to a large project")
	}
	p := must(Open(dir, Options{}))
	sweep := func(prev *Tree, s Sweep) *Tree { return must(p.Sweep(b.Context(), prev, s)) }
	tree := sweep(nil, Sweep{})
	data, files := must(tree.MarshalBinary()), paths(tree)
	b.Logf("%d files, %d bytes encoded", len(files), len(data))
	run := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				work()
			}
		})
	}
	run("first", func() { sweep(nil, Sweep{}) })
	run("decode", func() { must(DecodeTree(data)) })
	run("decode+unchanged", func() { sweep(must(DecodeTree(data)), Sweep{All: true}) })
	run("nothing-dirty", func() { sweep(tree, Sweep{}) })
	run("one-dirty", func() { sweep(tree, Sweep{Dirty: []string{files[len(files)/2]}}) })
}
