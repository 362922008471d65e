package stacktrace

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// A sample is a file of testdata. A line that ends a frame is marked "  ⇒ path|line|function|depth".
type sample struct {
	name        string
	lines, want []string
}

func readSamples(t testing.TB) []sample {
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	var samples []sample
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		s := sample{name: filepath.Base(path)}
		for line := range strings.Lines(string(data)) {
			text, want, marked := strings.Cut(strings.TrimRight(line, "\r\n"), "  ⇒ ")
			s.lines = append(s.lines, text)
			if marked {
				s.want = append(s.want, want)
			}
		}
		samples = append(samples, s)
	}
	return samples
}

func TestReadsEachFormatHoweverItIsPasted(t *testing.T) {
	pastes := []struct{ name, start, before, after string }{
		{"plain", "", "", "\n"},
		{"windows", "\ufeff", "", "\r\n"},
		{"quoted", "", "> >     ", "\n"},
		{"coloured", "", "\x1b[1;31m\x1b[K", "\x1b[0m\n"},
		{"double-spaced", "", "", "\n\n"},
	}
	for _, s := range readSamples(t) {
		for _, p := range pastes {
			var got []string
			for _, f := range Read(p.start + p.before + strings.Join(s.lines, p.after+p.before) + p.after) {
				got = append(got, fmt.Sprintf("%s|%d|%s|%d", f.Path, f.Line, f.Function, f.Depth))
			}
			if !slices.Equal(got, s.want) {
				t.Errorf("%s, %s:\n got %q\nwant %q", s.name, p.name, got, s.want)
				break
			}
		}
	}
}

func TestRangeCoversTheFramesLines(t *testing.T) {
	for _, want := range []string{"> \x1b[1ma.c:1:2: error: no", "main.f()\r\n\t/srv/m.go:3 +0x1d"} {
		text := "It says:\r\n" + want + "\r\nWhy?"
		if frames := Read(text); len(frames) != 1 || text[frames[0].Start:frames[0].End] != want {
			t.Errorf("Read(%q) = %+v", text, frames)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, s := range readSamples(f) {
		f.Add(strings.Join(s.lines, "\n"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		frames, end := Read(text), 0
		for _, frame := range frames {
			if frame.Start < end || frame.End <= frame.Start || frame.End > len(text) {
				t.Fatalf("%+v overlaps the frame before it or leaves the text", frame)
			}
			if frame.Path == "" || strings.Contains(frame.Path, `\`) || frame.Line < 0 || frame.Depth < 0 || frame.Depth > len(frames) {
				t.Fatalf("malformed frame %+v", frame)
			}
			end = frame.End
		}
	})
}

func BenchmarkRead(b *testing.B) {
	var traces string
	for _, s := range readSamples(b) {
		traces += strings.Join(s.lines, "\n") + "\n"
	}
	for name, unit := range map[string]string{
		"prose":    "The call that loads a file (see load.py) fails from time to time with an error.\n",
		"traces":   traces,
		"one line": "at a.b (c.js:1 ",
	} {
		text := strings.Repeat(unit, 256<<10/len(unit))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Read(text)
			}
		})
	}
}
