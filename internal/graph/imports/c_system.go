package imports

import (
	"slices"
	"strings"
)

// cSystemHeaders are those of ISO C, POSIX and the common platforms, without ".h".
var cSystemHeaders = strings.Fields(`
	assert complex ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdalign stdarg
	stdatomic stdbit stdbool stdckdint stddef stdint stdio stdlib stdnoreturn string tgmath threads time uchar
	wchar wctype
	aio cpio dirent dlfcn endian fcntl fmtmsg fnmatch ftw glob grp iconv ifaddrs langinfo libgen libintl
	monetary mqueue ndbm netdb nl_types poll pthread pwd regex sched search semaphore spawn strings syslog tar
	termios ucontext ulimit unistd utime utmpx wordexp
	alloca elf err error execinfo features getopt link malloc memory paths resolv
	conio direct io process share tchar windows winsock winsock2 ws2tcpip`)

var cSystemFolders = strings.Fields("sys arpa net netinet linux asm bits mach machine")

// cIsSystemHeader takes any bare name without an extension for one of C++.
func cIsSystemHeader(name string) bool {
	if folder, _, nested := strings.Cut(name, "/"); nested {
		return slices.Contains(cSystemFolders, folder)
	}
	stem, isC := strings.CutSuffix(name, ".h")
	return isC && slices.Contains(cSystemHeaders, stem) || !strings.Contains(name, ".")
}
