package index

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestVersionFollowsTheFormatAndExtraction(t *testing.T) {
	samples, _ := filepath.Glob("../../testdata/lang/*/*.txt")
	files := map[string]string{}
	for _, sample := range samples {
		text, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		files[strings.TrimSuffix(filepath.Base(sample), ".txt")] = string(text)
	}
	s, err := NewSegment(segmentBytes(files))
	if err != nil {
		t.Fatal(err)
	}
	for f := range s.fileCount() {
		le.PutUint64(s.files[f*fileRecord+fileIndexedAt:], 0)
	}
	sum := sha256.Sum256(s.data[:s.bounds[sectionCount]])
	if want := fmt.Sprintf("%x", sum[:4]); Version != want {
		t.Errorf("segments have changed: set Version to %q", want)
	}
}
