"""Times the commands on inputs at and past each stated limit, under a 2 GiB memory cap. It needs GNU time.

    python3 benches/limits.py target/release/automaze [CASE..]
"""

import json
import os
import struct
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

CAP = 2 << 30
MOVES = ["Up", "Right", "Down", "Left", "Forward", "TurnLeft", "TurnRight", "Wait"] * 2
MANY_ACTIONS = "actions: {" + ",".join(f"'{letter}': {move}" for letter, move in zip("abcdefghijklmnop", MOVES)) + "}"
LONG_MEMORY = 'rules: {"u": Actions(".*U.{12}"), "l": Actions(".*L.{12}")}, accept: All([Rule("u"), Rule("l")])'
TALKER = """import sys
print('{"actions": ["a", "b"]}', flush=True)
for count, _ in enumerate(sys.stdin):
    print('{"view": "%s"}' % str(count).ljust(1_000_000, "x"), flush=True)
"""


def scene(rows: Sequence[str], rest: str = "") -> str:
    return f'Scene(name: "Limit", map: {json.dumps(rows, ensure_ascii=False)}, {rest})'


def room(width: int, height: int, fill: str = ".") -> list[str]:
    rows = [(fill * width)[:width]] * height
    return ["@" + rows[0][1:]] + rows[1:-1] + [rows[-1][:-1] + "G"]


def rules(patterns: list[str]) -> str:
    table = ",".join(f'"{index}": Actions("{pattern}")' for index, pattern in enumerate(patterns))
    names = ",".join(f'Rule("{index}")' for index in range(len(patterns)))
    return scene(["@.", ".."], f"rules: {{{table}}}, accept: Any([{names}])")


def counters(count: int) -> list[str]:
    """Rules that each count one action modulo a number of their own, so that nearly every word is a new state."""
    return [f"(([^{action}]*{action}){{{2 + index}}})*" for index, action in enumerate("URDL" * (count // 4))]


def lettered(count: int, tile: str) -> str:
    """A room with `count` cells that each have a letter and a name of their own."""
    letters = [chr(0x20000 + index) for index in range(count)]
    rows = ["".join(letters[start : start + 100]) for start in range(0, count, 100)]
    legend = ",".join(f"'{letter}': {tile.format(index)}" for index, letter in enumerate(letters))
    return scene(["@G"] + rows, f"legend: {{{legend}}}")


def sokoban(side: int) -> str:
    crates = (" $ ." * side)[:side]
    rows = [crates if row % 2 else " " * side for row in range(side)]
    rows[side // 4 * 2] = " " * (side // 2) + "@" + " " * (side - side // 2 - 1)
    return "\n".join(["#" * (side + 2)] + [f"#{row}#" for row in rows] + ["#" * (side + 2)])


def thing(fields: str, rows: Sequence[str] = ("@x",)) -> str:
    return scene(rows, f"legend: {{'x': Thing(name: \"coin\", {fields})}}")


def tallies(count: int, most: int) -> str:
    """A counter for each of some actions."""
    letters = "abcdefgh"[:count]
    bounds = ",".join(f'"{letter}": (max: {most})' for letter in letters)
    actions = ",".join(f"'{letter}': Add(\"{letter}\", 1)" for letter in letters)
    return scene(["@"], f"counters: {{{bounds}}}, actions: {{{actions}}}")


def graph(statements: Iterable[str]) -> str:
    return "digraph { __start0 -> p\n" + "\n".join(statements) + "}"


def guessing(depth: int) -> str:
    """It accepts when the letter `depth` from the end is `a`, which takes a state for each history that long."""
    chain = " -> ".join(f"q{index}" for index in range(depth))
    return graph(['edge [label="a,b"] p -> p', chain, f"p -> q0 [label=a] q{depth - 1} [shape=doublecircle]"])


def table(states: int) -> str:
    fields = {"format": "automaze-dfa", "version": 1, "alphabet": ["a"], "start": 0, "accepting": []}
    return json.dumps({**fields, "transitions": [[0]] * states})


def write_shared_files(folder: str) -> None:
    """The large ones are all zeros after their first bytes, and take no room on the disk."""
    header = b"IHDR" + struct.pack(">IIBBBBB", 60_000, 60_000, 8, 0, 0, 0, 0)
    png = b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))
    files = [("wide.png", png, 99), ("heavy.png", png, CAP), ("huge.dot", b"", CAP), ("binary.dot", b"\xff", CAP // 2)]
    for name, start, size in files:
        Path(folder, name).write_bytes(start)
        os.truncate(Path(folder, name), size)


# Each is a command, the contents of the file that it calls `case.*`, and the exit status that it must give.
CASES: dict[str, tuple[str, Callable[[], str] | None, int]] = {
    "largest-room": ("check case.ron", lambda: scene(room(1024, 1024)), 0),
    "largest-rink": ("check case.ron", lambda: scene(room(1024, 1024, "_" * 60 + ".")), 0),
    "largest-room-16-actions": ("check case.ron", lambda: scene(room(1024, 1024), MANY_ACTIONS), 0),
    "long-slides": ("check case.ron", lambda: scene(room(1024, 1024, "_"), LONG_MEMORY), 2),
    "room-too-wide": ("check case.ron", lambda: scene(room(4_000_000, 2)), 2),
    "room-too-tall": ("check case.ron", lambda: scene(room(1, 1_500_000)), 2),
    "deep-nesting": ("check case.ron", lambda: scene(["@"], "accept: " + "Not(" * 1_000_000 + "Alive" + ")" * 1_000_000), 2),
    "exploding-rule": ("check case.ron", lambda: rules([".*U.{30}"]), 2),
    "huge-repeat": ("check case.ron", lambda: rules(["((U{1000}){1000}){1000}"] * 50), 2),
    "many-exploding-rules": ("check case.ron", lambda: rules([".*U.{30}"] * 1000), 2),
    "many-large-rules": ("check case.ron", lambda: rules([".*U.{18}"] * 1000), 2),
    "many-rules-that-shrink": ("check case.ron", lambda: rules([".*U.{17}|.*"] * 1000), 2),
    "many-small-rules": ("check case.ron", lambda: rules([f"(.{{{2 + index % 60}}})*" for index in range(2000)]), 2),
    "rules-that-never-repeat": ("check case.ron", lambda: rules(counters(300)), 2),
    "rules-to-the-file-limit": ("check case.ron", lambda: rules([".*UR"] * 150_000), 0),
    "many-keys": ("check case.ron", lambda: lettered(10_000, 'Key("{}")'), 2),
    "many-faults": ("check case.ron", lambda: lettered(100_000, 'Kye("{}")'), 2),
    "sokoban-20": ("check case.xsb", lambda: sokoban(20), 2),
    "sokoban-1000": ("check case.xsb", lambda: sokoban(1000), 2),
    "map-too-large": ("check case.map --start 0,0 --goal 1,1", lambda: "height 4096\nwidth 4096\nmap\n", 2),
    "scene-file": ("check case.ron", lambda: " " * (9 << 20), 2),
    "counter-bound": ("check case.ron", lambda: scene(["@"], 'counters: {"n": (max: 1000001)}'), 2),
    "three-counters": ("check case.ron", lambda: tallies(3, 1000), 2),
    "many-coins": ("check case.ron", lambda: thing("on_enter: Remove(It)", room(8, 8, "x")), 2),
    "kinds-of-thing": ("check case.ron", lambda: lettered(1100, 'Thing(name: "t{}")'), 2),
    "moving-things": ("check case.ron", lambda: thing("pushable: true", room(1024, 1024, "x")), 2),
    "thing-on-itself": ("check case.ron", lambda: thing("on: 'x'"), 2),
    "long-patrol": ("check case.ron", lambda: thing(f'on_tick: Patrol("{"RL" * 3000}")'), 2),
    "costly-action": ("check case.ron", lambda: thing("on_tick: Each('x', Remove('x'))", room(99, 99, "x")), 2),
    "far-sight": ("check case.ron", lambda: scene(["@"], "sight: Around(17)"), 2),
    "wide-picture": ("check case.ron", lambda: thing('picture: "wide.png"'), 2),
    "heavy-picture": ("check case.ron", lambda: thing('picture: "heavy.png"'), 2),
    "any-file": ("check huge.dot", None, 2),
    "not-text": ("check binary.dot", None, 2),
    "dot-symbols": ("check case.dot", lambda: graph(f"p -> p [label=s{n}]" for n in range(70_000)), 2),
    "dot-nesting": ("check case.dot", lambda: graph(["{" * 1_000_000]), 2),
    "dot-expansion": ("check case.dot", lambda: graph(["->".join([f"{{{'p ' * 9000}}}"] * 2), "[label=a]"]), 2),
    "dot-ranges": ("check case.dot", lambda: graph(['edge [label="a-zA-Z0-9"]', "p" + " -> p" * 200_000]), 2),
    "dot-subsets": ("check case.dot", lambda: guessing(30), 2),
    "dot-transitions": ("check case.dot", lambda: graph(["p"] + [f"-> q{n} [label=s{n}] q{n}" for n in range(9000)]), 2),
    "jflap-nesting": ("check case.jff", lambda: "<structure>" + "<a>" * 1_000_000, 2),
    "json-states": ("check case.json", lambda: table(5_000_001), 2),
    "random-states": ("check random:5000001,2,1", None, 2),
    "random-symbols": ("check random:2,65536,1", None, 2),
    "random-transitions": ("check random:2000000,50,1", None, 2),
    "exploding-pattern": ("check regex:(a|b)*a(a|b){30}", None, 2),
    "sample-rows": ("infer case.txt", lambda: "20000001 1\n" + "0 0\n" * 20_000_001, 2),
    "sample-length": ("infer case.txt", lambda: "1 1\n1 134217729" + " a" * 134_217_729, 2),
    "sample-symbols": ("infer case.txt", lambda: "1 70000\n1 70000 " + " ".join(map(str, range(70_000))), 2),
    "sample-tree": ("infer case.txt", lambda: "1 1000\n1 20000000" + "".join(f" {n}" for n in range(1000)) * 20_000, 2),
    "drawn-rows": ("sample chimes --random 20000001", None, 2),
    "characteristic-table": ("sample regex:a{20000} --characteristic", None, 2),
    "seeds": ("bench chimes --seeds 1..2000000", None, 2),
    "complete-test": ("run chimes --extra-states 40", None, 2),
    "protocol-line": ("run -- cat binary.dot", None, 2),
    "machine-outputs": ("run --machine mealy -- python3 case.py", lambda: TALKER, 2),
    "journal-line": ("run chimes --journal binary.dot", None, 2),
    "graded-file": ("grade chimes binary.dot", None, 1),
    "graded-automaton": ("grade regex:a case.dot", lambda: guessing(30), 1),
    "graded-pattern": ("grade regex:a case.txt", lambda: "a" * 10_001, 1),
    "puzzle-actions": ("watch random:3,65,1 --guess", None, 2),
    "picture-size": ("render chimes --size 9000x9000 --out a.png", None, 2),
    "tikz": ("render labyrinth --part automaton --out a.tex", None, 2),
    "svg-table": ("render random:3000,4,1 --learner iid --part table --out a.svg", None, 2),
    "latex-table": ("render chimes --learner iid --blind --part table --out a.tex", None, 2),
}


def measure(command: list[str], folder: str) -> tuple[int, float, float, str]:
    """Exit status, CPU seconds, peak megabytes and the first message. A child of our own would report our peak as its."""
    timed = ["time", "--format", "%U %S %M", "--output", "usage", "prlimit", f"--as={CAP}", *command]
    run = subprocess.run(timed, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, check=False)
    user, system, kilobytes = map(float, Path(folder, "usage").read_text().split()[-3:])
    return run.returncode, user + system, kilobytes / 1024, run.stderr.partition("\n")[0]


def main() -> None:
    binary, wrong = str(Path(sys.argv[1]).resolve()), 0
    with tempfile.TemporaryDirectory() as folder:
        write_shared_files(folder)
        for name in sys.argv[2:] or CASES:
            command, text, wanted = CASES[name]
            if text:
                file = next(word for word in command.split() if word.startswith("case."))
                Path(folder, file).write_text(text(), encoding="utf-8")
            status, seconds, megabytes, message = measure([binary, *command.split()], folder)
            wrong += status != wanted
            print(f"{name:24} exit {status} {seconds:6.2f} s {megabytes:5.0f} MB  {message[:110]}", flush=True)
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()
