# Sourced by the checks that drive the real window. It runs the check again under Xvfb, in an empty folder that also
# holds the product's state. The check defines `fail`.
[ -n "${IN_XVFB:-}" ] || IN_XVFB=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1400x788x24 -noreset" "$0"

AUTOMAZE=$(realpath "$AUTOMAZE")
folder=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill -KILL "$pid" 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"
export XDG_STATE_HOME=$folder/state XDG_DATA_HOME=$folder/data XDG_RUNTIME_DIR=$folder
unset WAYLAND_DISPLAY

# A software frame can take a second on a busy machine, so nothing waits a fixed time for a result.
eventually() {
    for _ in $(seq 600); do "$@" && return; sleep 0.1; done
    fail "never true: $*"
}
# A paused window draws only while it has something new to show. So it has taken in all that it was sent once
# none of its threads has run, or has waited to run, for a moment.
threads() { sed 's/.*) //' /proc/"$pid"/task/*/stat 2>/dev/null | awk '{ print $1, $12 + $13 }'; }
is_at_rest() {
    local before
    before=$(threads)
    sleep 0.2
    [[ $before != *[RD]* && $before == "$(threads)" ]]
}
# Sends a paused window each of its arguments, a command of xdotool, and lets it come to rest in between.
step_by_step() {
    local command
    for command; do
        eventually is_at_rest
        read -ra command <<<"$command"
        xdotool "${command[@]}"
    done
    eventually is_at_rest
}
# egui finds what is under the pointer by the last frame, and a menu takes some frames to open.
click() {
    step_by_step "mousemove --window $window $1 $2"
    # A slow frame between the press and the release would make it a long press.
    kill -STOP "$pid"
    xdotool click "${3:-1}"
    kill -CONT "$pid"
    eventually is_at_rest
}
title() { xdotool getwindowname "${window:-0}" 2>/dev/null; }
title_has() { [[ $(title) == *"$1"* ]]; }
shows() { eventually title_has "$1"; }
find_window() { window=$(xdotool search --onlyvisible --name ' automaze$' 2>/dev/null); }
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
close_window() {
    kill -TERM "$pid"
    eventually has_ended
    wait "$pid" || fail "it ended with status $?"
    pid=
}
