package cli

import (
	"io"
	"os"

	"stele-context/internal/tools/render"
)

func screenOf(w io.Writer) render.Screen {
	file, ok := w.(*os.File)
	if !ok {
		return render.Screen{}
	}
	s := probeTerminal(file)
	s.Escapes = s.Escapes && os.Getenv("TERM") != "dumb"
	s.Colour = s.Escapes && os.Getenv("NO_COLOR") == ""
	return s
}
