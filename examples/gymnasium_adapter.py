#!/usr/bin/env python3
"""A deterministic Gymnasium environment with discrete actions, as a world for automaze.

    pip install minigrid
    automaze run -- python examples/gymnasium_adapter.py MiniGrid-DoorKey-5x5-v0
    automaze run -- python examples/gymnasium_adapter.py FrozenLake-v1 is_slippery=False

Every reset uses one seed. A word is accepted when its last step is a success. Unless told, the
adapter first tours the world, to see what success is or which Minigrid actions it takes.
"""

import argparse
import ast
import hashlib
import importlib
import json
import math
import os
import random
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import compress
from typing import Any, NamedTuple

# Trying the world out must end well within automaze's wait for the first line.
TRIAL_SECONDS = 12.0
TOUR_STEPS = 100_000
REMEMBERED_ANSWERS = 200_000
WATCHED_OUTCOMES = 200


class Refusal(Exception):
    """The world cannot be served as it was asked for."""


class Outcome(NamedTuple):
    """What success is judged by. `flag` is the step's `info["is_success"]`, if it has one."""

    reward: float
    ends: bool
    flag: bool | None


class Step(NamedTuple):
    view: str
    outcome: Outcome
    truncated: bool


@dataclass(frozen=True)
class Success:
    kind: str
    above: float

    def holds(self, outcome: Outcome) -> bool:
        if outcome.reward <= self.above:
            return False
        return {"reward": True, "end": outcome.ends, "info": bool(outcome.flag)}[self.kind]

    def __str__(self) -> str:
        return f"--success {self.kind}" + (f" --above {self.above}" if math.isfinite(self.above) else "")


REWARD = Success("reward", 0.0)


class World:
    """The environment from one start. It refuses to go on once a word has had two answers."""

    def __init__(self, env_id: str, keywords: Mapping[str, Any], seed: int) -> None:
        import gymnasium

        if ":" not in env_id and env_id.startswith(("MiniGrid-", "BabyAI-")):
            importlib.import_module("minigrid")
        # A step limit would hide whatever lies beyond it.
        settings: dict[str, Any] = {"max_episode_steps": -1, "disable_env_checker": True, **keywords}
        self.env = gymnasium.make(env_id, **settings)
        space = self.env.action_space
        if not isinstance(space, gymnasium.spaces.Discrete):
            raise Refusal(f"{env_id} has the actions {space}, which are not discrete")
        numbers = range(int(space.start), int(space.start + space.n))
        self.actions = {str(number): number for number in numbers}
        self.grid: Any = None
        if isinstance(self.env.unwrapped, getattr(sys.modules.get("minigrid.minigrid_env"), "MiniGridEnv", ())):
            self.grid = self.env.unwrapped
            self.actions = {action.name: action.value for action in self.grid.actions if action.value in numbers}
        self.lifts_limit = "max_steps" not in keywords
        self.seed = seed
        self.episodes = self.word = 0
        self.answers: dict[int, int] = {}
        self.sees_all = self.was_cut = False
        if self.grid:
            self.env.reset(seed=seed)
            self.own_view, self.stale_view = self.grid.gen_obs, self.grid.gen_obs()
            self.look(at_all=True)

    def look(self, at_all: bool) -> None:
        """Chooses between the whole grid and Minigrid's own view, which is slow to draw."""
        self.sees_all = at_all
        self.grid.gen_obs = self.stale_view.copy if at_all else self.own_view
        self.answers.clear()

    def reset(self) -> str:
        observation, _ = self.env.reset(seed=self.seed)
        if self.grid and self.lifts_limit:
            self.grid.max_steps = math.inf
        self.episodes += 1
        # Searching deep takes longer than a reset, so only the first episodes do.
        reseed(self.env, self.episodes, depth=2 if self.episodes <= 20 else 0)
        self.word = 0
        view = self.view(observation)
        self.expect_as_before(view)
        return view

    def step(self, action: str) -> Step:
        observation, reward, ends, truncated, info = self.env.step(self.actions[action])
        flag = bool(info["is_success"]) if "is_success" in info else None
        # Some environments report their step limit as an end too.
        is_cut = bool(truncated) and not (ends and (flag or float(reward) > 0))
        step = Step(self.view(observation), Outcome(float(reward), bool(ends), flag), is_cut)
        self.word = hash((self.word, action))
        self.was_cut |= is_cut
        if not is_cut:
            self.expect_as_before((step.view, step.outcome.ends, step.outcome.reward > 0, flag))
        return step

    def expect_as_before(self, answer: object) -> None:
        mark = hash(answer)
        recall = self.answers.setdefault if len(self.answers) < REMEMBERED_ANSWERS else self.answers.get
        if recall(self.word, mark) != mark:
            raise Refusal(
                "this world is random: the same actions from the same start had two outcomes, so it has no "
                "automaton to learn. If it has a setting for that, pass it, as in `FrozenLake-v1 is_slippery=False`"
            )

    def view(self, observation: object) -> str:
        if self.sees_all:
            grid = self.grid
            cells = grid.grid.grid
            things = [(at, it.encode()) for at, it in compress(enumerate(cells), cells) if it.type != "wall"]
            held = grid.carrying and grid.carrying.encode()
            return repr((*map(int, grid.agent_pos), int(grid.agent_dir), held, things))
        if isinstance(observation, int):
            return str(observation)
        return json.dumps(plain(observation), sort_keys=True)


def reseed(env: object, number: int, depth: int) -> None:
    """Gives the steps after a reset other dice each time. One seed would make chance look like a rule."""
    import numpy as np

    random.seed(number)
    np.random.seed(number)
    for part in parts(env, depth):
        if isinstance(part, np.random.Generator):
            part.bit_generator.state = type(part.bit_generator)(number).state
        elif isinstance(part, (np.random.RandomState, random.Random)):
            part.seed(number)


def parts(whole: object, depth: int) -> Iterator[object]:
    """The attributes of `whole` and of what it wraps, and theirs to this depth."""
    for name, part in list(getattr(whole, "__dict__", {}).items()):
        yield part
        if name == "env" and getattr(whole, "unwrapped", whole) is not whole:
            yield from parts(part, depth)
        elif depth:
            yield from parts(part, depth - 1)


def plain(observation: Any) -> Any:
    """An observation as JSON. An array becomes its digest, since views are only compared."""
    if isinstance(observation, dict):
        return {str(key): plain(value) for key, value in observation.items()}
    if isinstance(observation, (list, tuple)):
        return [plain(value) for value in observation]
    if getattr(observation, "ndim", 0) > 0:
        return hashlib.blake2b(observation.tobytes(), digest_size=8).hexdigest()
    return observation.item() if hasattr(observation, "item") else observation


def try_for_chance(world: World, actions: Sequence[str], deadline: float) -> None:
    """Walks a few words more than once, which a random world does not survive."""
    dice = random.Random(0)
    for word in [dice.choices(actions, k=40) for _ in range(6)]:
        for _ in range(3):
            world.reset()
            for action in word:
                if time.monotonic() > deadline:
                    return
                if (step := world.step(action)).outcome.ends or step.truncated:
                    break


def tour(world: World, actions: Sequence[str], deadline: float) -> Iterator[tuple[str, Step]]:
    """Takes each action at each view once, as far as the limits allow."""
    exits: dict[str, dict[str, str | None]] = {}

    def way_to_untried(start: str) -> list[str]:
        ways: dict[str, list[str]] = {start: []}
        queue = deque([start])
        while queue:
            view = queue.popleft()
            known = exits.setdefault(view, {})
            if len(known) < len(actions):
                return [*ways[view], actions[len(known)]]
            for action, target in known.items():
                if target is not None and target not in ways:
                    ways[target] = [*ways[view], action]
                    queue.append(target)
        return []

    view: str | None = None
    steps = 0
    while steps < TOUR_STEPS and time.monotonic() < deadline:
        if view is None or not (way := way_to_untried(view)):
            view = world.reset()
            if not (way := way_to_untried(view)):
                return
        for action in way:
            step = world.step(action)
            steps += 1
            if not step.truncated:
                yield action, step
            target = None if step.outcome.ends or step.truncated else step.view
            expected, exits[view][action] = exits[view].get(action), target
            view = target
            if view is None or view != expected:
                break


def minigrid_actions(world: World, deadline: float) -> list[str]:
    """`drop` multiplies the states by the cells, so it is left out where the level can be solved without."""
    unneeded = {"done"}
    for action, step in tour(world, [action for action in world.actions if action != "drop"], deadline):
        if step.outcome.ends or step.outcome.reward:
            unneeded.discard(action)
        if REWARD.holds(step.outcome):
            unneeded.add("drop")
            break
    return [action for action in world.actions if action not in unneeded]


class Guess:
    """What success seems to be, from the outcomes so far."""

    def __init__(self) -> None:
        self.views: dict[Outcome, set[str]] = {}

    def add(self, step: Step) -> bool:
        """Whether the step could change the guess."""
        views = self.views.setdefault(step.outcome, set())
        if step.view in views or len(views) > 1:
            return False
        views.add(step.view)
        return True

    def success(self) -> Success:
        if any(outcome.flag is not None for outcome in self.views):
            return Success("info", -math.inf)
        along = {outcome.reward for outcome in self.views if not outcome.ends}
        endings = {outcome.reward for outcome in self.views if outcome.ends}
        usual, best = max(along, default=0.0), max(endings, default=-math.inf)
        if usual > 0:
            if best > usual:
                return Success("end", usual)
            if best <= 0 and {reward for reward in along if reward > 0} == {usual} != along:
                return REWARD
            raise self.question()
        # Where every step costs, the aim is to end. Equal endings in two places may be a goal and a pit.
        if usual < 0 and usual <= best <= 0:
            if best == usual and len(self.views[Outcome(best, True, None)]) > 1:
                raise self.question()
            return Success("end", max(endings - {best}, default=-math.inf))
        return REWARD

    def question(self) -> Refusal:
        def listed(ends: bool) -> str:
            rewards = [f"{outcome.reward:g}" for outcome in sorted(self.views) if outcome.ends == ends]
            return ", ".join(rewards if len(rewards) < 7 else [*rewards[:3], "..", *rewards[-3:]]) or "none seen"

        return Refusal(
            f"what is success here? Rewards along the way: {listed(False)}. At an episode's end: {listed(True)}. "
            "Say `--success end` or `--success reward`, with `--above N` for the reward that it must exceed"
        )


class Adapter:
    """`reset` and `step` give the protocol's lines."""

    def __init__(
        self, world: World, actions: Sequence[str] | None, success: Success | None, tell: Callable[[object], None]
    ) -> None:
        if unknown := [name for name in actions or () if name not in world.actions]:
            raise Refusal(f"there is no action {unknown[0]}; there are {', '.join(world.actions)}")
        self.world, self.actions = world, list(actions or world.actions)
        deadline = time.monotonic() + TRIAL_SECONDS
        try_for_chance(world, self.actions, deadline)
        if world.grid and not actions:
            self.actions = minigrid_actions(world, deadline)
        self.success = success or REWARD
        self.guess = None if success or world.grid else Guess()
        if self.guess:
            for _, step in tour(world, self.actions, deadline):
                self.guess.add(step)
            self.success = self.guess.success()
            if not any(map(self.success.holds, self.guess.views)):
                doubt = "its own step limit may be too short" if world.was_cut else self.guess.question()
                tell(f"no success has been seen yet. If the run finds none, {doubt}")
            elif self.success != REWARD:
                tell(f"taking success to be `{self.success}`")
        self.has_ended = False

    def reset(self) -> str:
        self.has_ended = False
        return answer(False, False, self.world.reset())

    def step(self, action: str) -> str:
        if self.has_ended:
            return answer(False, True, None)
        step = self.world.step(action)
        if step.truncated:
            return '{"truncated": true}\n'
        # The tour may have missed what would have changed the guess.
        if self.guess and len(self.guess.views) < WATCHED_OUTCOMES and self.guess.add(step):
            now = self.guess.success()
            if any(now.holds(outcome) != self.success.holds(outcome) for outcome in self.guess.views):
                raise self.guess.question()
        accepted, self.has_ended = self.success.holds(step.outcome), step.outcome.ends
        return answer(accepted, self.has_ended and not accepted, step.view)


@lru_cache(maxsize=1 << 14)
def answer(accepted: bool, over: bool, view: str | None) -> str:
    return json.dumps({"accepted": accepted, "over": over, "view": view}) + "\n"


@cache
def requested_action(line: str) -> str | None:
    action: str | None = json.loads(line).get("step")
    return action


def keyword(text: str) -> tuple[str, Any]:
    """`NAME=VALUE`, where the value is Python, JSON or else text."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"expected NAME=VALUE, as in is_slippery=False, and not {text}")
    with suppress(ValueError, SyntaxError):
        return name.strip(), ast.literal_eval(value.strip())
    with suppress(ValueError):
        return name.strip(), json.loads(value.lower() if value.strip().isalpha() else value)
    return name.strip(), value


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("env_id", help="such as MiniGrid-DoorKey-5x5-v0, or MODULE:ID for one of your own")
    add("keywords", nargs="*", default=[], type=keyword, metavar="NAME=VALUE", help="for gymnasium.make")
    add("--seed", type=int, default=0, help="of every reset (default: 0)")
    add("--actions", type=lambda names: [name.strip() for name in names.split(",")], help="such as left,right,forward")
    add("--view", choices=["full", "partial"], default="full", help="for Minigrid: the whole grid, or the agent's own")
    add("--success", choices=["reward", "end", "info"], help="a reward, the episode's end, or info['is_success']")
    add("--above", type=float, metavar="N", help="a success also pays more than N (default: 0 for reward)")
    return parser.parse_intermixed_args()


def start(args: argparse.Namespace, tell: Callable[[object], None]) -> Adapter:
    world = World(args.env_id, dict(args.keywords), args.seed)
    if args.view == "partial" and not world.grid:
        raise Refusal("--view applies only to Minigrid; any other world's view is its observation")
    success = None
    if args.success or args.above is not None:
        kind = args.success or REWARD.kind
        usual = REWARD.above if kind == REWARD.kind else -math.inf
        success = Success(kind, usual if args.above is None else args.above)
    adapter = Adapter(world, args.actions, success, tell)
    if args.view == "partial":
        world.look(at_all=False)
    return adapter


def main() -> int:
    args = parse_arguments()

    def tell(message: object) -> None:
        print(f"{args.env_id}: {message}", file=sys.stderr)

    # Libraries print greetings, so the protocol keeps the real output and they get standard error.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "w")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from gymnasium.error import Error

    try:
        adapter = start(args, tell)
    except (Refusal, Error, ImportError, TypeError) as error:
        tell(error)
        return 1
    print(json.dumps({"actions": adapter.actions}), file=answers, flush=True)
    try:
        for line in sys.stdin:
            action = requested_action(line)
            answers.write(adapter.reset() if action is None else adapter.step(action))
            answers.flush()
    except Refusal as refusal:
        tell(refusal)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
