package embed

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"stele-context/internal/project/userconfig"
)

// consentFile lies in the user's own folder, where a repository cannot plant it.
func consentFile(root, host string) (string, error) {
	dir, err := userconfig.Dir()
	sum := sha256.Sum256([]byte(root + "\n" + host))
	return filepath.Join(dir, "consent", fmt.Sprintf("%x", sum[:16])), err
}

// Allow records that the code of the project at root may be sent to host.
func Allow(root, host string) error {
	name, err := consentFile(root, host)
	if err == nil {
		err = os.MkdirAll(filepath.Dir(name), 0o700)
	}
	if err == nil {
		err = os.WriteFile(name, []byte(root+"\n"+host+"\n"), 0o600)
	}
	if err != nil {
		return fmt.Errorf("cannot record that this project may be sent to %s: %w", host, err)
	}
	return nil
}

// Allowed returns an error, which says what to do, unless Allow was called for root and host.
func Allowed(root, host string) error {
	name, err := consentFile(root, host)
	if err == nil {
		_, err = os.Stat(name)
	}
	if err != nil {
		return fmt.Errorf("nothing of this project is sent to %s until `stele-context reindex` is run in it", host)
	}
	return nil
}
