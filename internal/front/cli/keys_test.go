package cli

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"stele-context/internal/embed/provider/providertest"
)

// The stand-in repeats the key in every error. The server is a process, so that all of its stderr is seen.
func TestAKeyReachesNoLogReplyOrFile(t *testing.T) {
	const calls = handshake + `{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"batch","arguments":{"operations":[` +
		`{"method":"reindex"},{"method":"search_code","params":{"query":"state"}},{"method":"index_status"},{"method":"doctor"}]}}}` + "\n"
	for _, status := range []int{http.StatusBadRequest, http.StatusUnauthorized, http.StatusTooManyRequests, http.StatusInternalServerError} {
		home, root := t.TempDir(), t.TempDir()
		for _, name := range []string{"a.go", "b.go", "go.mod"} {
			if err := os.WriteFile(filepath.Join(root, name), []byte("package a\n\nvar state = 1\n"), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		service := providertest.New(t, "voyage")
		service.Fail(status)
		server := exec.Command(os.Args[0], serveName, "--mcp-mode=full", "--project="+root)
		server.Env = []string{"HOME=" + home, "USERPROFILE=" + home, "EMBEDDING_PROVIDER=voyage", "RERANK_PROVIDER=voyage"}
		for name, value := range service.Env() {
			server.Env = append(server.Env, name+"="+value)
		}
		server.Stdin = strings.NewReader(calls)
		out, err := server.CombinedOutput()
		key := []byte(providertest.Key)
		if err != nil || bytes.Contains(out, key) || !bytes.Contains(out, []byte("on purpose Bearer [redacted]")) {
			t.Errorf("status %d: %v: %s", status, err, out[max(0, len(out)-4000):])
		}
		err = filepath.WalkDir(filepath.Dir(home), func(path string, _ fs.DirEntry, err error) error {
			if data, _ := os.ReadFile(path); bytes.Contains(data, key) {
				t.Errorf("status %d: %s holds the key", status, path)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}
