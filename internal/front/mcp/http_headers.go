package mcp

import (
	"encoding/base64"
	"net/http"
	"slices"
	"strings"
)

const codeHeaderMismatch = -32020

// addressed holds the members of params that a modern request repeats in headers.
type addressed struct {
	Name string `json:"name"`
	Meta struct {
		Version string `json:"io.modelcontextprotocol/protocolVersion"`
	} `json:"_meta"`
}

func addressOf(m incoming) (a addressed) {
	_ = decode(m.Params, &a, codeInvalidParams, "") // The session reports params of the wrong shape.
	return a
}

// isModern reports whether a message claims, in its header or its body, a version without sessions.
func isModern(r *http.Request, m incoming) bool {
	claimed := addressOf(m).Meta.Version
	return m.Method != "initialize" && (r.Header.Get(versionHeader) == modernVersion || claimed != "" && !slices.Contains(legacyVersions, claimed))
}

// checkModern holds the headers to the body, so that a proxy that routes by them is not misled.
func checkModern(header http.Header, m incoming) *rpcError {
	a := addressOf(m)
	if a.Meta.Version == "" {
		return errorf(codeInvalidParams, "params._meta lacks %sprotocolVersion. Set it to %s.", metaPrefix, modernVersion)
	}
	wanted := [][2]string{{versionHeader, a.Meta.Version}, {"Mcp-Method", m.Method}}
	if m.Method == "tools/call" || m.Method == "prompts/get" {
		wanted = append(wanted, [2]string{"Mcp-Name", a.Name})
	}
	for _, pair := range wanted {
		name, value := pair[0], header.Get(pair[0])
		if name == "Mcp-Name" {
			value = decodeHeader(value)
		}
		if value != pair[1] {
			return errorf(codeHeaderMismatch, "The header %s must be %.80q, as in the body, not %.80q.", name, pair[1], value)
		}
	}
	return (&request{incoming: m}).readMeta()
}

func decodeHeader(value string) string {
	encoded, opens := strings.CutPrefix(value, "=?base64?")
	encoded, closes := strings.CutSuffix(encoded, "?=")
	if decoded, err := base64.StdEncoding.DecodeString(encoded); opens && closes && err == nil {
		return string(decoded)
	}
	return value
}
