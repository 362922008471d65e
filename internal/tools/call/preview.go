package call

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph/resolve"
	"stele-context/internal/project"
	"stele-context/internal/text/textfile"
	"stele-context/internal/workspace"
)

// longBuild is how many files a build must have left for a preview to be sooner.
const longBuild = 5000

// A previewer is the arguments of a tool that can answer from a few files, without the whole index.
type previewer interface {
	Need(c *Call) (workspace.Need, error)
}

// readEarly is Read, but during a long build it first tries to answer from a preview.
func (c *Call) readEarly(args previewer, fn func() error) error {
	err := c.read(workspace.Wait{Limit: c.Patience, Progress: c.Request.Progress, MostFiles: longBuild}, fn)
	building, isBuilding := errors.AsType[*workspace.Building](err)
	if !isBuilding || building.Total-building.Done < longBuild {
		return err
	}
	need, err := args.Need(c)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(c.Ctx, c.Patience)
	defer cancel()
	err = c.Workspace.Preview(ctx, need, func(v *workspace.View) error {
		c.see(v)
		return fn()
	})
	// Any other error may come from what the preview lacks.
	if err == nil || AsError(err).Kind == BadArguments {
		return err
	}
	return c.Read(fn)
}

// NeedOfTargets returns the files that some paths, places or names can mean.
func NeedOfTargets(targets ...string) workspace.Need {
	all := strings.ToLower(strings.Join(targets, "\n"))
	need := workspace.Need{Path: func(name string) bool { return strings.Contains(all, strings.ToLower(path.Base(name))) }}
	var names []string
	for _, target := range targets {
		name, _, _ := strings.Cut(strings.Trim(target, "` "), "(")
		if name != "" && !looksLikePlace(name) {
			names = append(names, lang.LastSegment(resolve.Bare(name)))
		}
	}
	if names != nil {
		need.Text = func(text []byte) bool {
			return slices.ContainsFunc(names, func(name string) bool { return textfile.Contains(text, name) })
		}
	}
	return need
}

// looksLikePlace tells a/b, b.py and b.py:42 from Type.method.
func looksLikePlace(target string) bool {
	file, _, _ := strings.Cut(target, ":")
	return strings.ContainsAny(target, `/\`) || path.Ext(file) != "" && lang.Detect(file, nil) != lang.Text
}

// Prepare starts to build the index in the background, if it is known which project calls will be about.
func (h *Host) Prepare(clientHasRoots bool) {
	var root string
	var err error
	switch {
	case h.Options.Project != "" || ClientNamedProject():
		root, err = StartingProject(h.Options)
	case clientHasRoots:
		return
	default:
		root, err = project.Find(h.Options.workingDir, true)
	}
	if err == nil {
		h.Workspaces.Prepare(root)
	}
}
