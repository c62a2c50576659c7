#!/usr/bin/env python3
"""CPU seconds to read and write automata, beside AALpy, and the speed of the protocol and the journal.

    python benches/formats_vs_aalpy.py target/release/automaze [STATES]

Our times are of the whole process, which also minimises. AALpy's are of its one call.
"""

import contextlib
import io
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from aalpy.utils import load_automaton_from_file, save_automaton_to_file

AUTOMAZE = str(Path(sys.argv[1]).resolve())
STATES = int(sys.argv[2]) if len(sys.argv) > 2 else 100_000
ACTIONS = 200_000


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def automaze(*args):
    """The command's CPU seconds, and its report."""
    before = children_cpu()
    finished = subprocess.run([AUTOMAZE, args[0], "--json", *args[1:]], capture_output=True, check=False)
    if finished.returncode > 1:
        sys.exit(finished.stderr.decode())
    return children_cpu() - before, json.loads(finished.stdout)


def aalpy(call, *args):
    before = time.process_time()
    with contextlib.redirect_stdout(io.StringIO()):
        result = call(*args)
    return time.process_time() - before, result


def main():
    target = f"random:{STATES},4,1"
    print(f"{target}\tautomaze\tAALpy")
    automaze("check", target, "--out", "a.dot", "--out", "a.json", "--out", "a.jff")
    theirs, loaded = aalpy(load_automaton_from_file, "a.dot", "dfa")
    print(f"read .dot\t{automaze('compare', 'a.dot', 'regex:a')[0]:.3f}\t{theirs:.3f}")
    for kind in ["jff", "json"]:
        print(f"read .{kind}\t{automaze('compare', f'a.{kind}', 'regex:a')[0]:.3f}")
    theirs, _ = aalpy(save_automaton_to_file, loaded, "b.dot")
    print(f"write .dot\t{automaze('check', target, '--out', 'c.dot')[0]:.3f}\t{theirs:.3f}")
    for kind in ["jff", "json", "svg"]:
        print(f"write .{kind}\t{automaze('check', target, '--out', f'c.{kind}')[0]:.3f}")

    print(f"\nlabyrinth, {ACTIONS} actions\tCPU seconds\tactions a second")
    run = ["run", "--unaided", "--max-actions", str(ACTIONS)]
    served = ["--", AUTOMAZE, "serve", "labyrinth"]
    for name, args in [
        ("in process", ["labyrinth"]),
        ("in process, with a journal", ["labyrinth", "--journal", "first"]),
        ("served", served),
        ("served, with a journal", ["--journal", "second", *served]),
    ]:
        cpu, report = automaze(*run, *args)
        print(f"{name}\t{cpu:.3f}\t{(report['steps'] + report['resets']) / report['seconds']:.0f}")


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    main()
