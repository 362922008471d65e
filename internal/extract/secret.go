package extract

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"stele-context/internal/extract/lang"
	"stele-context/internal/project"
	"stele-context/internal/text/lazyregexp"
)

const (
	// keyWindowBytes is how much text from a mark on is tested: a header, its fields and a line of the key.
	keyWindowBytes = 512
	// A tool's saved login is small. Larger JSON with such a field is a schema or recorded traffic.
	maxLoginBytes = 16 << 10
)

var (
	// keyMarks start each form that privateKey knows, and spare running it over whole files.
	keyMarks = []string{"-----BEGIN ", "---- BEGIN ", "PuTTY-User-Key-File-", "AGE-SECRET-KEY-1", "client-key-data", "LS0tLS1CRUdJTi"}
	// A key's header must be followed by its body, so that documents may show the header.
	privateKey = lazyregexp.New(`^(?:-+ ?BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-+(?:[^\w+/]|\\[nr]|&#\w+;|[\w-]+: [^\n\\]*)*[\w+/]{40}` +
		`|PuTTY-User-Key-File-\d+: \S+\sEncryption: |AGE-SECRET-KEY-1[A-Z0-9]{58}|client-key-data"?: *"?[\w+/]{40}` +
		// The header in base64, as in a Kubernetes Secret: of a PKCS #8, RSA, EC or OpenSSH key.
		`|LS0tLS1CRUdJTi(?:BQUklWQVRF|BSU0EgUFJJVkFU|BFQyBQUklWQVRF|BPUEVOU1NIIFBS)[\w+/]{60})`)
	clusterLogin = lazyregexp.New(`(?m)^\s+token: *"?[\w.~+/-]{24,}`)
	savedLogin   = lazyregexp.New(`"(?:client_secret|refresh_token|refreshToken|\w*API_KEY)"\s*:\s*"([\w./+=~-]{24,})"`)
)

// isSecret reports whether a file whose name does not tell holds a private key, a saved login or
// Terraform's state. Source code is secret only if it is a key under another name.
func isSecret(name string, language *lang.Language, text []byte) bool {
	if language.Class == lang.Code {
		return startsWithKey(bytes.TrimSpace(text))
	}
	if holdsKey(text) {
		return true
	}
	if len(text) <= maxLoginBytes && bytes.Contains(text, []byte("current-context:")) && clusterLogin().Match(text) {
		return !project.IsExample(path.Base(name))
	}
	if !bytes.HasPrefix(bytes.TrimSpace(text), []byte("{")) || project.IsExample(path.Base(name)) {
		return false
	}
	head := string(text[:min(len(text), keyWindowBytes)])
	isState := strings.Contains(head, `"terraform_version":`) && strings.Contains(head, `"lineage":`)
	return isState || len(text) <= maxLoginBytes && holdsLogin(text)
}

func startsWithKey(text []byte) bool {
	hasMark := func(mark string) bool { return bytes.HasPrefix(text, []byte(mark)) }
	return slices.ContainsFunc(keyMarks, hasMark) && privateKey().Match(text[:min(len(text), keyWindowBytes)])
}

func holdsKey(text []byte) bool {
	for _, mark := range keyMarks {
		for rest := text; ; rest = rest[len(mark):] {
			at := bytes.Index(rest, []byte(mark))
			if at < 0 {
				break
			}
			if rest = rest[at:]; startsWithKey(rest) {
				return true
			}
		}
	}
	return false
}

func holdsLogin(text []byte) bool {
	// Most JSON has none of the fields, and regexp is slow to find that out.
	has := func(part string) bool { return bytes.Contains(text, []byte(part)) }
	if !has("client_secret") && !has("refresh") && !has("API_KEY") {
		return false
	}
	// A value without digits is a placeholder or a message.
	isToken := func(match [][]byte) bool { return bytes.ContainsAny(match[1], "0123456789") }
	return slices.ContainsFunc(savedLogin().FindAllSubmatch(text, -1), isToken)
}
