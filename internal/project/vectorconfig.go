package project

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"stele-context/internal/project/ignore"
	"stele-context/internal/text/braces"
)

// maxAlternatives bounds what the braces of one glob may expand to.
const maxAlternatives = 256

func (p *Project) readVectorConfig(s *settings) error {
	text, err := p.readConfigFile(vectorConfigFile)
	if err != nil || len(bytes.TrimSpace(text)) == 0 {
		return err
	}
	at := func(offset int) string {
		return fmt.Sprintf("%s:%d", vectorConfigFile, 1+bytes.Count(text[:max(offset, 0)], []byte("\n")))
	}
	var fields map[string]any
	if err := json.Unmarshal(text, &fields); err != nil {
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			return fmt.Errorf("%s: not valid JSON: %w", at(int(bad.Offset)-1), err)
		}
		return fmt.Errorf(`%s: must be an object, as in {"exclude": ["docs/**"]}`, at(0))
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		where := func() string { return at(bytes.Index(text, []byte(`"`+key+`"`))) }
		switch strings.ToLower(key) {
		case "include":
			s.Config.Include, err = asGlobs(fields[key])
		case "exclude":
			s.Config.Exclude, err = asGlobs(fields[key])
		case "chunkstrategy", "$schema":
		default:
			s.warnf("%s: unknown key %q has no effect", vectorConfigFile, key)
		}
		if err != nil {
			return fmt.Errorf("%s: %q %w", where(), key, err)
		}
	}
	return nil
}

func asGlobs(value any) ([]string, error) {
	if value == nil {
		return nil, nil
	}
	patterns, err := asStrings(value)
	for _, pattern := range patterns {
		if strings.HasPrefix(pattern, "!") {
			return nil, fmt.Errorf(`holds %q: "!" is not supported here; use "exclude" or %s`, pattern, vectorIgnoreFile)
		}
		if len(compileGlobs(pattern)) == 0 {
			return nil, fmt.Errorf("holds %.60q, which has an unclosed [ or more than %d alternatives", pattern, maxAlternatives)
		}
	}
	return patterns, err
}

// compileGlobs returns a glob for each alternative of pattern, or none if it is
// malformed. "dir/**" becomes "dir": a matched folder stands for its content.
func compileGlobs(pattern string) []ignore.Glob {
	if len(pattern) > maxPathLen {
		return nil
	}
	var globs []ignore.Glob
	for _, alt := range braces.Expand(pattern, braces.Options{Limit: maxAlternatives}) {
		if alt = strings.TrimSuffix(cleanPattern(alt), "/**"); alt == "" {
			alt = "**"
		}
		glob, ok := ignore.CompileGlob(alt, false)
		if !ok {
			return nil
		}
		globs = append(globs, glob)
	}
	return globs
}

// cleanPattern makes "./a\b/" into "a/b". A backslash before a bracket stays an escape.
func cleanPattern(pattern string) string {
	slashes := strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, `\`, "/")
	return path.Clean("/" + slashes.Replace(strings.TrimSpace(pattern)))[1:]
}
