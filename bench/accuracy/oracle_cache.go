package accuracy

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"stele-context/bench/harness"
)

// askCached keeps the oracle's answer in a folder. The key covers the revision, the question with
// its sample, and the oracle's source. If one of those is lacking, nothing is kept.
func (o oracle[Answer]) askCached(s *harness.Sandbox, repo harness.Repository, q question, folder string) (answer Answer, err error) {
	if folder == "" || repo.Revision == "" || o.source == "" {
		return o.ask(s, q)
	}
	source, err := o.readSource()
	if err != nil {
		return answer, err
	}
	key := sha256.Sum256(fmt.Append(source, repo.Revision, q))
	file := filepath.Join(folder, fmt.Sprintf("%s-%x.json", repo.Name, key[:8]))
	if text, err := os.ReadFile(file); err == nil && json.Unmarshal(text, &answer) == nil {
		return answer, nil
	}

	harness.Status("Asking %s about %s", o.name, repo.Name)
	if answer, err = o.ask(s, q); err != nil {
		return answer, err
	}
	text, err := json.Marshal(answer)
	if err != nil {
		return answer, err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return answer, err
	}
	return answer, os.WriteFile(file, text, 0o644)
}

func (o oracle[Answer]) readSource() (source []byte, err error) {
	files, _ := filepath.Glob(o.source)
	if len(files) == 0 {
		return nil, fmt.Errorf("the source of %s is missing: no file matches %s", o.name, o.source)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		source = append(source, text...)
	}
	return source, nil
}
