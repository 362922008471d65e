package tools_test

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"strings"
	"testing"

	"stele-context/internal/tools/call"
	"stele-context/internal/tools/tooltest"
)

func TestASecretUnderAnyNameIsSkippedAndNeverServed(t *testing.T) {
	der, err := x509.MarshalPKCS8PrivateKey(ed25519.NewKeyFromSeed([]byte(strings.Repeat("seed", 8))))
	if err != nil {
		t.Fatal(err)
	}
	armour := func(kind string, headers map[string]string) string {
		return string(pem.EncodeToMemory(&pem.Block{Type: kind, Headers: headers, Bytes: der}))
	}
	key, body := armour("PRIVATE KEY", nil), base64.StdEncoding.EncodeToString(der)
	header, _, _ := strings.Cut(key, "\n")
	secrets := map[string]string{
		"deploy":        key,
		"key.py":        key,
		"windows.txt":   "\ufeff" + strings.ReplaceAll(armour("OPENSSH PRIVATE KEY", nil), "\n", "\r\n"),
		"bundle.crt":    strings.Repeat(armour("CERTIFICATE", nil), 100) + key,
		"locked":        armour("RSA PRIVATE KEY", map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": "AES-128-CBC,00"}),
		"backup.asc":    armour("PGP PRIVATE KEY BLOCK", map[string]string{"Comment": "a b"}),
		"app-1234.json": fmt.Sprintf(`{"private_key": %q}`, key),
		"values.yaml":   "tls: |\n  " + strings.ReplaceAll(key, "\n", "\n  "),
		"a.properties":  "tls=" + strings.ReplaceAll(key, "\n", "\\\n  "),
		"a.xml":         "<k>" + strings.ReplaceAll(key, "\n", "&#10;") + "</k>",
		"twice.json":    fmt.Sprintf(`{"a": %q}`, fmt.Sprintf(`{"b": %q}`, key)),
		"off.yaml":      "# " + strings.ReplaceAll(key, "\n", "\n# "),
		"kube.yaml":     "current-context: a\nusers:\n- user:\n    token: " + body,
		"tls.yaml":      "data:\n  tls: " + base64.StdEncoding.EncodeToString([]byte(key)),
		"cluster.yaml":  "user:\n  client-key-data: " + body,
		"putty":         "PuTTY-User-Key-File-" + "3: ssh-ed25519\nEncryption: none\n" + body,
		"age.txt":       "# created\nAGE-SECRET-KEY-1" + strings.Repeat("Q", 58),
		"auth.json":     fmt.Sprintf(`{"tokens": {"refresh_token": %q}}`, body),
		"state.json":    fmt.Sprintf(`{"terraform_version": "1.9.0", "lineage": "1", "outputs": %q}`, body),
	}
	p := tooltest.New(t, secrets)
	for name, text := range map[string]string{
		"parse.go":          "package a\n\nconst fixture = `" + armour("PUBLIC KEY", nil)[:30] + "`\nconst header = `" + header + "`\n",
		"README.md":         "Paste the key:\n\n    " + header + "\n    MIIE...\n",
		"en/auth.json":      `{"refresh_token": "the-session-has-run-out-so-sign-in"}`,
		"auth.example.json": `{"client_secret": "` + strings.Repeat("0", 32) + `"}`,
	} {
		p.Write(name, text)
		p.ReplyHas("index_status", fmt.Sprintf(`"path": %q`, name), `"indexed":true`)
	}
	check := func(tool, members string) {
		reply, err := p.Try(tool, members)
		if err != nil && call.AsError(err).Kind == call.BadArguments {
			t.Fatalf("%s %s: %v", tool, members, err)
		}
		if err == nil && strings.Contains(string(reply.JSON)+strings.Join(reply.Blocks(), ""), body[20:40]) {
			t.Errorf("%s %s serves a secret: %s", tool, members, reply.JSON)
		}
	}
	for name := range secrets {
		check("index", fmt.Sprintf(`"paths": [%q]`, name))
		p.ReplyHas("index_status", fmt.Sprintf(`"path": %q`, name), `"reason":"secret","rule":"it holds`)
		check("code_read", fmt.Sprintf(`"target": %q`, name))
		check("code_read", fmt.Sprintf(`"target": "%s:1-9"`, name))
		check("get_context", fmt.Sprintf(`"document_paths": [%q]`, name))
		check("code_grep", fmt.Sprintf(`"pattern": ".", "path": %q`, name))
	}
	check("code_search", `"query": "private key token"`)
	p.ReplyHas("search_text", `"pattern": "nowhere"`, fmt.Sprintf("%d secret", len(secrets)))

	p.Write("fixture_test.go", "package a\n\nconst key = `"+key+"`\n")
	p.ReplyHas("index_status", `"path": "fixture_test.go"`, `"indexed":true`)
}
