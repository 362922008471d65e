// Package provider holds the clients of the outside services that embed and
// rerank text: OpenAI and servers compatible with it, Voyage, Cohere and Ollama.
//
// A client is configured from environment variables alone and opens no
// connection until it is given text. Its methods are safe for concurrent use,
// and its errors are safe to show: they hold no key and no control character.
package provider

import (
	"cmp"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

// The variables that configure a client. An address counts as secret, since it may hold a password.
var (
	SecretVariables = []string{
		"OPENAI_API_KEY", "VOYAGE_API_KEY", "CO_API_KEY", "COHERE_API_KEY", "OLLAMA_API_KEY",
		"OPENAI_BASE_URL", "VOYAGE_API_BASE", "CO_API_URL",
	}
	OtherVariables = []string{
		"OPENAI_EMBEDDING_MODEL", "VOYAGE_MODEL", "VOYAGE_RERANK_MODEL", "COHERE_RERANK_MODEL", "OLLAMA_HOST", "OLLAMA_MODEL", "OLLAMA_DIMS",
		"HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE",
	}
)

// environment reads a variable.
type environment func(string) string

// get drops the spaces, quotes and carriage return that an env file leaves around a value.
func (env environment) get(name string) string {
	if env(name) == "$"+name {
		return "" // A client was to forward the variable, and it is not set.
	}
	return strings.TrimSpace(strings.Trim(strings.TrimSpace(env(name)), `"'`))
}

// key returns the first of the named variables that is set.
func (env environment) key(required bool, names ...string) (string, error) {
	for _, name := range names {
		key := env.get(name)
		if strings.ContainsFunc(key, func(r rune) bool { return r <= ' ' || r > '~' }) {
			return "", misuse("%s holds a space or another character that no key has", name)
		}
		if key != "" {
			return key, nil
		}
	}
	if required {
		return "", misuse("%s is not set", strings.Join(names, " or "))
	}
	return "", nil
}

// address reads a base address. The error leaves the value out, since it may hold a password.
func (env environment) address(name, fallback string) (*url.URL, error) {
	base, err := url.Parse(cmp.Or(env.get(name), fallback))
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		return nil, misuse("%s is not an address like %s", name, fallback)
	}
	return base, nil
}

func openAIClient(env environment, path string) (*client, error) {
	base, err := env.address("OPENAI_BASE_URL", "https://api.openai.com/v1")
	if err != nil {
		return nil, err
	}
	key, err := env.key(strings.EqualFold(base.Hostname(), "api.openai.com"), "OPENAI_API_KEY")
	if err != nil {
		return nil, err
	}
	return newClient("openai", base.JoinPath(path), key, "OPENAI_API_KEY"), nil
}

func voyageClient(env environment, path string) (*client, error) {
	key, err := env.key(true, "VOYAGE_API_KEY")
	if err != nil {
		return nil, err
	}
	fallback := "https://api.voyageai.com/v1"
	if strings.HasPrefix(key, "al-") { // issued by MongoDB Atlas
		fallback = "https://ai.mongodb.com/v1"
	}
	base, err := env.address("VOYAGE_API_BASE", fallback)
	if err != nil {
		return nil, err
	}
	return newClient("voyage", base.JoinPath(path), key, "VOYAGE_API_KEY"), nil
}

func cohereClient(env environment, path string) (*client, error) {
	key, err := env.key(true, "CO_API_KEY", "COHERE_API_KEY")
	if err != nil {
		return nil, err
	}
	base, err := env.address("CO_API_URL", "https://api.cohere.com")
	if err != nil {
		return nil, err
	}
	return newClient("cohere", base.JoinPath(path), key, "CO_API_KEY or COHERE_API_KEY"), nil
}

func ollamaClient(env environment, path string) (*client, error) {
	base, err := ollamaAddress(env.get("OLLAMA_HOST"))
	if err != nil {
		return nil, err
	}
	// OLLAMA_API_KEY is an account's key at ollama.com, so no other host sees it.
	if base.Scheme != "https" || base.Hostname() != "ollama.com" {
		return newClient("ollama", base.JoinPath(path), "", "OLLAMA_HOST"), nil
	}
	key, err := env.key(true, "OLLAMA_API_KEY")
	if err != nil {
		return nil, err
	}
	return newClient("ollama", base.JoinPath(path), key, "OLLAMA_API_KEY"), nil
}

// ollamaAddress reads OLLAMA_HOST by Ollama's rules, so that one value serves both programs.
func ollamaAddress(value string) (*url.URL, error) {
	scheme, rest, explicit := strings.Cut(value, "://")
	scheme = strings.ToLower(scheme)
	port := map[string]string{"http": "80", "https": "443"}[scheme]
	if scheme == "ollama.com" && !explicit {
		scheme, rest, port = "https", "ollama.com", "443"
	} else if !explicit {
		scheme, rest, port = "http", value, "11434"
	}
	host, path, _ := strings.Cut(rest, "/")
	if port == "" || strings.ContainsAny(host, "@ ") {
		return nil, misuse("OLLAMA_HOST is not an address like localhost:11434 or https://host/path, with no user name or password")
	}
	if name, given, err := net.SplitHostPort(host); err == nil {
		host = name
		if _, err := strconv.ParseUint(given, 10, 16); err == nil {
			port = given
		}
	}
	host = cmp.Or(strings.ToLower(strings.Trim(host, "[]")), "127.0.0.1")
	// The server listens on these; a client has to name one interface.
	switch ip, _ := netip.ParseAddr(host); ip {
	case netip.IPv4Unspecified():
		host = "127.0.0.1"
	case netip.IPv6Unspecified():
		host = "::1"
	}
	return &url.URL{Scheme: scheme, Host: net.JoinHostPort(host, port), Path: "/" + path}, nil
}
