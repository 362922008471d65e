package project

import (
	"path"
	"strings"
)

// IsSecret reports whether the slash path rel names a file that is never read.
func IsSecret(rel string) bool { return secretRule(path.Base(rel)) != "" || inGitDir(rel) }

// inGitDir keeps git's own files private: a remote's address can hold a token.
func inGitDir(rel string) bool {
	for name := range strings.SplitSeq(rel, "/") {
		if strings.EqualFold(name, ".git") {
			return true
		}
	}
	return false
}

// secretRule returns the pattern that makes a file of this name secret, or "".
func secretRule(name string) string {
	name = strings.ToLower(name)
	switch name {
	case ".netrc", ".npmrc", ".pgpass", ".pypirc", ".git-credentials", "credentials",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519":
		return name
	}
	ext := path.Ext(name)
	switch ext {
	case ".pem", ".key", ".cert", ".p12", ".pfx", ".keystore", ".jks":
		return "*" + ext
	}
	if strings.HasPrefix(name, ".env") {
		return ".env*"
	}
	if stem, _, dotted := strings.Cut(name, "."); dotted && (stem == "secrets" || stem == "credentials") && !isSource(ext) {
		return stem + ".*"
	}
	return ""
}

// isSource leaves out data and configuration formats, where secrets are kept.
func isSource(ext string) bool {
	const known = " .astro .bash .c .cc .cjs .clj .cpp .cs .cts .cxx .dart .erl .ex .fs .go .groovy" +
		" .h .hh .hpp .hs .hxx .java .jl .js .jsx .kt .kts .lua .m .mjs .ml .mm .mts .php .pl .pm" +
		" .proto .ps1 .py .pyi .pyw .pyx .r .rb .rs .scala .sh .svelte .swift .tf .ts .tsx .vb .vue .zig .zsh "
	return !strings.Contains(ext, " ") && strings.Contains(known, " "+ext+" ")
}
