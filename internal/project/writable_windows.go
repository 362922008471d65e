package project

import "syscall"

func writable(dir string) bool {
	const (
		addSubdirectory = 4 // FILE_ADD_SUBDIRECTORY
		shareAll        = syscall.FILE_SHARE_READ | syscall.FILE_SHARE_WRITE | syscall.FILE_SHARE_DELETE
	)
	name, err := syscall.UTF16PtrFromString(dir)
	if err != nil {
		return false
	}
	h, err := syscall.CreateFile(name, addSubdirectory, shareAll, nil, syscall.OPEN_EXISTING, syscall.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err != nil {
		return false
	}
	syscall.CloseHandle(h)
	return true
}
