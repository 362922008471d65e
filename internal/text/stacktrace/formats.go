package stacktrace

import (
	"regexp"
	"slices"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// A role says where a frame stands among those printed around it.
type role int

const (
	innermost   role = iota // starts a trace
	outward                 // the caller of the frame just above, if there is one
	note                    // further out than the last frame, whatever stands between them
	inward                  // called by the last frame
	leadOutward             // printed before the innermost frame, nearest first
	leadInward              // printed before the innermost frame, nearest last
)

// continues reports whether a frame belongs to the trace of the last one, gap other lines above it.
func (r role) continues(last role, gap int) bool {
	switch r {
	case innermost:
		return false
	case outward:
		return gap == 0 && (last == innermost || last == outward)
	case note:
		return last == innermost || last == outward || last == note
	case inward:
		return last == inward
	}
	return r == last && gap == 0
}

// A format is one way to print a frame. Its pattern has the groups path and line, and may have one of
// function, method (the JVM's, with its package) and callee (PHP's: the function of the frame above).
type format struct {
	role role
	// hints are cheap to look for. The pattern runs only on a line that has one.
	hints   []string
	pattern func() *regexp.Regexp
	// twoLines gives the pattern the line above too.
	twoLines bool
}

func (f *format) hinted(line string) bool {
	return slices.ContainsFunc(f.hints, func(hint string) bool { return strings.Contains(line, hint) })
}

func newFormat(r role, pattern string, hints ...string) format {
	return format{r, hints, lazyregexp.New(pattern), strings.Contains(pattern, `\n`)}
}

const (
	// stem allows spaces only after a slash, to tell a path from the words before it.
	stem     = `(?:[A-Za-z]:)?(?:[^\s:"'(]*[/\\][^:"]*?|[^\s:"'(]+)`
	file     = `(?P<path>` + stem + `\.\w+)`
	position = `:(?P<line>\d+)(?::\d+)?`
	// header also takes C++'s standard headers, which have no extension.
	header = `(?P<path>` + stem + `\.\w+|/[^:]+)`
	// script is a path or a URL.
	script = `(?P<path>[^<>]+?\.[A-Za-z]\w*(?:\?[^\s:]*)?)`
	ruby   = file + position + ":in [`'](?P<function>[^']*)'"
)

// formats are tried in order.
var formats = []format{
	// Python: the interpreter, faulthandler, IPython 8, older IPython, pytest, warnings.
	newFormat(inward, `File "(?P<path>[^"<]+)", line (?P<line>\d+)(?:, in (?P<function>\S+)|,|$)`, `File "`),
	newFormat(outward, `^File "(?P<path>[^"<]+)", line (?P<line>\d+) in (?P<function>\S+)`, `File "`),
	newFormat(inward, `^File `+file+position+`(?:, in (?P<function>[^\s(]+)|$)`, "File "),
	newFormat(inward, `^(?P<path>`+stem+`\.pyx?)c? in (?P<function><[\w :]+>|[\w.]+\()`, ".py in ", ".pyc in ", ".pyx in "),
	newFormat(inward, `^`+file+position+`:(?: in (?P<function>\S+)| [A-Z]\w*)?$`, ".py:"),
	newFormat(innermost, `^`+file+position+`: \w*Warning: `, "Warning: "),

	// The JVM, Maven, and Kotlin through Gradle. javac and kotlinc print as gcc does.
	newFormat(outward, `(?:^|\s)at (?:\S*/)?(?P<method>[\pL\w$.]+\.[^(/]*[^ (/])\((?P<path>[^():/]+\.\w+)(?::(?P<line>\d+))?\)`,
		".java", ".kt", ".scala", ".groovy"),
	newFormat(innermost, `^\[(?:ERROR|WARNING)\] (?P<path>.+?\.\w+): ?[\[(](?P<line>\d+), ?\d+[\])]`, "[ERROR] ", "[WARNING] "),
	newFormat(innermost, `^(?:[ew]:|\[ERROR\]) (?P<path>.+?\.kts?):(?: \()?(?P<line>\d+)`, ".kt"),

	// Go: a panic, then the compiler and tests.
	newFormat(outward, `^(?:created by )?(?P<function>\S+?)(?:\([^()]*\)| in goroutine \d+)?\n`+file+position+`(?: \+0x.*)?$`, ".go:"),
	newFormat(innermost, `^(?:vet: |Error Trace:\s+)?`+file+position+`(?:: |:?$| \+0x)`, ".go:"),

	// Rust: a backtrace, a panic since and before 1.73, rustc.
	newFormat(outward, `^(?:\d+: +)?(?:0x\w+ - )?(?P<function>\S*::.*|<.*|\w+)\nat `+file+position+`$`, ".rs:"),
	newFormat(innermost, `panicked at (?:'.*', )?`+file+position, "panicked at "),
	newFormat(note, `^(?:note|help): .*\n--> `+file+position, ".rs:"),
	newFormat(innermost, `^--> `+file+position, ".rs:"),

	// .NET and Mono, then csc and tsc.
	newFormat(outward, `^at (?P<function>[^(]+)\(.*?\).*? in (?P<path>[^<]+?\.\w+):(?:line )?(?P<line>\d+)`, ":line ", "] in "),
	newFormat(innermost, `^(?:\d+>)?`+file+`\((?P<line>\d+)[,\d]*\) ?: (?:fatal )?(?:error|warning)`, "): ", ") : "),
	newFormat(innermost, `^`+file+position+` - (?:error|warning) TS`, " TS"),

	// Ruby: the reversed order of 2.5 to 2.7, a caller, the line with the message, a backtrace as a list.
	newFormat(leadInward, `^\d+: from `+ruby, ":in "),
	newFormat(note, `^from `+ruby, ":in "),
	newFormat(innermost, `^`+ruby+`: `, ":in "),
	newFormat(outward, `^(?:# )?`+ruby, ":in "),

	// PHP.
	newFormat(outward, `^#\d+ (?:(?P<path>.+?\.\w+)\((?P<line>\d+)\)|\[internal function\]): (?P<callee>[^(]*)`, "): ", "]: "),
	newFormat(innermost, `^.* in (?P<path>`+stem+`\.php)(?::| on line )(?P<line>\d+)`, ".php:", ".php on line "),

	// gdb, then the sanitizers.
	newFormat(outward, `^#\d+ +(?:0x\w+ in )?(?P<function>.+?) \(.*\) at `+header+position+`$`, ") at "),
	newFormat(outward, `^#\d+ (?:0x\w+ in )?(?P<function>.+?) `+header+position+`(?: \(.*\))?$`, "#"),

	// gcc and clang. gcc lists includes from the nearest, on lines joined by commas; clang from the farthest.
	newFormat(leadInward, `^In file included from `+header+position+`:$`, "included from "),
	newFormat(leadOutward, `^(?:In file included )?from `+header+position+`[,:]$`, "from "),
	newFormat(leadOutward, `^`+header+position+`: +(?:recursively )?required (?:from|by) `, " required "),
	newFormat(note, `^`+header+position+`: note: `, ": note: "),
	newFormat(innermost, `^`+header+position+`: (?:fatal |runtime )?(?:error|warning): `, "error: ", "warning: "),

	// JavaScript: V8 with and without a function, then Firefox and Safari.
	newFormat(outward, `^at (?P<function>[^/\\]+?) \(`+script+position+`\)(?: \{)?$`, " ("),
	newFormat(outward, `^at (?:async )?`+script+position+`(?: \{)?$`, "at "),
	newFormat(outward, `^(?:\w+ code|(?P<function>[^\s@]*))@`+script+`:(?P<line>\d+):\d+$`, "@"),
}
