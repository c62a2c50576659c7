#!/usr/bin/env python3
"""Times `automaze check` on worlds at and past each limit, under a 2 GiB memory cap.

    python3 benches/scene_limits.py target/release/automaze [CASE..]
"""

import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

CAP = 2 << 30
MOVES = ["Up", "Right", "Down", "Left", "Forward", "TurnLeft", "TurnRight", "Wait"] * 2
MANY_ACTIONS = "actions: {" + ",".join(f"'{letter}': {move}" for letter, move in zip("abcdefghijklmnop", MOVES)) + "}"
LONG_MEMORY = 'rules: {"u": Actions(".*U.{12}"), "l": Actions(".*L.{12}")}, accept: All([Rule("u"), Rule("l")])'


def scene(rows, rest=""):
    return f'Scene(name: "Limit", map: {json.dumps(rows, ensure_ascii=False)}, {rest})'


def room(width, height, fill="."):
    rows = [(fill * width)[:width]] * height
    return ["@" + rows[0][1:]] + rows[1:-1] + [rows[-1][:-1] + "G"]


def rules(patterns):
    table = ",".join(f'"{index}": Actions("{pattern}")' for index, pattern in enumerate(patterns))
    names = ",".join(f'Rule("{index}")' for index in range(len(patterns)))
    return scene(["@.", ".."], f"rules: {{{table}}}, accept: Any([{names}])")


def counters(count):
    """Rules that each count one action modulo a number of their own, so that nearly every word is a new state."""
    return [f"(([^{action}]*{action}){{{2 + index}}})*" for index, action in enumerate("URDL" * (count // 4))]


def lettered(count, tile):
    """A room with `count` cells that each have a letter and a name of their own."""
    letters = [chr(0x20000 + index) for index in range(count)]
    rows = ["".join(letters[start : start + 100]) for start in range(0, count, 100)]
    legend = ",".join(f"'{letter}': {tile.format(index)}" for index, letter in enumerate(letters))
    return scene(["@G"] + rows, f"legend: {{{legend}}}")


def sokoban(side):
    crates = (" $ ." * side)[:side]
    rows = [crates if row % 2 else " " * side for row in range(side)]
    rows[side // 4 * 2] = " " * (side // 2) + "@" + " " * (side - side // 2 - 1)
    return "\n".join(["#" * (side + 2)] + [f"#{row}#" for row in rows] + ["#" * (side + 2)])


# Each is a file's extension, its text, and the exit status that it must give.
CASES = {
    "largest-room": ("ron", lambda: scene(room(1024, 1024)), 0),
    "largest-rink": ("ron", lambda: scene(room(1024, 1024, "_" * 60 + ".")), 0),
    "largest-room-16-actions": ("ron", lambda: scene(room(1024, 1024), MANY_ACTIONS), 0),
    "long-slides": ("ron", lambda: scene(room(1024, 1024, "_"), LONG_MEMORY), 2),
    "room-too-wide": ("ron", lambda: scene(room(4_000_000, 2)), 2),
    "room-too-tall": ("ron", lambda: scene(room(1, 1_500_000)), 2),
    "deep-nesting": ("ron", lambda: scene(["@"], "accept: " + "Not(" * 1_000_000 + "Alive" + ")" * 1_000_000), 2),
    "exploding-rule": ("ron", lambda: rules([".*U.{30}"]), 2),
    "huge-repeat": ("ron", lambda: rules(["((U{1000}){1000}){1000}"] * 50), 2),
    "many-exploding-rules": ("ron", lambda: rules([".*U.{30}"] * 1000), 2),
    "many-large-rules": ("ron", lambda: rules([".*U.{18}"] * 1000), 2),
    "many-rules-that-shrink": ("ron", lambda: rules([".*U.{17}|.*"] * 1000), 2),
    "many-small-rules": ("ron", lambda: rules([f"(.{{{2 + index % 60}}})*" for index in range(2000)]), 2),
    "rules-that-never-repeat": ("ron", lambda: rules(counters(300)), 2),
    "rules-to-the-file-limit": ("ron", lambda: rules([".*UR"] * 150_000), 0),
    "many-keys": ("ron", lambda: lettered(10_000, 'Key("{}")'), 2),
    "many-faults": ("ron", lambda: lettered(100_000, 'Kye("{}")'), 2),
    "sokoban-20": ("xsb", lambda: sokoban(20), 2),
    "sokoban-1000": ("xsb", lambda: sokoban(1000), 2),
    "moving-ai-too-large": ("map", lambda: "type octile\nheight 4096\nwidth 4096\nmap\n" + ("." * 4096 + "\n") * 4096, 2),
}


def measure(binary, path):
    endpoints = ["--start", "0,0", "--goal", "1,1"] if path.suffix == ".map" else []
    with tempfile.TemporaryFile() as errors:
        child = subprocess.Popen(
            [binary, "check", path.name, *endpoints],
            cwd=path.parent,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        )
        _, status, usage = os.wait4(child.pid, 0)
        errors.seek(0)
        return os.waitstatus_to_exitcode(status), usage, errors.readline().decode().strip()


def main():
    binary, wrong = Path(sys.argv[1]).resolve(), 0
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or CASES:
            extension, text, wanted = CASES[name]
            path = Path(folder, f"case.{extension}")
            path.write_text(text(), encoding="utf-8")
            status, usage, message = measure(binary, path)
            wrong += status != wanted
            seconds, megabytes = usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
            print(f"{name:24} exit {status} {seconds:6.2f} s {megabytes:5.0f} MB  {message[:110]}", flush=True)
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
