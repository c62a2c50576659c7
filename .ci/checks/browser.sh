#!/usr/bin/env bash
# Drives the site in Chromium, and leaves its screenshots in $SCREENSHOTS. It builds the site unless $SITE is one.
set -euo pipefail
cd "$(dirname "$0")/../.."

cache=${XDG_CACHE_HOME:-$HOME/.cache}/automaze-ci/web
export NODE_PATH=$cache/node/node_modules SCREENSHOTS=${SCREENSHOTS:-$cache/screenshots}
npm install --silent --no-audit --no-fund --prefix "$cache/node" playwright-core@1.64.1

[ -n "${SITE:-}" ] || .ci/build_site.sh
node --test --test-reporter=spec --test-concurrency=1 web/test/*.test.mjs
echo "browser: ok"
