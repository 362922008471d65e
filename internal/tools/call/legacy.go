package call

import (
	"slices"
	"strings"
	"time"

	"stele-context/internal/memory/legacy"
	"stele-context/internal/memory/store"
	"stele-context/internal/workspace"
)

// ImportLegacy takes a view of its own: the call may have none, and must not run again because of this.
func ImportLegacy(c *Call, sources []legacy.Source, patience time.Duration) (report legacy.Report, err error) {
	err = c.Workspace.Read(c.Ctx, workspace.Wait{Limit: patience, Progress: c.Request.Progress}, func(v *workspace.View) (err error) {
		report, err = legacy.Import(v.Project, v.View, c.Workspace.Memory, sources)
		return err
	})
	for _, warning := range report.Warnings {
		c.Notice("%s", warning)
	}
	return report, err
}

const notAdopted = "What Stele stored is not imported yet: "

// adoptLegacy imports Stele's stores the first time that the memory is used. It never fails the call.
func (c *Call) adoptLegacy() {
	if c.Workspace.Project.IsLibrary() {
		return
	}
	sources := legacy.Find(c.Workspace.Project)
	if sources == nil || slices.ContainsFunc(c.Notes.Notices, func(n string) bool { return strings.HasPrefix(n, notAdopted) }) {
		return
	}
	pending := false
	// The caller is about to meet the same error, and reports it.
	_ = c.Workspace.Memory.View(func(tx *store.Tx) error {
		pending = legacy.Pending(tx, sources)
		return nil
	})
	if !pending {
		return
	}
	if report, err := ImportLegacy(c, sources, c.Patience); err != nil {
		c.Notice("%s%s. The next call tries again, as does `stele-context migrate`.", notAdopted, Abridge(err.Error()))
	} else if report.Total() > 0 {
		c.Notice("Imported %d rows that Stele stored. Its files are unchanged.", report.Total())
	}
}
