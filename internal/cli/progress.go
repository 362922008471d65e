package cli

import (
	"fmt"
	"io"
	"strings"
)

const (
	eraseLine = "\r\x1b[K"
	barCells  = 24
)

// A progressBar shows a long build on a terminal, and is silent anywhere else.
type progressBar struct {
	w io.Writer
	// screen is probed at the first report: most commands get none.
	screen *screen
}

func (b *progressBar) show(done, total int) {
	if b.screen == nil {
		b.screen = new(screenOf(b.w))
	}
	if !b.screen.escapes {
		return
	}
	full := barCells * min(done, total) / max(1, total)
	text := fmt.Sprintf("Indexing %s%s %s of %s",
		strings.Repeat("█", full), strings.Repeat("░", barCells-full), thousands(done), count(total, "file"))
	// A line that wrapped could not be erased.
	if runes := []rune(text); b.screen.width > 0 && len(runes) >= b.screen.width {
		text = string(runes[:b.screen.width-1])
	}
	fmt.Fprint(b.w, eraseLine+text)
}

func (b *progressBar) erase() {
	if b.screen != nil && b.screen.escapes {
		fmt.Fprint(b.w, eraseLine)
	}
}
