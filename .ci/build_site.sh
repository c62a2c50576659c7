#!/usr/bin/env bash
# web/build and its lints, with the cache of the checks.
set -euo pipefail
cd "$(dirname "$0")/.."

export AUTOMAZE_WEB_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/automaze-ci/web
# Cargo goes by modification times, which say nothing when the cache has served another clone.
rm -rf "$AUTOMAZE_WEB_CACHE"/target/wasm32-unknown-unknown/*/.fingerprint/automaze-*
CARGO_TERM_QUIET=true exec web/build --lint
