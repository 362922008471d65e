package project

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"stele-context/internal/project/gitrepo"
	"stele-context/internal/project/ignore"
	"stele-context/internal/text/textfile"
)

// A repoState is what a Tree keeps of a git checkout: enough to tell with a
// few stats that its rules and its index are as they were.
type repoState struct {
	inputs    []string // the files that the checkout's rules came from
	indexFile string   // "" outside git
	rules     fingerprint
	index     fingerprint
	duplicate bool // a linked worktree of a repository further up
}

// A checkout is a git checkout during one sweep. It reads nothing until a
// folder has to be listed.
type checkout struct {
	*repoState
	outer   *checkout
	prefix  string // of the folder where it starts
	open    func() *gitView
	rules   func() *ruleSet
	tracked func() (*gitrepo.Index, error)
}

// A gitView is the repository that governs a folder.
type gitView struct {
	repo   *gitrepo.Repo // nil outside git
	top    string
	above  string // the folder's prefix from top, if the project starts below it
	inputs []string
}

// newCheckout checks the checkout that starts at prefix against old, which may
// be nil. With trust it takes old unchecked.
func (w *sweeper) newCheckout(prefix string, outer *checkout, old *repoState, trust bool) *checkout {
	c := &checkout{repoState: old, outer: outer, prefix: prefix}
	c.open = sync.OnceValue(func() *gitView { return openGit(w.p.abs(prefix), outer) })
	c.rules = sync.OnceValue(func() *ruleSet { return c.open().rules(prefix, w.p) })
	c.tracked = sync.OnceValues(func() (*gitrepo.Index, error) { return w.p.readIndex(c) })
	if trust {
		return c
	}
	if old == nil || w.now.ofFiles(old.inputs...) != old.rules {
		view := c.open()
		c.repoState = &repoState{inputs: view.inputs, rules: w.now.ofFiles(view.inputs...)}
		if view.repo != nil {
			c.indexFile = view.repo.IndexFile()
		}
		c.duplicate = view.repo == nil && outer != nil
	}
	if index := w.now.ofFiles(c.indexFile); index != c.index {
		state := *c.repoState
		state.index = index
		c.repoState = &state
	}
	return c
}

func (r *repoState) changed(now clock) bool {
	return now.ofFiles(r.inputs...) != r.rules || now.ofFiles(r.indexFile) != r.index
}

// openGit opens the repository in dir. For the project's root, which has no
// outer checkout, it also looks further up.
func openGit(dir string, outer *checkout) *gitView {
	v := &gitView{top: dir}
	if outer == nil {
		if !v.findTop(dir) {
			return v
		}
	} else if place := gitrepo.Locate(dir); place.GitDir != place.CommonDir && outer.uses(place.CommonDir) {
		v.inputs = place.Inputs
		return v
	}
	v.repo = gitrepo.Open(v.top)
	v.inputs = slices.Concat(v.inputs, v.repo.Inputs, v.repo.ExcludeFiles)
	return v
}

func (v *gitView) findTop(dir string) bool {
	var gitignores []string
	for top := range upward(dir) {
		if top != dir {
			gitignores = append(gitignores, filepath.Join(top, gitignoreFile))
		}
		if holdsAny(top, []string{".git"}) {
			v.top, v.inputs = top, append(v.inputs, gitignores...)
			return true
		}
		v.inputs = append(v.inputs, filepath.Join(top, ".git"))
		v.above = filepath.Base(top) + "/" + v.above
	}
	return false
}

func (c *checkout) uses(commonDir string) bool {
	for ; c != nil; c = c.outer {
		if repo := c.open().repo; repo != nil && repo.CommonDir == commonDir {
			return true
		}
	}
	return false
}

// rules reads the ignore files that lie outside the folder prefix.
func (v *gitView) rules(prefix string, p *Project) *ruleSet {
	if v.repo == nil {
		return &ruleSet{}
	}
	bare := ruleSet{fold: v.repo.IgnoreCase}
	if v.repo.Foreign && v.top == p.Root {
		bare.warnings = []string{"this project's memory is kept apart from git's folder, as " + gitrepo.ForeignAdvice}
	}
	set := &bare
	load := func(file, above string) {
		raw, err := gitrepo.ReadFile(file, maxConfigFile)
		source := strings.TrimPrefix(filepath.ToSlash(file), filepath.ToSlash(p.Root)+"/")
		set = set.with(source, raw, err, prefix, above)
	}
	for _, file := range v.repo.ExcludeFiles {
		load(file, v.above)
	}
	for at := 0; at < len(v.above); {
		load(filepath.Join(v.top, v.above[:at], gitignoreFile), v.above[at:])
		at += strings.IndexByte(v.above[at:], '/') + 1
		if set.hidesAncestor(v.above[:at-1], len(v.above)) {
			// The user chose a project that the repository around it disowns.
			return &bare
		}
	}
	return set
}

// A ruleSet is one ignore file and, through outer, the weaker ones.
type ruleSet struct {
	outer    *ruleSet
	list     ignore.List
	prefix   string // a path is made relative to the file's folder by cutting this
	above    string // and putting this in front
	fold     bool
	warnings []string
}

// with returns s extended by the outcome of reading one ignore file.
func (s *ruleSet) with(source string, raw []byte, err error, prefix, above string) *ruleSet {
	next := &ruleSet{outer: s, prefix: prefix, above: above, fold: s.fold, warnings: s.warnings}
	switch {
	case err == nil:
		next.list = ignore.Parse(source, string(textfile.Decode(raw)), s.fold)
	case isGone(err):
		return s
	default:
		next.warnings = append(slices.Clip(s.warnings), fmt.Sprintf("the rules of %q are not applied: %v", source, cause(err)))
	}
	return next
}

// hides returns the rule that makes git ignore rel, or nil.
func (s *ruleSet) hides(rel string, isDir bool) *ignore.Rule {
	for ; s != nil; s = s.outer {
		if r := s.list.Match(s.above+rel[len(s.prefix):], isDir); r != nil {
			if r.Negated {
				return nil
			}
			return r
		}
	}
	return nil
}

// hidesAncestor judges dir, a folder from the checkout's top down to the
// project's root, whose prefix from the top is rootLen bytes long.
func (s *ruleSet) hidesAncestor(dir string, rootLen int) bool {
	for ; s != nil && s.outer != nil; s = s.outer {
		if r := s.list.Match(dir[rootLen-len(s.above):], true); r != nil {
			return !r.Negated
		}
	}
	return false
}

// tracks reports whether git tracks rel or something inside it.
func (c *checkout) tracks(rel string) (bool, error) {
	index, err := c.tracked()
	if err != nil {
		return false, err
	}
	return index.Tracks(c.open().above + rel[len(c.prefix):]), nil
}

type cachedIndex struct {
	state fingerprint
	index *gitrepo.Index
}

// readIndex keeps what it parsed: a server lists a folder after every save by rename.
func (p *Project) readIndex(c *checkout) (*gitrepo.Index, error) {
	repo := c.open().repo
	if repo == nil {
		return &gitrepo.Index{}, nil
	}
	state := c.index.add(uint64(c.repoState.rules))
	if cached, ok := p.indexes.Load(repo.GitDir); ok && cached.(*cachedIndex).state == state {
		return cached.(*cachedIndex).index, nil
	}
	index, err := repo.ReadIndex()
	if err == nil {
		p.indexes.Store(repo.GitDir, &cachedIndex{state, index})
	}
	return index, err
}
