#!/usr/bin/env bash
# Checks setup against the real Claude Code, Codex, Gemini CLI and OpenCode, in the versions that
# scripts/agents pins. They run with a temporary home, no login and no network. Needs Linux and Node.
# shellcheck source=scripts/checks.sh
source "$(dirname "$0")/checks.sh"

mkdir agents bin tmp project
cp "$root"/scripts/agents/{.npmrc,package.json,package-lock.json} agents
npm --prefix agents ci --no-audit --no-fund >/dev/null
# The install scripts would only put these two programs in place.
modules=$scratch/agents/node_modules
claude=("$modules"/@anthropic-ai/claude-code-linux-*/claude)
opencode=("$modules"/opencode-linux-*/bin/opencode)
ln -s "${claude[0]}" "${opencode[0]}" "$modules"/.bin/{codex,gemini} bin
CGO_ENABLED=0 go -C "$root" build -trimpath -o "$scratch/real" ./cmd/stele-context
cp real bin/stele-context
go_offline

cd project
project=$(pwd -P)
as_user git init --quiet
key=key-$RANDOM$RANDOM
run() {
	as_user PATH="$scratch/bin:$PATH" TMPDIR="$scratch/tmp" EMBEDDING_PROVIDER=voyage VOYAGE_API_KEY="$key" timeout 120 "$@"
}

cat >"$scratch/recorder" <<'SCRIPT'
#!/bin/sh
scratch=$(dirname "$0")/..
env >"$scratch/environment"
exec "$scratch/real" "$@"
SCRIPT

# records_environment COMMAND runs a client and checks the variables that its server was given.
records_environment() {
	rm -f "$scratch/environment"
	install "$scratch/recorder" "$scratch/bin/stele-context"
	"$@"
	install "$scratch/real" "$scratch/bin/stele-context"
	for variable in EMBEDDING_PROVIDER=voyage "VOYAGE_API_KEY=$key"; do
		grep -Fqx "$variable" "$scratch/environment" || fail "$*: the server did not get $variable"
	done
	! grep '^OPENAI_[A-Z_]*=.' "$scratch/environment" || fail "$*: a variable that is not set got a value"
}

# `codex mcp list` starts no server, but Codex's app server does. It ends when its input does.
codex_tools() {
	rm -f "$scratch/codex.log"
	{
		printf '%s\n' '{"id":1,"method":"initialize","params":{"clientInfo":{"name":"check","version":"1"}}}' \
			'{"method":"initialized"}' '{"id":2,"method":"mcpServerStatus/list","params":{}}'
		first_match '^\{"id":2,' "$scratch/codex.log" >/dev/null
	} | run codex app-server | tee "$scratch/codex.log"
}

# What a user's answers to the questions about trust leave behind.
claude_trust="{\"projects\": {\"$project\": {\"hasTrustDialogAccepted\": true}}}"
echo "$claude_trust" >"$home/.claude.json"
mkdir "$home/.gemini"
echo "{\"$project\": \"TRUST_FOLDER\"}" >"$home/.gemini/trustedFolders.json"

clients='claude-code,codex,gemini,opencode'
exec </dev/null
run stele-context setup --client "$clients" >/dev/null
! grep -rF "$key" "$home" || fail "setup wrote the key's value"
records_environment says '✔ Connected' run claude mcp list
grep -Fqx "CLAUDE_PROJECT_DIR=$project" "$scratch/environment" || fail "Claude Code did not name the project"
records_environment says '"inputSchema"' codex_tools
records_environment says '- Connected' run gemini mcp list
records_environment says '✓ stele-context' run opencode mcp list
ok "each client connects, and the server gets the provider and its key"

mkdir -p "$home/.claude"
echo "$claude_trust" >"$home/.claude/.config.json"
says 'No MCP servers' run claude mcp list
says 'Claude Code ignores' run stele-context doctor
says 'Claude Code ignores' run stele-context setup --client claude-code
says '✔ Connected' run claude mcp list
ok "Claude Code's old file hides the usual one, and setup writes to it"

run stele-context setup --client "$clients" --remove >/dev/null
rm "$home/.claude/.config.json"
for client in claude codex gemini opencode; do
	says 'No MCP servers' run "$client" mcp list
done
ok "after --remove no client lists the server"

says 'trust the project' run stele-context setup --client "$clients" --scope project
says 'No MCP servers' run codex mcp list
says 'trust the project' run stele-context doctor
printf '[projects."%s"]\ntrust_level = "trusted"\n' "$project" >>"$home/.codex/config.toml"
[[ $(run stele-context doctor) != *'trust the project'* ]] || fail "doctor doubts a trusted project"
for client in claude codex gemini opencode; do
	says 'stele-context' run "$client" mcp list
done
ok "each client reads the project's file, and Codex only once it trusts the project"
