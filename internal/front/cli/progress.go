package cli

import (
	"fmt"
	"io"
	"strings"

	"stele-context/internal/tools/render"
)

const (
	eraseLine = "\r\x1b[K"
	barCells  = 24
)

// A progressBar shows long work on a terminal, and is silent anywhere else.
type progressBar struct {
	w io.Writer
	// screen is probed at the first report: most commands get none.
	screen *render.Screen
	// last is the line on the screen: a download reports far more often than its text changes.
	last string
}

func (b *progressBar) show(done, total int) {
	b.draw("Indexing", int64(done), int64(total), render.Thousands(done)+" of "+render.Count(total, "file"))
}

func (b *progressBar) showEmbedding(done, total int) {
	b.draw("Embedding", int64(done), int64(total), render.Thousands(done)+" of "+render.Count(total, "chunk"))
}

func (b *progressBar) showDownload(done, total int64) {
	b.draw("Downloading", done, total, megabytes(done)+" of "+megabytes(total))
}

func (b *progressBar) draw(activity string, done, total int64, amount string) {
	if b.screen == nil {
		b.screen = new(screenOf(b.w))
	}
	if !b.screen.Escapes {
		return
	}
	full := int(barCells * min(done, total) / max(1, total))
	text := activity + " " + strings.Repeat("█", full) + strings.Repeat("░", barCells-full) + " " + amount
	// A line that wrapped could not be erased.
	if runes := []rune(text); b.screen.Width > 0 && len(runes) >= b.screen.Width {
		text = string(runes[:b.screen.Width-1])
	}
	if text != b.last {
		b.last = text
		fmt.Fprint(b.w, eraseLine+text)
	}
}

func (b *progressBar) erase() {
	if b.screen != nil && b.screen.Escapes {
		b.last = ""
		fmt.Fprint(b.w, eraseLine)
	}
}
