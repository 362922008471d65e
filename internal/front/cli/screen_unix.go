//go:build unix

package cli

import (
	"os"
	"syscall"
	"unsafe"

	"stele-context/internal/tools/render"
)

const errClosedPipe = syscall.EPIPE

// probeTerminal asks for the window's size, which only a terminal has.
func probeTerminal(file *os.File) render.Screen {
	var size struct{ rows, columns, _, _ uint16 }
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, file.Fd(), syscall.TIOCGWINSZ, uintptr(unsafe.Pointer(&size)))
	if errno != 0 {
		return render.Screen{}
	}
	return render.Screen{Terminal: true, Escapes: true, Width: int(size.columns)}
}
