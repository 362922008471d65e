package routes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"stele-context/internal/text/textfile"
)

const truthExtension = ".jsonl"

// A route is a line of a truth file or a row of get_routes.
type route struct {
	Method, Route string
	// Path is the handler's file. An inline handler has no Symbol, and the file that registers it.
	Path, Symbol string
	// Ignored marks a route that is neither right nor wrong to list, such as a library's own.
	Ignored bool
}

// An application is a checkout with its truth file, whose first line gives the exported fields.
type application struct {
	Framework, Oracle string
	name, checkout    string
	routes            []route
}

func readApplications(folder string) ([]application, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var apps []application
	for _, entry := range entries {
		name, isTruth := strings.CutSuffix(entry.Name(), truthExtension)
		if !isTruth {
			continue
		}
		app := application{name: name, checkout: filepath.Join(folder, name)}
		if err := app.readTruth(); err != nil {
			return nil, fmt.Errorf("reading %s: %w", entry.Name(), err)
		}
		apps = append(apps, app)
	}
	if len(apps) == 0 {
		return nil, fmt.Errorf("%s has no %s file", folder, truthExtension)
	}
	return apps, nil
}

func (a *application) readTruth() error {
	text, err := os.ReadFile(a.checkout + truthExtension)
	if err != nil {
		return err
	}
	lines := json.NewDecoder(bytes.NewReader(textfile.Decode(text)))
	if err := lines.Decode(a); err != nil {
		return err
	}
	if a.Framework == "" || a.Oracle == "" {
		return errors.New("the first line must name the framework and the oracle")
	}
	for lines.More() {
		var r route
		if err := lines.Decode(&r); err != nil {
			return fmt.Errorf("route %d: %w", len(a.routes)+1, err)
		}
		a.routes = append(a.routes, r)
	}
	return nil
}
