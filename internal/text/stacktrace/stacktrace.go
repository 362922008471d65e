// Package stacktrace finds the places in source code that stack traces and compiler errors point at,
// in a text such as a bug report.
package stacktrace

import (
	"regexp"
	"strconv"
	"strings"

	"stele-context/internal/text/lazyregexp"
)

// A Frame is one place named by a trace or a diagnostic.
type Frame struct {
	// Path has forward slashes. It may come from another machine, or be only a base name.
	Path string
	// Line is 0 if unknown.
	Line int
	// Function is the bare name, if printed. For a closure it is the function around it.
	Function string
	// Depth is 0 for the innermost frame of a trace and grows outward. Frames without a file are not counted.
	Depth int
	// Start and End are the byte range of the frame's lines, without the last line ending.
	Start, End int
}

// maxLine is how much of a line is read, so that minified code costs little.
const maxLine = 2000

var (
	colour = lazyregexp.New(`\x1b\[[\d;]*[mK]`)
	// withoutFile is a frame such as "at Array.map (<anonymous>)", or a mark of frames left out.
	withoutFile = lazyregexp.New(`^(?:at |#\d|\d+: |<internal:|--- End of stack|\.\.\.)`)
	pythonEnd   = lazyregexp.New(`^(?:[\w.]*(?:Error|Exception|Warning)(?::|$)|___|During handling|The above exception)`)
	// arrow is how IPython marks the current line in an excerpt.
	arrow = lazyregexp.New(`^-+> *(\d+)`)
)

// Read returns the frames in the order of the text.
func Read(text string) []Frame {
	var r reader
	start := len(text) - len(strings.TrimPrefix(text, "\ufeff"))
	for raw := range strings.Lines(text[start:]) {
		content := strings.TrimRight(raw, "\r\n")
		// PHP's heading stands between the first frame and the rest.
		if plain := undecorate(content); plain != "" && plain != "Stack trace:" {
			r.read(line{plain, start, start + len(content)})
		}
		start += len(raw)
	}
	r.endTrace()
	return r.frames
}

// WithoutColours removes a terminal's colour codes, which pasted output often has.
func WithoutColours(text string) string {
	if !strings.Contains(text, "\x1b") {
		return text
	}
	return colour().ReplaceAllString(text, "")
}

// undecorate removes colours, indentation, Markdown's quoting and the margin of Python's exception groups.
func undecorate(s string) string {
	s = WithoutColours(s[:min(len(s), maxLine)])
	return strings.TrimRight(strings.TrimLeft(s, " \t>|`"), " \t`")
}

// mayBeFrame rules out most prose and code by what stands before a number.
// Only old IPython and the JVM print frames without one.
func mayBeFrame(s string) bool {
	for i := 1; i < len(s); i++ {
		if s[i] < '0' || s[i] > '9' {
			continue
		}
		if c := s[i-1]; c == ':' || c == '(' || c == '[' || c == '#' || strings.HasSuffix(s[:i], "line ") {
			return true
		}
	}
	return strings.HasPrefix(s, "at ") || strings.Contains(s, ".py") && strings.Contains(s, " in ")
}

type line struct {
	text       string
	start, end int
}

type reader struct {
	frames []Frame
	first  int  // index of the current trace's first frame
	role   role // of the last frame
	above  line // the line before this one, unless it was a frame
	gap    int  // lines since the last frame that are no part of a trace
}

func (r *reader) read(l line) {
	if mayBeFrame(l.text) {
		for i := range formats {
			if f := &formats[i]; f.hinted(l.text) && r.readFrame(f, l) {
				r.above, r.gap = line{}, 0
				return
			}
		}
	}
	r.above = l
	if r.first == len(r.frames) {
		return
	}
	if r.gap > 1 || !withoutFile().MatchString(l.text) {
		r.gap++
	}
	if r.role != inward {
		return
	}
	if strings.Contains(l.text, "Traceback (most") || pythonEnd().MatchString(l.text) {
		r.endTrace()
	} else if last := &r.frames[len(r.frames)-1]; last.Line == 0 {
		if m := arrow().FindStringSubmatch(l.text); m != nil {
			last.Line = lineNumber(m[1])
		}
	}
}

// readFrame adds the line's frame if the line is in the format.
func (r *reader) readFrame(f *format, l line) bool {
	gap := r.gap
	if f.twoLines {
		if r.above.text == "" {
			return false
		}
		l = line{r.above.text + "\n" + l.text, r.above.start, l.end}
		if !withoutFile().MatchString(r.above.text) {
			gap--
		}
	}
	pattern := f.pattern()
	m := pattern.FindStringSubmatch(l.text)
	if m == nil {
		return false
	}
	if !f.role.continues(r.role, gap) || strings.HasPrefix(l.text, "#0  ") {
		r.endTrace()
	}
	if callee := group(pattern, m, "callee"); callee != "" && r.first < len(r.frames) && r.above.text == "" {
		r.frames[len(r.frames)-1].Function = bareName(callee)
	}
	frame := Frame{
		Path:  cleanPath(group(pattern, m, "path")),
		Line:  lineNumber(group(pattern, m, "line")),
		Start: l.start,
		End:   l.end,
	}
	if frame.Path == "" {
		return false
	}
	if method := group(pattern, m, "method"); method != "" {
		frame.Path, frame.Function = jvmFolder(method)+frame.Path, jvmName(method)
	} else {
		frame.Function = bareName(group(pattern, m, "function"))
	}
	r.frames, r.role = append(r.frames, frame), f.role
	return true
}

// endTrace numbers the frames of the current trace.
func (r *reader) endTrace() {
	trace := r.frames[r.first:]
	for i := range trace {
		switch r.role {
		case inward:
			trace[i].Depth = len(trace) - 1 - i
		case leadInward:
			trace[i].Depth = len(trace) - i
		case leadOutward:
			trace[i].Depth = i + 1
		default:
			trace[i].Depth = i
		}
	}
	r.first = len(r.frames)
}

func group(pattern *regexp.Regexp, match []string, name string) string {
	if i := pattern.SubexpIndex(name); i >= 0 {
		return match[i]
	}
	return ""
}

func lineNumber(digits string) int {
	n, err := strconv.ParseInt(digits, 10, 32)
	if err != nil {
		return 0
	}
	return int(n)
}
