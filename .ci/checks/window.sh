#!/usr/bin/env bash
# Drives the real window under Xvfb with clicks and keys, reading its state from its title.
set -euo pipefail
source "$(dirname "$0")/../xvfb.sh"

fail() { echo "window: $1 (the title is: $(title))" >&2; exit 1; }
keys() { xdotool key --delay 60 "$@"; }

open_window() {
    "$AUTOMAZE" watch --size 1400x788 "$@" &
    pid=$!
    eventually find_window
    xdotool windowfocus --sync "$window"
}

open_window
shows "Key and door · iid · Watch · paused"
eventually is_at_rest
keys Return
eventually test -e state/automaze/greeted
shows "playing"
keys space
shows "paused"
keys Home
shows "0 examples, 0 actions"
keys Right Right Right
shows "0 examples, 3 actions"

click 153 761 # the button for the end
shows "exact: 18 states"
counts=$("$AUTOMAZE" run key-and-door --json | "${PYTHON:-python3}" -c '
import json, sys
report = json.load(sys.stdin)
print("{:,} examples, {:,} actions".format(report["examples"], report["steps"] + report["resets"]))')
shows "$counts"

click 1252 24 # Export
click 1252 127 # as DOT
eventually test -s key-and-door.dot
"$AUTOMAZE" compare key-and-door key-and-door.dot >/dev/null || fail "the exported automaton is not the world's"
click 1252 24
click 1252 62 # as PNG
eventually test -s key-and-door.png

keys Home
shows "0 actions"
click 1015 24 # the Teach tab
shows "Teach"
keys Down Down Right Up Right Right Right Return
shows "playing"
keys Next
shows "states, 1 example"
close_window

open_window -- "$AUTOMAZE" serve 'regex:b|(aa)+'
shows "playing"
keys End
shows "unverified: 5 states"
close_window

"$AUTOMAZE" render chimes --at 40% --size 640x360 --out first.png
env -u DISPLAY "$AUTOMAZE" render chimes --at 40% --size 640x360 --out second.png
cmp first.png second.png || fail "two renders of one moment differ"
"$AUTOMAZE" render chimes --size 640x360 --out last.png
! cmp -s first.png last.png || fail "the middle and the end look the same"
"$AUTOMAZE" render figure-one --seconds 2 --fps 4 --size 640x360 --out film.gif
[ "$(head -c 6 film.gif)" = GIF89a ] || fail "the film is no GIF"

status=0
VK_ICD_FILENAMES=$folder/none.json VK_DRIVER_FILES=$folder/none.json "$AUTOMAZE" watch 2>refusal.txt || status=$?
{ [ $status = 2 ] && grep -q 'automaze run' refusal.txt; } || fail "with no adapter: status $status, $(cat refusal.txt)"
echo "window: ok"
