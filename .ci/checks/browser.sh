#!/usr/bin/env bash
# Builds the site, and drives it in Chromium. Its screenshots are left in $SCREENSHOTS.
set -euo pipefail
cd "$(dirname "$0")/../.."

export AUTOMAZE_WEB_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/automaze-ci/web
export NODE_PATH=$AUTOMAZE_WEB_CACHE/node/node_modules SCREENSHOTS=${SCREENSHOTS:-$AUTOMAZE_WEB_CACHE/screenshots}
npm install --silent --no-audit --no-fund --prefix "$AUTOMAZE_WEB_CACHE/node" playwright-core@1.64.1

# Cargo goes by modification times, which say nothing when the cache has served another clone.
rm -rf "$AUTOMAZE_WEB_CACHE"/target/wasm32-unknown-unknown/*/.fingerprint/automaze-*
CARGO_TERM_QUIET=true web/build
node --test --test-reporter=spec --test-concurrency=1 web/test/*.test.mjs
echo "browser: ok"
