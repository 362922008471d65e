package index

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"go/parser"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const modulePrefix = "stele-context/"

// hashSource hashes the code, for every system, of the package in root and of the module's packages
// that it depends on. Names of files and folders play no part.
func hashSource(module fs.FS, root string) (string, error) {
	var codes []string
	for dirs, i := []string{root}, 0; i < len(dirs); i++ {
		entries, err := fs.ReadDir(module, dirs[i])
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			name := path.Join(dirs[i], entry.Name())
			if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || name == path.Join(root, versionFile) {
				continue
			}
			code, imported, err := readCode(module, name)
			if err != nil {
				return "", err
			}
			codes = append(codes, code)
			for _, dir := range imported {
				if !slices.Contains(dirs, dir) {
					dirs = append(dirs, dir)
				}
			}
		}
	}
	slices.Sort(codes)
	sum := sha256.Sum256([]byte(strings.Join(codes, "\x00")))
	return fmt.Sprintf("%x", sum[:4]), nil
}

// readCode returns a file without its layout, its comments and its imports from the module, and the
// folders that those imports name.
func readCode(module fs.FS, name string) (code string, imported []string, err error) {
	source, err := fs.ReadFile(module, name)
	if err != nil {
		return "", nil, err
	}
	positions := token.NewFileSet()
	header, err := parser.ParseFile(positions, name, source, parser.ImportsOnly)
	if err != nil {
		return "", nil, err
	}
	var out strings.Builder
	for _, spec := range header.Imports {
		if dir, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), modulePrefix); ours {
			imported = append(imported, dir)
		} else {
			fmt.Fprintln(&out, spec.Name, spec.Path.Value)
		}
	}
	var s scanner.Scanner
	s.Init(positions.File(header.Pos()), source, nil, scanner.ScanComments)
	pastImports := false
	for at, kind, text := s.Scan(); kind != token.EOF; at, kind, text = s.Scan() {
		pastImports = pastImports || at > header.End() && kind.IsKeyword()
		if strings.HasPrefix(text, "//go:") || pastImports && kind != token.COMMENT {
			fmt.Fprintln(&out, kind, text)
		}
		if patterns, ok := strings.CutPrefix(text, "//go:embed "); ok {
			embedded, err := readEmbedded(module, path.Dir(name), patterns)
			if err != nil {
				return "", nil, err
			}
			out.Write(embedded)
		}
	}
	return out.String(), imported, nil
}

func readEmbedded(module fs.FS, dir, patterns string) (all []byte, err error) {
	for pattern := range strings.FieldsSeq(patterns) {
		names, _ := fs.Glob(module, path.Join(dir, pattern))
		if len(names) == 0 {
			return nil, fmt.Errorf("no file in %s matches go:embed %s", dir, pattern)
		}
		for _, name := range names {
			data, err := fs.ReadFile(module, name)
			if err != nil {
				return nil, err
			}
			all = append(all, bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n"))...)
		}
	}
	return all, nil
}
