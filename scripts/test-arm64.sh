#!/usr/bin/env bash
# Runs the core tests for linux/arm64 under qemu-user. docs/reference/limits.md#platforms says what that shows.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
	sys/osfile project/watch project workspace memory/store
	extract index query/rank query/grep query/clones text/minhash
	embed embed/model embed/model/matrix embed/model/bert embed/model/safetensors embed/rif
)
left_out=(
	# These start their own binary, which takes a binfmt handler.
	TestKilledWritersLoseNothing
	TestRandomOperationsOfSeveralProcessesAgreeWithAMap
	# qemu 7.2 gives a bus error no fault address, so Go takes it for a nil pointer.
	TestAServerOutlivesItsStore
	# These compare random patterns with package regexp, which is slow when emulated.
	TestIndexedSearchEqualsAPlainScan
	TestMatcherEqualsAPlainScan
	# This links a project anew after each of thousands of edits.
	TestRandomEditsLinkAsARebuildDoes
)
skip=$(IFS='|' && echo "^(${left_out[*]})\$")

CGO_ENABLED=0 GOOS=linux GOARCH=arm64 go test -exec qemu-aarch64 -skip "$skip" "$@" "${packages[@]/#/./internal/}"
