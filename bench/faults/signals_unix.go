//go:build unix

package faults

import (
	"errors"
	"os"
	"syscall"
)

func needUnix() error { return nil }

// suspend returns once a child process has stopped.
func suspend(p *os.Process) error {
	if err := p.Signal(syscall.SIGSTOP); err != nil {
		return err
	}
	var state syscall.WaitStatus
	if _, err := syscall.Wait4(p.Pid, &state, syscall.WUNTRACED, nil); err != nil {
		return err
	}
	if state.Exited() {
		return errors.New("the process had ended")
	}
	return nil
}

func resume(p *os.Process) error { return p.Signal(syscall.SIGCONT) }
