#!/usr/bin/env bash
# Solves a puzzle in the real window under Xvfb, hands it in, grades the file, and opens it again.
set -euo pipefail
source "$(dirname "$0")/../xvfb.sh"

fail() { echo "guess: $1 (the title is: $(title))" >&2; exit 1; }
guess() {
    "$AUTOMAZE" watch --size 1400x788 --guess "$@" >said.txt 2>&1 &
    pid=$!
    eventually find_window
    xdotool windowfocus --sync "$window"
}

guess
shows "Puzzle 1 · Guess · unsolved: 0 actions"
step_by_step "key --delay 100 Down Left Up Right Right Return"
shows "unsolved: 6 actions, 1 check"
# From the letter b under the first state, to the paper.
step_by_step "mousemove --window $window 689 382" "mousedown 1" "mousemove --window $window 930 330" "mouseup 1"
click 962 372 # the ring under the new state
xdotool key Return
shows "· solved: 6 actions, 2 checks"
click 172 24 # Hand in
step_by_step "type Ada" "key Return"
eventually test -s puzzle-1-ada.guess
close_window
"$AUTOMAZE" grade ladder-1 puzzle-1-ada.guess >marks.txt 2>&1 || fail "the solution is not graded equal: $(cat marks.txt)"

guess
shows "Puzzle 2"
close_window
guess --open puzzle-1-ada.guess
shows "Puzzle 1 · Guess · solved: 6 actions"
close_window

guess 'regex:(x.)*y'
shows "A secret world"
close_window
! grep -qF '(x.)' said.txt || fail "the terminal has the secret: $(cat said.txt)"
echo "guess: ok"
