package gitrepo

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"stele-context/internal/project/ignore"
	"stele-context/internal/text/textfile"
)

// These stop configuration files that include each other.
const (
	maxIncludeDepth = 10
	maxInputs       = 100
)

// UserConfigs lists the configuration files that apply to every repository,
// weakest first.
func UserConfigs() []string {
	var files []string
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		files = append(files, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"))
	}
	if file, set := os.LookupEnv("GIT_CONFIG_GLOBAL"); set {
		return append(files, file)
	}
	if file := xdgFile("config"); file != "" {
		files = append(files, file)
	}
	if dir := home(); dir != "" {
		files = append(files, filepath.Join(dir, ".gitconfig"))
	}
	return files
}

// readConfig adds the settings of file, and of those it includes, to settings.
func (r *Repo) readConfig(file string, settings map[string]string, depth int) {
	if depth > maxIncludeDepth || len(r.Inputs) > maxInputs {
		return
	}
	dir := filepath.Dir(file)
	parseConfig(string(textfile.Decode([]byte(r.read(file)))), func(section, sub, key, value string) {
		switch {
		case key == "path" && (section == "include" || section == "includeif" && r.holds(sub, dir)):
			r.readConfig(resolve(dir, value), settings, depth+1)
		case sub == "":
			settings[section+"."+key] = value
		}
	})
}

// holds evaluates the condition of an includeIf section in a file in dir.
// Conditions other than gitdir count as false.
func (r *Repo) holds(condition, dir string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if kind != "gitdir" && kind != "gitdir/i" {
		return false
	}
	if strings.HasSuffix(pattern, "/") {
		pattern += "**"
	}
	switch {
	case strings.HasPrefix(pattern, "~/"):
		pattern = filepath.ToSlash(follow("", home())) + pattern[1:]
	case strings.HasPrefix(pattern, "./"):
		pattern = filepath.ToSlash(follow("", dir)) + pattern[1:]
	case !filepath.IsAbs(pattern):
		pattern = "**/" + pattern
	}
	glob, ok := ignore.CompileGlob(pattern, kind == "gitdir/i")
	return ok && glob.Match(filepath.ToSlash(r.GitDir))
}

// parseConfig calls set for each variable, with section and key in lower case.
func parseConfig(text string, set func(section, sub, key, value string)) {
	var section, sub string
	for {
		if text = strings.TrimLeft(text, " \t\n"); text == "" {
			return
		}
		switch text[0] {
		case '#', ';':
			_, text, _ = strings.Cut(text, "\n")
		case '[':
			var header string
			header, text = cutValue(text[1:], ']')
			section, sub, _ = strings.Cut(header, " ")
			section = strings.ToLower(section)
		default:
			end := strings.IndexAny(text, "=#;\n")
			if end < 0 {
				end = len(text)
			}
			key, value := strings.ToLower(strings.TrimSpace(text[:end])), "true"
			if text = text[end:]; strings.HasPrefix(text, "=") {
				value, text = cutValue(text[1:], '\n')
			}
			set(section, sub, key, value)
		}
	}
}

// cutValue reads text up to an unquoted end, undoing quotes and escapes.
func cutValue(text string, end byte) (value, rest string) {
	var out []byte
	kept := 0 // the length of out without unquoted trailing blanks
	quoted := false
	text = strings.TrimLeft(text, " \t")
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c == '\n' || c == end && !quoted:
			return string(out[:kept]), text[i+1:]
		case (c == '#' || c == ';') && !quoted:
			return string(out[:kept]), text[i:]
		case (c == ' ' || c == '\t') && !quoted:
			out = append(out, c)
			continue
		case c == '"':
			quoted = !quoted
		case c == '\\' && i+1 < len(text):
			i++
			if n := strings.IndexByte("ntb", text[i]); n >= 0 {
				out = append(out, "\n\t\b"[n])
			} else if text[i] != '\n' {
				out = append(out, text[i])
			}
		default:
			out = append(out, c)
		}
		kept = len(out)
	}
	return string(out[:kept]), ""
}

func isTrue(value string) bool {
	switch strings.ToLower(value) {
	case "true", "yes", "on":
		return true
	}
	n, err := strconv.Atoi(value)
	return err == nil && n != 0
}
