#!/usr/bin/env bash
# Drives edit mode and hot reload in the real window, and judges them by the files that they leave.
set -euo pipefail
source "$(dirname "$0")/../xvfb.sh"

mkdir -p state/automaze && touch state/automaze/greeted
scene="my room.ron"

fail() { echo "edit: $1" >&2; cat "$scene" state/automaze/drafts/* >&2; exit 1; }
titled() { window=$(xdotool search --onlyvisible --name "$1.* automaze\$" 2>/dev/null); }
saved() { grep -qF -- "$1" "$scene"; }
drafted() { grep -qsF -- "$1" state/automaze/drafts/*.json; }
has_no_draft() { ! drafted version; }
control() { step_by_step "keydown ctrl" "key $1" "keyup ctrl"; }
open_window() {
    "$AUTOMAZE" watch --size 1400x788 "$1" &
    pid=$!
    eventually titled "$2"
    xdotool windowfocus --sync "$window"
}
# A run that is playing never rests, so the key is held until the title has changed.
start_editing() { xdotool keydown ctrl sleep 0.5 key 3 && eventually titled Edit && step_by_step "keyup ctrl"; }
write_scene() {
    printf 'Scene(\n    name: "%s",\n    map: [\n        "@....", // mine\n        ".....",\n        ".....",\n    ],\n)\n' "$1"
}

write_scene First >"$scene"
open_window "$scene" First
write_scene InPlace >"$scene"
eventually titled InPlace
echo 'Scene(name: "Broken", map: [' >"$scene"
sleep 2
titled InPlace || fail "a broken save stopped the last good world"
write_scene Renamed >next && mv next "$scene"
eventually titled Renamed

# The cells are 104 points wide, and the middle one is at 514,338.
start_editing
step_by_step "mousemove --window $window 410 338" "mousedown 1" "mousemove --window $window 618 338" "mouseup 1"
eventually drafted '.###.'
click 140 144 # the goal
click 722 234
click 514 338 3
eventually drafted '.#.#.'
control z
eventually drafted '.###.'
xdotool key --delay 100 Right Right Right Right
click 645 605 # Expect accepted
control s
eventually saved 'accepts: ["RRRR"]'
saved '"@...G", // mine' || fail "the row or its comment is wrong"
eventually has_no_draft
"$AUTOMAZE" test "$scene" >/dev/null || fail "the saved scene fails its test"

click 1200 420 # the end of the text
# Undo leads to where the caret was in the frame before the typing, so these must not share one.
step_by_step "key Up End" "key Return"
control z
xdotool type --delay 60 ' // here'
eventually drafted ') // here'
xdotool key --delay 100 Down Down
xdotool type --delay 60 '// typed'
eventually drafted '// typed'
close_window
echo '// theirs' >>"$scene"
open_window "$scene" Renamed
start_editing
control s
saved '// theirs' || fail "a change on disk was overwritten"
click 1340 113 # Keep mine
control s
eventually saved '// typed'
close_window

scene=copy.ron
open_window chimes Chimes
start_editing
click 830 353 # one more column
control s
xdotool type --delay 60 copy
xdotool key Return
eventually test -s "$scene"
saved '"##########"' || fail "the built-in scene was not saved with its new column"
sed -i 's/"Chimes"/"Watched"/' "$scene"
eventually titled Watched
close_window
echo "edit: ok"
