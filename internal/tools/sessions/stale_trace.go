package sessions

import (
	"slices"

	"stele-context/internal/extract/lang"
	"stele-context/internal/graph"
	"stele-context/internal/index"
	"stele-context/internal/memory/changes"
	"stele-context/internal/memory/session"
	"stele-context/internal/memory/store"
	"stele-context/internal/tools/call"
)

// maxExamined bounds how many changed files one run reads, to keep their text and find their users.
const maxExamined = 200

// examineChanges reads the changed files, and finds the chunks that use what changed in them.
func examineChanges(c *call.Call, r *Changes, seen changes.Baseline) (texts []session.FileText, stale []store.Staleness, err error) {
	reader := index.NewTextReader(c.View.Project)
	defer reader.Close()
	modified, added := r.paths()
	paths := slices.Concat(modified, r.Removed, added)
	if len(modified)+len(r.Removed) > maxExamined {
		c.Notice("stale_chunks and get_chunk_history will cover only the first %d of these files.", maxExamined)
	}
	var changed []*graph.Reach
	for _, path := range paths[:min(len(paths), maxExamined)] {
		var now *session.FileText
		if f, ok := c.View.Find(path); ok && f.Skip() == "" {
			text, err := reader.Text(f)
			if err != nil {
				return nil, nil, err
			}
			now = &session.FileText{File: f, Text: string(text)}
			texts = append(texts, *now)
		}
		if was, known := seen[path]; known {
			changed = append(changed, changedDefinitions(c, path, was, now)...)
		}
	}
	if len(changed) == 0 {
		return texts, nil, nil
	}
	stale, unfollowed, err := changes.TraceStale(c.Ctx, c.Code(), changed)
	if unfollowed > 0 {
		c.Notice("stale_chunks will lack the users of %d definitions: too much changed to follow it all.", unfollowed)
	}
	return texts, stale, err
}

// changedDefinitions returns what differs between a file as it was seen and as it is. now is nil for a
// file that is gone. Without the earlier text, it knows only which chunks are new.
func changedDefinitions(c *call.Call, path string, was changes.Fingerprint, now *session.FileText) []*graph.Reach {
	before, kept := session.EarlierText(c.Workspace.Project, was.Hash)
	change := graph.Change{Path: path}
	if now != nil {
		if now.File.Language().Class != lang.Code {
			return nil
		}
		change.File = &now.File
		if kept {
			change.Lines = graph.ChangedLines(before, now.Text)
		} else {
			change.Lines = was.NewLines(now.File)
		}
	}
	edited := graph.Origins(change.Edited())
	if !kept {
		return edited
	}
	return append(change.Removed(c.View.Tree.Config(), []byte(before)), edited...)
}
