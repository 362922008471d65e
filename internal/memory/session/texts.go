package session

import (
	"cmp"

	"stele-context/internal/index"
	"stele-context/internal/project"
	"stele-context/internal/sys/filecache"
)

const maxVersionBytes = 64 << 20

// A FileText is an indexed file with the text that it had then.
type FileText struct {
	File index.File
	Text string
}

func openTexts(p *project.Project) (filecache.Cache, error) {
	dir, _, err := p.Store("versions")
	return filecache.Cache{Dir: dir, MaxFiles: maxVersions, MaxBytes: maxVersionBytes}, err
}

// KeepTexts puts texts in the project's bounded cache, for later diffs.
func KeepTexts(p *project.Project, texts []FileText) error {
	if len(texts) == 0 {
		return nil
	}
	cache, err := openTexts(p)
	if err != nil {
		return err
	}
	defer cache.Dir.Close()
	added := false
	for _, t := range texts {
		if version := t.File.Version(); !cache.Touch(version) {
			added, err = true, cmp.Or(err, cache.Put(version, []byte(t.Text)))
		}
	}
	if added {
		err = cmp.Or(err, cache.Trim())
	}
	return err
}

// EarlierText returns the text of a version, if it is still kept.
func EarlierText(p *project.Project, version string) (string, bool) {
	cache, err := openTexts(p)
	if err != nil {
		return "", false
	}
	defer cache.Dir.Close()
	text, ok := cache.Get(version)
	return string(text), ok
}
