package cli

import (
	"io"
	"os"
)

// A screen is what an output stream can show.
type screen struct {
	terminal bool
	// escapes says that it obeys escape sequences, and colour that the user wants them for colour.
	escapes, colour bool
	// width is in columns, or 0 if lines have no limit.
	width int
}

func screenOf(w io.Writer) screen {
	file, ok := w.(*os.File)
	if !ok {
		return screen{}
	}
	s := probeTerminal(file)
	s.escapes = s.escapes && os.Getenv("TERM") != "dumb"
	s.colour = s.escapes && os.Getenv("NO_COLOR") == ""
	return s
}
