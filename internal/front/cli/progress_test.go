package cli

import (
	"strings"
	"testing"

	"stele-context/internal/tools/render"
)

func TestProgressIsDrawnOnATerminalOnly(t *testing.T) {
	var out strings.Builder
	bar := &progressBar{w: &out}
	bar.show(1, 2)
	bar.erase()
	if out.Len() > 0 {
		t.Errorf("a pipe got %q", out.String())
	}

	bar.screen = &render.Screen{Terminal: true, Escapes: true, Width: 80}
	bar.show(1500, 6000)
	bar.erase()
	if want := "\r\x1b[KIndexing ██████░░░░░░░░░░░░░░░░░░ 1,500 of 6,000 files\r\x1b[K"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
