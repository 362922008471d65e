package project

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"

	"stele-context/internal/project/gitrepo"
)

// Sweep says how much of the project to look at.
type Sweep struct {
	// All checks every folder. It is implied when there is no previous tree.
	All bool

	// Dirty lists the folders ("" is the root) to check when All is false.
	// Their subfolders are checked if they are new or their stamp changed.
	Dirty []string

	// Visit, if set, is called before a folder is checked, so that a watch can
	// be set first. Calls are concurrent. Ignored folders are not visited.
	Visit func(dir string)

	// Overrides that differ from those of the previous tree make every folder be listed again.
	Overrides Overrides
}

// maxWorkers bounds open descriptors: a worker holds one per level of depth.
const maxWorkers = 12

type sweeper struct {
	p      *Project
	ctx    context.Context
	fail   context.CancelCauseFunc
	now    clock
	visit  func(dir string)
	dirty  map[string]bool // by prefix; false for a folder that only leads to a dirty one
	config Config
	filter func() *filter
	slots  chan struct{}

	overrides       Overrides
	leadsToIncluded map[string]bool
}

// Sweep lists the project, reusing what has not changed since prev, which may
// be nil. It returns prev itself if nothing has. Whatever s says, it notices
// changes to the configuration, to git's exclude files and to git's index.
func (p *Project) Sweep(ctx context.Context, prev *Tree, s Sweep) (*Tree, error) {
	if prev == nil || prev.rootPath != p.Root {
		prev = &Tree{}
	}
	w := &sweeper{p: p, now: clock(time.Now().UnixNano()), visit: s.Visit}
	t := &Tree{rootPath: p.Root, settings: prev.settings}
	t.config = w.now.ofFiles(p.abs(tomlFile), p.abs(vectorConfigFile), p.abs(vectorIgnoreFile))
	if t.config != prev.config {
		var err error
		if t.settings, err = p.readSettings(); err != nil {
			return nil, err
		}
	}
	top := &scope{rules: s.Overrides.addTo(p.baseRules(t.settings))}
	all := s.All || prev.root == nil
	if !all {
		w.markDirty(prev, s.Dirty)
		if len(w.dirty) == 0 && t.config == prev.config && top.rules == prev.root.inherited {
			return prev, nil
		}
	}

	w.ctx, w.fail = context.WithCancelCause(ctx)
	defer w.fail(nil)
	w.config = t.settings.Config
	w.overrides, w.leadsToIncluded = s.Overrides, s.Overrides.folders()
	w.filter = sync.OnceValue(func() *filter { return newFilter(t.settings) })
	// More workers than cores, since one that waits for its subfolders is idle.
	w.slots = make(chan struct{}, min(3*runtime.GOMAXPROCS(0), maxWorkers))
	t.root = w.walk(folder{}, top, task{old: prev.root, all: all, check: w.dirty[""]})
	if err := context.Cause(w.ctx); err != nil {
		return nil, fmt.Errorf("list %s: %w", p.Root, err)
	}
	if t.root == prev.root && t.config == prev.config {
		return prev, nil
	}
	t.findRepos()
	return t, nil
}

// baseRules sums up what decides the listing besides the files of git.
func (p *Project) baseRules(s *settings) fingerprint {
	// Raise this when the built-in rules change, so that stored trees are listed again.
	const builtinVersion = 2
	c := s.Config
	f := fingerprint(0).add(builtinVersion).addText(string(s.VectorIgnore)).addText(p.storage.rel)
	for _, list := range [][]string{c.SkipDirs, c.Include, c.Exclude, gitrepo.UserConfigs(), gitrepo.EnvironmentSettings()} {
		f = f.addText(strings.Join(list, "\x00"))
	}
	if c.NoGitignore {
		f = f.add(1)
	}
	return f
}

// markDirty marks dirs, and the checkouts whose rules or index changed.
func (w *sweeper) markDirty(prev *Tree, dirs []string) {
	w.dirty = map[string]bool{}
	mark := func(n *node) {
		w.dirty[n.prefix] = true
		for above := n.prefix; above != ""; {
			above = above[:strings.LastIndexByte(above[:len(above)-1], '/')+1]
			if _, marked := w.dirty[above]; !marked {
				w.dirty[above] = false
			}
		}
	}
	for _, dir := range dirs {
		mark(prev.root.nearest(dir))
	}
	for _, n := range prev.repos {
		if n.repo.changed(w.now) {
			mark(n)
		}
	}
}
