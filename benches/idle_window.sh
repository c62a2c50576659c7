#!/usr/bin/env bash
# The share of one core that a paused window uses over ten seconds. Linux only; it needs Xvfb.
# Usage: benches/idle_window.sh target/release/automaze [TARGET]
set -euo pipefail
[ -n "${IN_XVFB:-}" ] || IN_XVFB=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1280x720x24" "$0" "$@"

folder=$(mktemp -d)
mkdir "$folder/automaze"
touch "$folder/automaze/greeted"
XDG_STATE_HOME=$folder XDG_RUNTIME_DIR=$folder "$1" watch "${2:-labyrinth}" &
pid=$!
trap 'kill $pid; wait; rm -rf "$folder"' EXIT

window=$(xdotool search --sync --onlyvisible --name 'playing')
xdotool windowfocus --sync "$window" sleep 5 key space
xdotool search --sync --name 'paused' >/dev/null
sleep 8

ticks() { sed 's/.*) //' "/proc/$pid/stat" | awk '{ print $12 + $13 }'; }
before=$(ticks)
sleep 10
awk -v used=$(($(ticks) - before)) -v rate="$(getconf CLK_TCK)" 'BEGIN { printf "paused: %.1f%% of a core\n", 10 * used / rate }'
