package gitrepo

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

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

// EnvironmentSettings lists the names and values that GIT_CONFIG_COUNT gives, in turns.
func EnvironmentSettings() (pairs []string) {
	count, _ := strconv.Atoi(os.Getenv("GIT_CONFIG_COUNT"))
	for i := range count {
		name, set := os.LookupEnv("GIT_CONFIG_KEY_" + strconv.Itoa(i))
		if !set {
			break
		}
		pairs = append(pairs, name, os.Getenv("GIT_CONFIG_VALUE_"+strconv.Itoa(i)))
	}
	return pairs
}

// readSettings returns the settings that have no subsection, from all of git's sources.
func (r *Repo) readSettings() map[string]string {
	settings := map[string]string{}
	for _, file := range append(UserConfigs(), filepath.Join(r.CommonDir, "config")) {
		r.readConfig(file, settings, 0)
	}
	if isTrue(settings["extensions.worktreeconfig"]) {
		r.readConfig(filepath.Join(r.GitDir, "config.worktree"), settings, 0)
	}
	set := r.setter("", settings, 0)
	for pair := range slices.Chunk(EnvironmentSettings(), 2) {
		section, rest, _ := strings.Cut(pair[0], ".")
		dot := strings.LastIndexByte(rest, '.')
		set(strings.ToLower(section), rest[:max(dot, 0)], strings.ToLower(rest[dot+1:]), pair[1])
	}
	return settings
}

// readConfig adds the settings of file, and of those it includes, to settings.
func (r *Repo) readConfig(file string, settings map[string]string, depth int) {
	if depth <= maxIncludeDepth && len(r.Inputs) <= maxInputs {
		parseConfig(string(textfile.Decode([]byte(r.read(file)))), r.setter(filepath.Dir(file), settings, depth))
	}
}

// setter returns the function that takes each variable of a file in dir.
func (r *Repo) setter(dir string, settings map[string]string, depth int) func(section, sub, key, value string) {
	return func(section, sub, key, value string) {
		switch {
		case key == "path" && (section == "include" || section == "includeif" && r.holds(sub, dir)):
			r.readConfig(resolve(dir, value), settings, depth+1)
		case section == "remote" && key == "url":
			r.remoteURLs = append(r.remoteURLs, value)
		case sub == "":
			settings[section+"."+key] = value
		}
	}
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
