"""Times every command as a whole process, on a tiny input, a usual one and one ten times larger.

    [BASELINE=OLDER-AUTOMAZE] python3 benches/commands.py AUTOMAZE [WORD]

Prints the median CPU seconds (children included) and peak megabytes as a Markdown table. With WORD, only the
rows whose title holds it. A last column has the CPU time as a multiple of BASELINE's, where that can run the command.
`render` to a PNG is left out if the binary has no window. It needs GNU time.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
from statistics import median

BINARY = os.path.abspath(sys.argv[1])
BASELINE = os.path.abspath(os.environ["BASELINE"]) if "BASELINE" in os.environ else None

# One seed can cost several times the next, so each `run` has a new one.
LEAST_RUNS = 5

# A short command is timed again until it has had this many seconds.
ENOUGH = 1


def quietly(*arguments, into=None):
    with open(into or os.devnull, "w") as output:
        subprocess.run([BINARY, *arguments], stdout=output, stderr=subprocess.DEVNULL, check=True)


def scene(name, rows, rest=""):
    with open(name, "w") as file:
        file.write('Scene(name: "x", map: [%s], %s)' % (", ".join(f'"{row}"' for row in rows), rest))
    return name


def corridor(cells):
    """Winds, since a map is at most 1,024 cells wide."""
    width = min(cells, 200)
    lines = ["." * width if y % 2 == 0 else "#" * (width - 1) + "." if y % 4 == 1 else "." + "#" * (width - 1) for y in range(cells // width * 2 - 1)]
    lines[0] = "@" + lines[0][1:]
    lines[-1] = lines[-1][: width // 2] + "G" + lines[-1][width // 2 + 1 :]
    return scene(f"corridor-{cells}.ron", lines)


def room(side, rest="", marks=""):
    cells = [["."] * side for _ in range(side)]
    cells[0][0], cells[-1][-1] = "@", "G"
    for place, mark in enumerate(marks, 1):
        cells[place * 7 % (side - 2) + 1][place * side // (len(marks) + 2)] = mark
    return scene(f"room-{side}-{len(marks)}-{len(rest)}.ron", map("".join, cells), rest)


def errands(side, more=""):
    return room(side, """legend: {'a': Mark, 'b': Mark, 'c': Mark}, rules: {"r": Marks(".*a.*b.*c.*")}, accept: All([OnGoal, Rule("r")]), """ + more, "abc")


def crates(side):
    return room(side, "accept: CratesPlaced", "$+")


def rules(count):
    """Each counts steps to a different length, so their product stays small."""
    listed = ", ".join(f'"r{n}": Actions(".{{{n},}}")' for n in range(count))
    return room(3, f"""rules: {{{listed}}}, accept: All([OnGoal, {", ".join(f'Rule("r{n}")' for n in range(count))}])""")


def maze(side, *options, keys=1):
    name = f"maze-{side}-{keys}{''.join(options)}.ron"
    if not os.path.exists(name):
        quietly("new", name, "--maze", f"{side}x{side}", "--keys", str(keys), *options)
    return name


def mealy(states):
    """Its first input goes round all the states, so that none is ever out of reach."""
    draw = random.Random(7).randrange
    steps = (f's{at} -> s{draw(states) if by else (at + 1) % states} [label="i{by}/o{draw(4)}"]' for at in range(states) for by in range(4))
    with open(f"mealy-{states}.dot", "w") as file:
        file.write("digraph {\n__start0 -> s0\n" + "\n".join(steps) + "\n}\n")
    return f"mealy-{states}.dot"


def homework(files):
    os.makedirs(f"class-{files}")
    for number in range(files):
        with open(f"class-{files}/{number}.txt", "w") as file:
            file.write(f"(a|b)*(a|b){{0,{number % 8}}}abb")
    return f"class-{files}"


def exported(states, extension):
    quietly("check", f"random:{states},3,7", "--out", f"{states}.{extension}")
    return f"{states}.{extension}"


def sample(words):
    quietly("sample", f"random:{max(words // 200, 3)},2,7", "--random", str(words), into=f"{words}.txt")
    return f"{words}.txt"


def long_word(length):
    with open("long.txt", "w") as file:
        file.write(f"2 2\n0 0\n1 {length} {'0 1 ' * (length // 2)}\n")
    return "long.txt"


STATES = (10, 3_000, 30_000)
ROWS = [
    ("`run`, 2 symbols", "states", STATES, lambda n: ["run", f"random:{n},2,7"]),
    ("`run`, 10 symbols", "states", (10, 1_000, 10_000), lambda n: ["run", f"random:{n},10,7"]),
    ("`run`, 50 symbols", "states", (10, 200, 2_000), lambda n: ["run", f"random:{n},50,7"]),
    ("`run`, a corridor", "cells", (10, 4_000, 40_000), lambda n: ["run", corridor(n)]),
    ("`run`, an open room", "cells a side", (3, 100, 316), lambda n: ["run", room(n)]),
    ("`run`, a crate", "cells a side", (4, 10, 18), lambda n: ["run", crates(n)]),
    ("`run`, hidden errands", "cells a side", (5, 12, 38), lambda n: ["run", errands(n)]),
    ("`run`, many rules", "rules", (2, 10, 100), lambda n: ["run", rules(n)]),
    ("`run`, a long word", "letters", (4, 30, 300), lambda n: ["run", f"regex:a{{{n}}}", "--alphabet", "ab"]),
    ("`run --unaided`, a maze", "cells a side", (7, 41, 131), lambda n: ["run", maze(n), "--unaided"]),
    ("`run`, a maze seen one cell round", "cells a side", (7, 21, 67), lambda n: ["run", maze(n, "--sight", "1")]),
    ("`run`, a Mealy machine", "states", (10, 1_000, 10_000), lambda n: ["run", mealy(n)]),
    ("`run --no-reset`, a Mealy machine", "states", (10, 100, 1_000), lambda n: ["run", mealy(n), "--no-reset"]),
    ("`run --no-reset`, a maze", "cells a side", (7, 41, 131), lambda n: ["run", maze(n, keys=0), "--no-reset"]),
    ("`run`, errands with slips", "cells a side", (5, 12, 38), lambda n: ["run", errands(n, "slip: 0.1")]),
    ("`run`, errands with wrong views", "cells a side", (5, 12, 38), lambda n: ["run", errands(n, "noise: 0.10")]),
    ("`run --extra-states 1`", "states", (10, 1_000, 10_000), lambda n: ["run", f"random:{n},2,7", "--extra-states", "1"]),
    ("`run --curve`", "states", STATES, lambda n: ["run", f"random:{n},2,7", "--curve", "curve.csv"]),
    ("`run --journal`", "states", STATES, lambda n: ["run", f"random:{n},2,7", "--journal", f"{n}.journal"]),
    ("`run --learner iid`", "states", (10, 100, 1_000), lambda n: ["run", f"random:{n},2,7", "--learner", "iid"]),
    ("`run --learner lstar`", "states", (10, 1_000, 10_000), lambda n: ["run", f"random:{n},2,7", "--learner", "lstar"]),
    ("`run --learner kv`", "states", (10, 1_000, 10_000), lambda n: ["run", f"random:{n},2,7", "--learner", "kv"]),
    ("`run --learner blue-fringe`, a maze", "cells a side", (7, 21, 67), lambda n: ["run", maze(n), "--learner", "blue-fringe"]),
    ("`run -- automaze serve`", "states", (10, 100, 1_000), lambda n: ["run", "--", BINARY, "serve", f"random:{n},2,7"]),
    ("`check`, a maze", "cells a side", (7, 301, 951), lambda n: ["check", maze(n)]),
    ("`check --out F.svg`", "cells a side", (7, 41, 131), lambda n: ["check", maze(n), "--out", "maze.svg"]),
    ("`compare`, DOT with JFLAP", "states", STATES, lambda n: ["compare", exported(n, "dot"), exported(n, "jff")]),
    ("`test`, a maze", "cells a side", (7, 41, 131), lambda n: ["test", maze(n)]),
    ("`new --maze`", "cells a side", (7, 301, 951), lambda n: ["new", f"new-{n}.ron", "--maze", f"{n}x{n}", "--keys", "1"]),
    ("`sample --characteristic`", "states", (10, 1_000, 10_000), lambda n: ["sample", f"random:{n},2,7", "--characteristic"]),
    ("`infer`", "words", (50, 10_000, 100_000), lambda n: ["infer", sample(n)]),
    ("`infer --noisy`", "words", (50, 2_000, 20_000), lambda n: ["infer", sample(n), "--noisy"]),
    ("`infer`, a long word", "symbols", (10, 100_000, 1_000_000), lambda n: ["infer", long_word(n)]),
    ("`grade`", "files", (3, 1_000, 10_000), lambda n: ["grade", "regex:(a|b)*abb", homework(n)]),
    ("`render --part automaton`, SVG", "cells a side", (7, 41, 131), lambda n: ["render", maze(n), "--part", "automaton", "--out", "maze.svg"]),
    ("`bench chimes`", "seeds", (1, 30, 300), lambda n: ["bench", "chimes", "--seeds", f"1..{n}"]),
    ("`render`, a maze", "cells a side", (7, 41, 131), lambda n: ["render", maze(n), "--out", "maze.png"]),
]


def once(binary, arguments, wrapper=()):
    """Exit status, CPU seconds and messages. A journal or a new scene must not be there already."""
    for name in os.listdir():
        if name.endswith(".journal") or name.startswith("new-"):
            os.remove(name)
    arguments = [binary if argument == BINARY else argument for argument in arguments]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    try:
        run = subprocess.run([*wrapper, binary, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True, timeout=60)
    except subprocess.TimeoutExpired:
        return 124, 60, ""
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return run.returncode, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, run.stderr


def peak_megabytes(arguments):
    """From a run of its own, since GNU time costs as much CPU as a tiny command does."""
    return int(once(BINARY, arguments, ["time", "-f", "%M"])[2].split()[-1]) / 1024


def medians(binaries, command, *arguments):
    """The worst status and the median seconds of each binary. They take turns, since a machine's speed drifts."""
    rounds = []
    while len(rounds) < LEAST_RUNS or sum(ours[1] for ours, *_ in rounds) < ENOUGH:
        seeded = ["--seed", str(len(rounds) + 1)] * (command == "run")
        rounds.append([once(binary, [command, *seeded, *arguments]) for binary in binaries])
    columns = (zip(*runs) for runs in zip(*rounds))
    return [(max(statuses), median(seconds)) for statuses, seconds, _ in columns]


def cell(status, seconds, arguments):
    return f"{seconds:.3f} s, {peak_megabytes(arguments):.0f} MB" if status == 0 else f"exit {status} after {seconds:.1f} s"


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    headings = ["command", "sizes", "tiny", "usual", "ten times"] + ["against the baseline"] * bool(BASELINE)
    print(f"| {' | '.join(headings)} |\n|{' --- |' * len(headings)}")
    for title, unit, sizes, command in ROWS:
        if not all(word in title for word in sys.argv[2:]):
            continue
        cells, ratios = [], []
        for arguments in map(command, sizes):
            ours, *baseline = medians([BINARY] + [BASELINE] * bool(BASELINE), *arguments)
            cells.append(cell(*ours, arguments))
            ratios += [f"{ours[1] / seconds:.2f}" if status == 0 else "-" for status, seconds in baseline]
        if BASELINE:
            cells.append(", ".join(ratios) if set(ratios) != {"-"} else "")
        if not (title.startswith("`render") and cells[0].startswith("exit 2")):
            print(f"| {title} | {', '.join(f'{size:,}' for size in sizes)} {unit} | {' | '.join(cells)} |", flush=True)
