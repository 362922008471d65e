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
	name = withoutBackupSuffix(strings.ToLower(name))
	switch name {
	case ".netrc", "_netrc", ".npmrc", ".pgpass", ".pypirc", ".git-credentials", "credentials", ".credentials.json",
		".htpasswd", "htpasswd", ".htdigest", "kubeconfig", ".dockercfg", ".s3cfg", ".vault-token",
		"id_rsa", "id_dsa", "id_ecdsa", "id_ed25519":
		return name
	}
	ext := path.Ext(name)
	switch ext {
	case ".pem", ".key", ".cert", ".p8", ".p12", ".pfx", ".ppk", ".keystore", ".jks":
		return "*" + ext
	}
	if strings.HasPrefix(name, ".env") {
		return ".env*"
	}
	if stem, _, dotted := strings.Cut(name, "."); dotted && (stem == "secrets" || stem == "credentials") && !isSource(ext) {
		return stem + ".*"
	}
	for _, rule := range settingsWithSecrets {
		if matches(rule, name) && !IsExample(name) && !isSource(ext) {
			return rule
		}
	}
	return ""
}

// settingsWithSecrets are the names of files that projects often ship an example of. Each has at most one star.
var settingsWithSecrets = []string{
	"*.env", "*.env.local", ".dev.vars*", "*.tfstate", "*.tfvars", "*.tfvars.json", "*.kubeconfig", "kubeconfig.y*ml", "*.htpasswd",
	"service-account*.json", "service_account*.json", "client_secret*.json",
}

// matches is several times quicker than path.Match, which counts as it runs for every file that is read.
func matches(rule, name string) bool {
	prefix, suffix, _ := strings.Cut(rule, "*")
	return strings.HasSuffix(name, suffix) && strings.HasPrefix(name, prefix)
}

// withoutBackupSuffix undoes what editors, file managers and rotation add to the name of a copy.
func withoutBackupSuffix(name string) string {
	for {
		bare := strings.TrimSuffix(strings.Trim(name, "~#"), " copy")
		switch ext := path.Ext(bare); {
		case ext == ".bak", ext == ".backup", ext == ".old", ext == ".orig", ext == ".save", len(ext) > 1 && strings.Trim(ext, ".0123456789") == "":
			bare = strings.TrimSuffix(bare, ext)
		}
		if bare == name {
			return name
		}
		name = bare
	}
}

// IsExample reports whether a file's name says that it holds placeholders, as example.env does.
func IsExample(name string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if word == "example" || word == "sample" || word == "template" {
			return true
		}
	}
	return false
}

// isSource leaves out data and configuration formats, where secrets are kept.
func isSource(ext string) bool {
	const known = " .astro .bash .c .cc .cjs .clj .cpp .cs .cts .cxx .dart .erl .ex .fs .go .groovy" +
		" .h .hh .hpp .hs .hxx .java .jl .js .jsx .kt .kts .lua .m .mjs .ml .mm .mts .php .pl .pm" +
		" .proto .ps1 .py .pyi .pyw .pyx .r .rb .rs .scala .sh .svelte .swift .tf .ts .tsx .vb .vue .zig .zsh "
	return !strings.Contains(ext, " ") && strings.Contains(known, " "+ext+" ")
}
