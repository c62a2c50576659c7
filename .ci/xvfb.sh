# Sourced by the checks that drive the real window. It runs the check again under Xvfb, in an empty folder that also
# holds the product's state. The check defines `fail`.
[ -n "${IN_XVFB:-}" ] || IN_XVFB=1 exec xvfb-run --auto-servernum --server-args="-screen 0 1400x788x24" "$0"

AUTOMAZE=$(realpath "$AUTOMAZE")
folder=$(mktemp -d)
pid=
trap '[ -z "$pid" ] || kill "$pid" 2>/dev/null; rm -rf "$folder"' EXIT
cd "$folder"
export XDG_STATE_HOME=$folder/state XDG_DATA_HOME=$folder/data XDG_RUNTIME_DIR=$folder
unset WAYLAND_DISPLAY

# A software frame can take a second on a busy machine, so nothing waits a fixed time for a result.
eventually() {
    for _ in $(seq 600); do "$@" && return; sleep 0.1; done
    fail "never true: $*"
}
has_ended() { ! kill -0 "$pid" 2>/dev/null; }
close_window() {
    kill -TERM "$pid"
    eventually has_ended
    wait "$pid" || fail "it ended with status $?"
    pid=
}
