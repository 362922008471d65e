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

// A progressBar shows long work on a terminal, and is silent anywhere else.
type progressBar struct {
	w io.Writer
	// screen is probed at the first report: most commands get none.
	screen *screen
	// last is the line on the screen: a download reports far more often than its text changes.
	last string
}

func (b *progressBar) show(done, total int) {
	b.draw("Indexing", int64(done), int64(total), thousands(done)+" of "+count(total, "file"))
}

func (b *progressBar) showEmbedding(done, total int) {
	b.draw("Embedding", int64(done), int64(total), thousands(done)+" of "+count(total, "chunk"))
}

func (b *progressBar) showDownload(done, total int64) {
	b.draw("Downloading", done, total, megabytes(done)+" of "+megabytes(total))
}

func (b *progressBar) draw(activity string, done, total int64, amount string) {
	if b.screen == nil {
		b.screen = new(screenOf(b.w))
	}
	if !b.screen.escapes {
		return
	}
	full := int(barCells * min(done, total) / max(1, total))
	text := activity + " " + strings.Repeat("█", full) + strings.Repeat("░", barCells-full) + " " + amount
	// A line that wrapped could not be erased.
	if runes := []rune(text); b.screen.width > 0 && len(runes) >= b.screen.width {
		text = string(runes[:b.screen.width-1])
	}
	if text != b.last {
		b.last = text
		fmt.Fprint(b.w, eraseLine+text)
	}
}

func (b *progressBar) erase() {
	if b.screen != nil && b.screen.escapes {
		b.last = ""
		fmt.Fprint(b.w, eraseLine)
	}
}
