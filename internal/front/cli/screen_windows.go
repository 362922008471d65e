package cli

import (
	"os"
	"syscall"
	"unsafe"

	"stele-context/internal/tools/render"
)

const (
	// errClosedPipe is ERROR_NO_DATA, which a write gets once the reader has gone.
	errClosedPipe = syscall.Errno(232)

	enableVirtualTerminalProcessing = 0x4
)

var kernel32 = syscall.NewLazyDLL("kernel32.dll")

// consoleInfo is CONSOLE_SCREEN_BUFFER_INFO.
type consoleInfo struct {
	_, _   [2]int16
	_      uint16
	window struct{ left, _, right, _ int16 }
	_      [2]int16
}

// probeTerminal also turns escape sequences on, as a console starts without them.
func probeTerminal(file *os.File) render.Screen {
	var mode uint32
	if syscall.GetConsoleMode(syscall.Handle(file.Fd()), &mode) != nil {
		return render.Screen{}
	}
	escapes, _, _ := kernel32.NewProc("SetConsoleMode").Call(file.Fd(), uintptr(mode|enableVirtualTerminalProcessing))
	s := render.Screen{Terminal: true, Escapes: escapes != 0}
	var info consoleInfo
	if ok, _, _ := kernel32.NewProc("GetConsoleScreenBufferInfo").Call(file.Fd(), uintptr(unsafe.Pointer(&info))); ok != 0 {
		s.Width = int(info.window.right-info.window.left) + 1
	}
	return s
}
