"""The package's speed beside AALpy and Minigrid, in one run. It needs a release build, which `pip install` makes.

    python python/benches/speed.py [SEEDS]

Each figure is the median over the seeds of the CPU time of a whole call.
"""

import math
import random
import signal
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium
from aalpy.base import SUL, Oracle
from aalpy.learning_algs import run_KV, run_Lsharp, run_Lstar
from aalpy.oracles import RandomWpMethodEqOracle

import automaze
from automaze.minigrid import to_scene

STATES = 1_000
# AALpy's other learners are given up once they have taken this many times as long as its first.
PATIENCE = 2


class Door:
    actions = ("push", "wait")

    def reset(self) -> bool:
        self.pushes = 0
        return False

    def step(self, action: str) -> bool:
        self.pushes = self.pushes + 1 if action == "push" else 0
        return self.pushes >= 3


class GymDoor(gymnasium.Env[Any, Any]):
    def __init__(self) -> None:
        self.action_space, self.observation_space = gymnasium.spaces.Discrete(2), gymnasium.spaces.Discrete(4)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self.pushes = 0
        return 0, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        pushes = self.pushes = (self.pushes + 1 if self.pushes < 3 else 3) if action else 0
        return pushes, 1.0 if pushes == 3 else 0.0, False, False, {}


class GymCounter(gymnasium.Env[Any, Any]):
    """Shows nothing of its state."""

    def __init__(self) -> None:
        self.action_space, self.observation_space = gymnasium.spaces.Discrete(2), gymnasium.spaces.Discrete(1)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[int, dict[str, Any]]:
        super().reset(seed=seed)
        self.count = 0
        return 0, {}

    def step(self, action: int) -> tuple[int, float, bool, bool, dict[str, Any]]:
        self.count += action
        return 0, 1.0 if self.count % 5 == 4 else 0.0, False, False, {}


class Table(SUL):  # type: ignore[misc]
    """The one object that both libraries learn."""

    def __init__(self, truth: automaze.Automaton) -> None:
        super().__init__()
        self.rows = [dict(zip(truth.actions, row, strict=True)) for row in truth.transitions]
        self.accepting = [state in truth.accepting for state in range(len(truth))]

    def pre(self) -> None:
        self.state = 0

    def post(self) -> None:
        pass

    def step(self, letter: str | None) -> bool:
        if letter is not None:
            self.state = self.rows[self.state][letter]
        return self.accepting[self.state]


class UntilTheSizeIsRight(Oracle):  # type: ignore[misc]
    """Random words, and like our referee it ends the run for free."""

    def __init__(self, alphabet: list[str], sul: Table) -> None:
        super().__init__(alphabet, sul)
        self.size = len(sul.rows)

    def find_cex(self, hypothesis: Any) -> tuple[str, ...] | None:
        while len(hypothesis.states) < self.size:
            self.reset_hyp_and_sul(hypothesis)
            word = random.choices(self.alphabet, k=30)
            for length, symbol in enumerate(word, 1):
                if self.sul.step(symbol) != hypothesis.step(symbol):
                    return tuple(word[:length])
        return None


def give_up(*_: object) -> None:
    raise TimeoutError


def timed(work: Callable[[], Any], limit: float = 0) -> tuple[float, Any]:
    """Infinite once the work has passed a `limit` of seconds."""
    signal.signal(signal.SIGPROF, give_up)
    signal.setitimer(signal.ITIMER_PROF, limit)
    started = time.process_time()
    try:
        result = work()
    except TimeoutError:
        return math.inf, None
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - started, result


def actions_a_second(seeds: range) -> None:
    kinds = {
        "an object": Door,
        "Gymnasium, with a hidden state": GymCounter,
        "Gymnasium, with its state in view": GymDoor,
    }
    for name, make in kinds.items():
        runs = [timed(partial(automaze.learn, make(), seed=seed, progress=False)) for seed in seeds]
        rate = statistics.median((run.report["steps"] + run.report["resets"]) / seconds for seconds, run in runs)
        print(f"{name}: {rate:,.0f} actions a second")


def against_aalpy(seeds: range, is_refereed: bool) -> None:
    learners = {
        "L*": partial(run_Lstar, cex_processing="rs", cache_and_non_det_check=False),
        "L*, cached": partial(run_Lstar, cex_processing="rs"),
        "KV": partial(run_KV, cache_and_non_det_check=False),
        "L#": partial(run_Lsharp, separation_rule="SepSeq", cache_and_non_det_check=False),
    }
    times: dict[str, list[float]] = {name: [] for name in ("automaze", *learners)}
    for seed in seeds:
        truth = automaze.load(f"random:{STATES},4,{seed}")
        sul, alphabet = Table(truth), list(truth.actions)
        reference = truth if is_refereed else None
        seconds, ours = timed(partial(automaze.learn, sul, actions=alphabet, reference=reference, progress=False))
        assert ours.automaton == truth
        times["automaze"].append(seconds)
        limit = 0.0
        for name, learner in learners.items():
            random.seed(seed)
            oracle = UntilTheSizeIsRight(alphabet, sul) if is_refereed else RandomWpMethodEqOracle(alphabet, sul)
            seconds, theirs = timed(partial(learner, alphabet, sul, oracle, "dfa", print_level=0), limit)
            limit = limit or PATIENCE * seconds
            times[name].append(seconds)
            if theirs is not None and len(theirs.states) != len(truth):
                print(f"  ({name} stopped at {len(theirs.states)} of {len(truth)} states)")
    medians = {name: statistics.median(seconds) for name, seconds in times.items()}
    ratio = min(medians[name] for name in learners) / medians["automaze"]
    print(f"{STATES:,} states, {'refereed' if is_refereed else 'unaided'}: {ratio:.1f} times less than AALpy's best")
    print("  " + ", ".join(f"{name} {seconds:.3f} s".replace("inf s", "given up") for name, seconds in medians.items()))


def steps_a_second(env: Any, steps: int, seed: int) -> float:
    word = random.Random(seed).choices(range(env.action_space.n), k=steps)

    def walk() -> None:
        env.reset(seed=0)
        for action in word:
            _, _, has_ended, is_cut, _ = env.step(action)
            if has_ended or is_cut:
                env.reset()

    return steps / timed(walk)[0]


def against_minigrid(seeds: range) -> None:
    for level in "MiniGrid-Empty-8x8-v0", "MiniGrid-DoorKey-8x8-v0", "MiniGrid-KeyCorridorS3R3-v0":
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "level.ron").write_text(to_scene(level), encoding="utf-8")
            scene = automaze.make(Path(folder, "level.ron"))
        ours = statistics.median(steps_a_second(scene, 200_000, seed) for seed in seeds)
        theirs = statistics.median(steps_a_second(gymnasium.make(level).unwrapped, 3_000, seed) for seed in seeds)
        print(f"{level}: {ours:,.0f} steps a second as a scene, {theirs:,.0f} in Minigrid: {ours / theirs:.0f} times")
    rates = {scene: steps_a_second(automaze.make(scene), 50_000, 1) for scene in automaze.scenes()}
    slowest = min(rates, key=rates.__getitem__)
    print(f"the slowest built-in scene, {slowest}: {rates[slowest]:,.0f} steps a second")


def main(count: str = "5") -> None:
    seeds = range(1, int(count) + 1)
    actions_a_second(seeds)
    against_aalpy(seeds, is_refereed=True)
    against_aalpy(seeds, is_refereed=False)
    against_minigrid(seeds)


if __name__ == "__main__":
    main(*sys.argv[1:])
